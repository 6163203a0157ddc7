"""The window's parts for the 2D6 rules."""
