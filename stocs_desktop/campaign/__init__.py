"""What a referee does: actions, the clock and its timers, and the log."""
