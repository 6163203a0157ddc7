"""Demolition charges, set together against a barrier."""

from msgspec.structs import replace

from stocs_desktop.rules.stocs.gear import Weapon


def blast_needed(av: int, holes: int) -> int:
    """Each hole takes as much blast as the barrier has AV."""
    return av * holes


def set_together(charge: Weapon, count: int) -> Weapon:
    """Their blasts add up, and they throw no fragments."""
    return replace(charge, blast=charge.blast * count, frag=0)
