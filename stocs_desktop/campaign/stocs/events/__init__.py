"""What happens under STOCS lite, as data."""
