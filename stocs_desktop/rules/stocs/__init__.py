"""The rules of STOCS lite."""
