"""Wounds and their treatment."""
