"""Counting the rounds in a weapon, in either game."""

from collections.abc import Container
from typing import Protocol

from msgspec import field

from stocs_desktop.rules.common.values import Count, Value


class Magazines(Value):
    """By weapon id: the rounds fired since its last reload, and when that reload is or was finished."""

    fired: dict[str, Count] = field(default_factory=dict)
    loaded_at: dict[str, int] = field(default_factory=dict)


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
