"""Putting right a mistake that was noticed several actions later."""
