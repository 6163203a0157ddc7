"""Mending and arming a vehicle."""

from stocs_desktop.rules.stocs.gear import Weapon
from stocs_desktop.rules.stocs.vehicles.state import Wear


def repaired(wear: Wear) -> Wear:
    """A repair puts everything right, but loads no guns."""
    return Wear(magazines=wear.magazines)


def can_be_mounted(weapon: Weapon) -> bool:
    return weapon.kind in ("heavy", "firearm")
