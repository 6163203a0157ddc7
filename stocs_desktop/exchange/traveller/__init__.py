"""Character files of the 2D6 game."""
