"""What a campaign holds, and how it is read."""
