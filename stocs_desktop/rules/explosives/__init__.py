"""Warheads and charges."""
