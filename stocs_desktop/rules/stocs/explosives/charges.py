"""Demolition charges, set together against a barrier."""


def blast_needed(av: int, holes: int) -> int:
    """Each hole takes as much blast as the barrier has AV."""
    return av * holes
