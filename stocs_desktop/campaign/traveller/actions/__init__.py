"""The actions that only the 2D6 rules have."""
