"""Character files of STOCS lite."""
