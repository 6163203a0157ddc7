"""Telling one owner's weapons apart, in either game."""

from collections.abc import Sequence
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from stocs_desktop.rules.common.ammunition import Loaded
from stocs_desktop.rules.common.labels import unused

BARE_HANDS = "unarmed"  # the id of the weapon that everyone has

W = TypeVar("W", bound=Loaded)


def told_apart(weapons: Sequence[W], earlier: Sequence[W] = ()) -> tuple[W, ...]:
    """Each with an id and a name of its own. A newcomer never takes the id of one that was carried `earlier`."""
    spoken_for = {weapon.id for weapon in (*weapons, *earlier)}
    spare_ids = (str(n) for n in count(1) if str(n) not in spoken_for)
    settled = {(weapon.id, weapon.name) for weapon in earlier}
    names = {weapon.name for weapon in weapons if (weapon.id, weapon.name) in settled}
    ids: set[str] = set()
    distinct = []
    for weapon in weapons:
        id = weapon.id
        name = weapon.name
        if not id or id in ids:
            id = next(spare_ids)
        if (id, name) not in settled:
            name = unused(name, names)
        ids.add(id)
        names.add(name)
        distinct.append(replace(weapon, id=id, name=name))  # type: ignore[type-var]
    return tuple(distinct)


def with_bare_hands(weapons: Sequence[W], unarmed: W) -> tuple[W, ...]:
    name = unused(unarmed.name, [weapon.name for weapon in weapons])
    return (*weapons, replace(unarmed, id=BARE_HANDS, name=name))  # type: ignore[type-var]


def in_hand(weapons: Sequence[W], unarmed: W, id: str) -> W:
    """The weapon with that id, else the first one carried."""
    for weapon in weapons:
        if weapon.id == id:
            return weapon
    if weapons and id != BARE_HANDS:
        return weapons[0]
    return with_bare_hands(weapons, unarmed)[-1]
