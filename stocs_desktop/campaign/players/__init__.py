"""What the players may be shown."""
