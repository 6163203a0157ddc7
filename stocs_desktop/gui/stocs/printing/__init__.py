"""The printed STOCS sheets."""
