"""Arming a vehicle."""

from stocs_desktop.rules.stocs.gear import Weapon


def can_be_mounted(weapon: Weapon) -> bool:
    return weapon.kind in ("heavy", "firearm")
