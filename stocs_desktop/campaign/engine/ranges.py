"""How far apart two combatants are. A range belongs to the pair, and those in a vehicle share its place."""

from collections.abc import Container

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.maps.reading import sight_between
from stocs_desktop.campaign.model.entities import Combatant, Fight, SideRange
from stocs_desktop.campaign.model.view import View
from stocs_desktop.rules.common.sight import Reading

GUESSED_RANGE = 10
ARMS_LENGTH = 1


def _place_of(view: View, who: str) -> Combatant | None:
    return view.combatant(view.place_of(who))


def _sides(first: str, second: str) -> tuple[str, str]:
    return (first, second) if first < second else (second, first)


def known_range(view: View, who: str, other: str) -> int | None:
    """That on the map, else the pair's own, else that between their sides. None if nobody has said."""
    if sight := sight_between(view, who, other):
        return sight.range_m
    here = _place_of(view, who)
    there = _place_of(view, other)
    fight = view.fight
    return range_as_told(fight, here, there) if fight and here and there else None


def range_as_told(fight: Fight, here: Combatant, there: Combatant) -> int | None:
    """Between two who are aboard nothing, leaving the map aside."""
    if here.who == there.who:
        return ARMS_LENGTH
    if there.who in here.ranges:
        return here.ranges[there.who]
    if here.who in there.ranges:
        return there.ranges[here.who]
    for between in fight.ranges:
        if between.sides == _sides(here.side, there.side):
            return between.metres
    return None


def _forget(draft: Draft, combatant: Combatant, others: Container[str]) -> None:
    ranges = {who: metres for who, metres in combatant.ranges.items() if who not in others}
    draft.put(replace(combatant, ranges=ranges))


def set_range(draft: Draft, who: str, other: str, metres: int) -> None:
    """Between two tokens there is nothing to keep, since the map knows it."""
    here = _place_of(draft, who)
    there = _place_of(draft, other)
    if here and there and here.who != there.who and not (here.token and there.token):
        if here.who in there.ranges:
            _forget(draft, there, [here.who])
        if here.ranges.get(there.who) != metres:
            draft.put(replace(here, ranges=here.ranges | {there.who: metres}))


def set_side_range(draft: Draft, side: str, other_side: str, metres: int) -> None:
    """It replaces whatever was known of any pair of them."""
    fight = draft.open_fight()
    sides = _sides(side, other_side)
    kept = tuple(between for between in fight.ranges if between.sides != sides)
    draft.put(replace(fight, ranges=(*kept, SideRange(sides, metres))))
    members = draft.in_group(Combatant, fight.id)
    for combatant in members:
        if combatant.ranges:
            _forget(draft, combatant, {c.who for c in members if _sides(c.side, combatant.side) == sides})


def with_range_ruled(disregard: frozenset[Reading], old_m: int, new_m: int) -> frozenset[Reading]:
    """A range that is changed by a correction stands, whatever the map says."""
    return disregard if new_m == old_m else disregard | {"range"}
