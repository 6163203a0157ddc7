"""The list of timers."""
