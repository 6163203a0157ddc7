"""Events and values as words, and typed words as values."""
