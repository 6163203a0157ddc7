"""Files in and out: characters, rulebooks, tables and the log."""
