"""Attacks, damage and hazards in a STOCS fight."""
