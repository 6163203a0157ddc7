"""What is left in a weapon, in words."""

from stocs_desktop.rules.common.ammunition import Loaded, Magazines, rounds_left


def ammunition_text(magazines: Magazines, weapon: Loaded) -> str:
    """Empty if it needs none."""
    if not weapon.magazine:
        return ""
    return f"{rounds_left(magazines, weapon)} of {weapon.magazine}"
