"""Being hurt, dying and healing."""
