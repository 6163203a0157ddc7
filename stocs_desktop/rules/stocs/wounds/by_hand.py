"""Changing a wound on the referee's word."""

from msgspec.structs import replace

from stocs_desktop.rules.stocs.wounds.condition import Danger, Wound, WoundClassNumber


def resized(wound: Wound, aam: int) -> Wound:
    """As much of it has healed as before."""
    healed = max(0, wound.inflicted - wound.aam)
    return replace(wound, aam=aam, inflicted=aam + healed)


def clock_set_by_hand(wound: Wound, wound_class: WoundClassNumber, *, now: int, ends: int) -> Danger:
    """A clock of the same class keeps its start and its treatment. One of another class starts afresh."""
    if wound.danger and wound.danger.wound_class == wound_class:
        return replace(wound.danger, ends=ends)
    return Danger(wound_class, now, ends)
