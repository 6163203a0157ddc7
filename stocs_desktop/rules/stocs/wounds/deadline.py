"""Whether treatment can beat a mortal wound's clock."""

from stocs_desktop.rules.stocs.wounds.condition import Danger


def is_too_late(danger: Danger, tries: int) -> bool:
    """Treatment under way must end by the death check. Otherwise there must be time for one of the medic's `tries`."""
    if danger.treatment:
        return danger.treatment.ends > danger.ends
    return tries == 0
