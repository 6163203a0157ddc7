"""Firing rounds and reloading."""

from typing import Protocol

from stocs_desktop.rules.characters.attributes import score
from stocs_desktop.rules.characters.sheet import Sheet
from stocs_desktop.rules.combat.attack import Shot
from stocs_desktop.rules.gear import Weapon
from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.wounds.condition import Magazines


class Loaded(Protocol):
    """A weapon of either game."""

    @property
    def name(self) -> str: ...

    @property
    def magazine(self) -> int: ...


def rounds_left(magazines: Magazines, weapon: Loaded) -> int:
    return max(0, weapon.magazine - magazines.fired.get(weapon.name, 0))


def rounds_used(rulebook: Rulebook, shot: Shot) -> int:
    return {"single": 1, "autoburst": rulebook.autoburst_rounds, "autofire": shot.rounds}[shot.mode]


def is_loading(magazines: Magazines, weapon: Weapon, now: int) -> bool:
    return now < magazines.loaded_at.get(weapon.name, 0)


def too_weak(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> bool:
    return weapon.kind == "bow" and score(rulebook, sheet, "STR") < weapon.minimum_str


def reload_rounds(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> int:
    return weapon.reload_rounds * (rulebook.weak_archer if too_weak(rulebook, sheet, weapon) else 1)


def after_firing(magazines: Magazines, weapon: Loaded, rounds: int) -> Magazines:
    if not weapon.magazine:
        return magazines
    fired = min(weapon.magazine, magazines.fired.get(weapon.name, 0) + rounds)
    return Magazines(magazines.fired | {weapon.name: fired}, magazines.loaded_at)


def after_reloading(magazines: Magazines, weapon: Loaded, ready: int) -> Magazines:
    fired = {name: count for name, count in magazines.fired.items() if name != weapon.name}
    return Magazines(fired, magazines.loaded_at | {weapon.name: ready})


def after_renaming(magazines: Magazines, old: str, new: str) -> Magazines:
    fired, loaded_at = (
        {new if name == old else name: n for name, n in by_name.items()}
        for by_name in (magazines.fired, magazines.loaded_at)
    )
    return Magazines(fired, loaded_at)
