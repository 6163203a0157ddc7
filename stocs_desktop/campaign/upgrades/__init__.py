"""Converting what earlier releases stored. It is all plain JSON, and never touches today's types or defaults."""
