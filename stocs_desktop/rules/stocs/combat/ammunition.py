"""Firing rounds and reloading."""

from collections.abc import Container
from typing import Protocol

from stocs_desktop.rules.stocs.characters.attributes import score
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.combat.attack import Shot
from stocs_desktop.rules.stocs.gear import Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.wounds.condition import Magazines


class Loaded(Protocol):
    """A weapon of either game."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def magazine(self) -> int: ...


def rounds_left(magazines: Magazines, weapon: Loaded) -> int:
    return max(0, weapon.magazine - magazines.fired.get(weapon.id, 0))


def rounds_used(rulebook: Rulebook, shot: Shot) -> int:
    return {"single": 1, "autoburst": rulebook.autoburst_rounds, "autofire": shot.rounds}[shot.mode]


def is_loading(magazines: Magazines, weapon: Weapon, now: int) -> bool:
    return now < magazines.loaded_at.get(weapon.id, 0)


def too_weak(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> bool:
    return weapon.kind == "bow" and score(rulebook, sheet, "STR") < weapon.minimum_str


def reload_rounds(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> int:
    return weapon.reload_rounds * (rulebook.weak_archer if too_weak(rulebook, sheet, weapon) else 1)


def after_firing(magazines: Magazines, weapon: Loaded, rounds: int) -> Magazines:
    if not weapon.magazine:
        return magazines
    fired = min(weapon.magazine, magazines.fired.get(weapon.id, 0) + rounds)
    return Magazines(magazines.fired | {weapon.id: fired}, magazines.loaded_at)


def after_reloading(magazines: Magazines, weapon: Loaded, ready: int) -> Magazines:
    fired = {id: count for id, count in magazines.fired.items() if id != weapon.id}
    return Magazines(fired, magazines.loaded_at | {weapon.id: ready})


def without_dropped(magazines: Magazines, carried: Container[str]) -> Magazines:
    return Magazines(
        fired={id: rounds for id, rounds in magazines.fired.items() if id in carried},
        loaded_at={id: time for id, time in magazines.loaded_at.items() if id in carried},
    )
