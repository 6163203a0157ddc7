"""The actions that only STOCS lite has."""
