"""Every action, a module for each part of the game."""
