"""Firing rounds and reloading."""

from stocs_desktop.rules.common.ammunition import Magazines
from stocs_desktop.rules.stocs.characters.attributes import score
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.combat.attack import Shot
from stocs_desktop.rules.stocs.gear import Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook


def rounds_used(rulebook: Rulebook, shot: Shot) -> int:
    if shot.mode == "autofire":
        return shot.rounds
    if shot.mode == "autoburst":
        return rulebook.autoburst_rounds
    return 1


def is_loading(magazines: Magazines, weapon: Weapon, now: int) -> bool:
    return now < magazines.loaded_at.get(weapon.id, 0)


def too_weak(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> bool:
    return weapon.kind == "bow" and score(rulebook, sheet, "STR") < weapon.minimum_str


def reload_rounds(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> int:
    """An archer who is too weak for the bow takes longer."""
    if too_weak(rulebook, sheet, weapon):
        return weapon.reload_rounds * rulebook.weak_archer
    return weapon.reload_rounds
