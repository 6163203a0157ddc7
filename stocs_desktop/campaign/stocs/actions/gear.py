"""Giving a character gear, and keeping the campaign's catalogue."""

from typing import Any

from msgspec import convert, field, to_builtins
from msgspec.structs import replace

from stocs_desktop.campaign.actions.rules import set_rule
from stocs_desktop.campaign.actions.sheets import put_sheet
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.model.entities import Character, new_id
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.gear import Armour, Barrier, Gear, Item, Shield, Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook

SHELVES: dict[type[Gear], str] = {
    Weapon: "weapons",
    Armour: "armour",
    Shield: "shields",
    Barrier: "barriers",
    Item: "items",
}


def catalogue(rulebook: Rulebook) -> list[Gear]:
    return [*rulebook.weapons, *rulebook.armour, *rulebook.shields, *rulebook.barriers]


def carried(sheet: Sheet, kind: type[Gear]) -> list[Any]:
    return ([sheet.shield] if sheet.shield else []) if kind is Shield else list(getattr(sheet, SHELVES[kind]))


def with_carried(sheet: Sheet, kind: type[Gear], things: list[Any]) -> Sheet:
    """Only one shield can be carried: the last."""
    if kind is Shield:
        return replace(sheet, shield=things[-1] if things else None)
    return replace(sheet, **{SHELVES[kind]: tuple(things)})


class ChangeArmour(Action, tag="ChangeArmour"):
    """Put on a piece from the catalogue, or take one off, in either game."""

    who: str
    name: str
    on: bool

    def apply(self, draft: Draft) -> str:
        character = draft.get(Character, self.who)
        worn = [piece for piece in character.stats.armour if piece.name != self.name]
        worn += [piece for piece in draft.records.rulebook().armour if piece.name == self.name] * self.on
        draft.put(replace(character, stats=replace(character.stats, armour=tuple(worn))))
        return f"{character.name} {'in' if self.on else 'without'} {self.name}"


class PutGear(Action, tag="PutGear"):
    """Give a character one thing, in `place` of one of its kind or as well. With nobody named, only list it."""

    shelf: str
    fields: dict[str, Any]  # gear has no tag, so an action that holds any kind keeps it plain
    who: str = ""
    place: int | None = None
    listed: bool = False
    id: str = field(default_factory=new_id)  # for a new weapon

    @classmethod
    def of(cls, thing: Gear, who: str = "", place: int | None = None, *, listed: bool = False) -> "PutGear":
        return cls(SHELVES[type(thing)], to_builtins(thing), who, place, listed)

    def apply(self, draft: Draft) -> str:
        kind = next(kind for kind, shelf in SHELVES.items() if shelf == self.shelf)
        thing: Gear = convert(self.fields, kind)
        if self.listed:
            rows = {row.name: row for row in getattr(draft.rulebook, SHELVES[kind])} | {thing.name: thing}
            set_rule(draft, SHELVES[kind], list(rows.values()))
        if not self.who:
            return f"listing {thing.name}"
        sheet = draft.get(Character, self.who).sheet
        things = carried(sheet, kind)
        place = len(things) if self.place is None else self.place
        old = things.pop(place) if place < len(things) else None
        if isinstance(thing, Weapon):
            thing = replace(thing, id=old.id if old else self.id)
        things.insert(place, thing)
        return f"{put_sheet(draft, self.who, with_carried(sheet, kind, things))}’s {thing.name}"
