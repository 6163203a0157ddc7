"""An offline referee's desk for the tabletop game STOCS lite."""

__version__ = "0.2.0"
