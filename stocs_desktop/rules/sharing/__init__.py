"""Merging two copies of a character that have been changed apart."""
