"""Running actions, turns and the clock, for any game."""
