"""The chase board."""
