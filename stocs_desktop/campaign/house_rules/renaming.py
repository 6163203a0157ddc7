"""Renaming a row of a rule, so that nobody's numbers change.

Rows are named in tables that people type, so a new name is carried to all that used the old.
"""

from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from stocs_desktop.campaign.house_rules.particulars import particulars_of
from stocs_desktop.rules.common.rule_files import field_styles
from stocs_desktop.rules.games import AnyRulebook, Game

T = TypeVar("T")
Renames = dict[str, dict[str, str]]  # by rule: the new name for each old one


def renames_between(game: Game, before: AnyRulebook, after: AnyRulebook) -> Renames:
    particulars = particulars_of(game)
    found = {}
    for key in particulars.renamable_rules:
        old = getattr(before, key)
        new = getattr(after, key)
        if old == new:
            continue
        if renames := particulars.renamed(key, old, new):
            found[key] = {was.casefold(): now for was, now in renames.items()}
    return found


class Renamer:
    def __init__(self, game: Game, renames: Renames) -> None:
        self.renames = renames
        self._sheet_fields = particulars_of(game).sheet_fields

    def follow(self, value: T, rule: str = "") -> T:
        """The value with every new name in it. `rule` is the one whose rows the value itself names, if any."""
        followed: Any = value
        if isinstance(value, str):
            followed = self._new_name(value, rule)
        elif isinstance(value, tuple):
            followed = tuple(self.follow(item, rule) for item in value)
        elif isinstance(value, dict):
            followed = {self.follow(key, rule): item for key, item in value.items()}
        elif isinstance(value, Struct):
            fields = {name: self.follow(item, self._rule_named_by(name)) for name, item in asdict(value).items()}
            followed = replace(value, **fields)
        return cast(T, followed)

    def skill(self, name: str) -> str:
        return self._new_name(name, "skills")

    def _new_name(self, name: str, rule: str) -> str:
        """A specialisation follows its general skill. Some sheets are typed freely, so capitals do not count."""
        names = self.renames.get(rule, {})
        if name.casefold() in names:
            return names[name.casefold()]
        general, bracket, rest = name.partition("(")
        general = general.strip().casefold()
        if rule == "skills" and general in names:
            return f"{names[general]} {bracket}{rest}"
        return name

    def _rule_named_by(self, field: str) -> str:
        if field in self._sheet_fields:
            return self._sheet_fields[field]
        style = field_styles().get(field)
        return style.refers if style else ""
