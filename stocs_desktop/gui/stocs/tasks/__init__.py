"""Tasks and downtime between fights."""
