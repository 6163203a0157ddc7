"""What both games use. Nothing here knows either game."""
