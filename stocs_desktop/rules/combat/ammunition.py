"""Firing rounds and reloading."""

from msgspec.structs import replace

from stocs_desktop.rules.characters.attributes import score
from stocs_desktop.rules.characters.sheet import Sheet
from stocs_desktop.rules.combat.attack import Shot
from stocs_desktop.rules.gear import Weapon
from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.wounds.condition import Condition


def rounds_left(condition: Condition, weapon: Weapon) -> int:
    return max(0, weapon.magazine - condition.rounds_fired.get(weapon.name, 0))


def rounds_used(rulebook: Rulebook, shot: Shot) -> int:
    return {"single": 1, "autoburst": rulebook.autoburst_rounds, "autofire": shot.rounds}[shot.mode]


def is_loading(condition: Condition, weapon: Weapon, now: int) -> bool:
    return now < condition.loaded_at.get(weapon.name, 0)


def too_weak(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> bool:
    return weapon.kind == "bow" and score(rulebook, sheet, "STR") < weapon.minimum_str


def reload_rounds(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> int:
    return weapon.reload_rounds * (rulebook.weak_archer if too_weak(rulebook, sheet, weapon) else 1)


def after_firing(condition: Condition, weapon: Weapon, rounds: int) -> Condition:
    if not weapon.magazine:
        return condition
    fired = min(weapon.magazine, condition.rounds_fired.get(weapon.name, 0) + rounds)
    return replace(condition, rounds_fired=condition.rounds_fired | {weapon.name: fired})


def after_reloading(condition: Condition, weapon: Weapon, ready: int) -> Condition:
    fired = {name: count for name, count in condition.rounds_fired.items() if name != weapon.name}
    return replace(condition, rounds_fired=fired, loaded_at=condition.loaded_at | {weapon.name: ready})
