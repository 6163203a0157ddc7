"""The game, as pure functions over frozen values."""
