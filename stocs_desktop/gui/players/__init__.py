"""The second window, for a TV or projector."""
