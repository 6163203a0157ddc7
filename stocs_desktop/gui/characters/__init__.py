"""The roster and the character builder."""
