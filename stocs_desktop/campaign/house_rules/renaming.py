"""Renaming a row of a rule, so that nobody's numbers change.

A level has an id. Other rows are named in tables that people type, so a new name is carried to all that used the old.
"""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from stocs_desktop.rules.common.labels import unused
from stocs_desktop.rules.common.rule_files import field_styles
from stocs_desktop.rules.games import AnyRulebook
from stocs_desktop.rules.stocs.characters.skills import join_skill
from stocs_desktop.rules.stocs.characters.tables import Level

T = TypeVar("T")
Renames = dict[str, dict[str, str]]  # by rule: the new name for each old one

# Fields of a sheet that name a row. Those of the rules' own tables say so in columns.toml.
_SHEET_FIELDS = {"typed_skills": "skills", "raised_skills": "skills", "category": "job_categories"}
_NAMED_RULES = ("skills", "skill_levels", "job_categories", "weapons", "armour")


def _figures(row: Any) -> tuple[object, ...]:
    return tuple(value for name, value in asdict(row).items() if name not in ("name", "id", "origin"))


def _renamed_rows(before: Sequence[Any], after: Sequence[Any]) -> dict[str, str]:
    """A row that has gone was renamed if one newcomer has its figures, or is alone in taking its place."""
    old_names = [row.name for row in before]
    new_names = [row.name for row in after]
    gone = [row for row in before if row.name not in new_names]
    come = [row for row in after if row.name not in old_names]
    if len(gone) == len(come) == 1 and old_names.index(gone[0].name) == new_names.index(come[0].name):
        return {gone[0].name: come[0].name}
    renames = {}
    for row in gone:
        twins = [other for other in come if _figures(other) == _figures(row)]
        rivals = [other for other in gone if _figures(other) == _figures(row)]
        if len(twins) == len(rivals):
            renames[row.name] = twins[rivals.index(row)].name
    return renames


def _renamed_levels(before: Sequence[Level], after: Sequence[Level]) -> dict[str, str]:
    """Levels are a ladder, so one with as many rungs has the same levels, whatever they are called and worth."""
    if len(before) != len(after):
        return _renamed_rows(before, after)
    return {old.name: new.name for old, new in zip(before, after, strict=True) if old.name != new.name}


def with_level_ids(before: Sequence[Level], after: Sequence[Level]) -> tuple[Level, ...]:
    """Each keeps the key that sheets know it by. A new one takes no key that was in use."""
    renames = _renamed_levels(before, after)
    keys = {renames.get(level.name, level.name): level.key for level in before}
    taken = {level.key for level in before}
    levels = []
    for level in after:
        key = keys.get(level.name) or unused(level.key, taken)
        taken.add(key)
        levels.append(replace(level, id="" if key == level.name else key))
    return tuple(levels)


def _renamed_specialisations(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    gone = [name for name in old if name not in new]
    come = [name for name in new if name not in old]
    if len(gone) == len(come) == 1:
        return {gone[0]: come[0]}
    in_place = len(old) == len(new) and all(old.index(name) == new.index(name) for name in old if name in new)
    if in_place and len(gone) < len(old):
        return dict(zip(gone, come, strict=True))
    return {}


def _renamed_skills(before: Sequence[Any], after: Sequence[Any]) -> dict[str, str]:
    renames = _renamed_rows(before, after)
    successors = {row.name: row for row in after}
    for old in before:
        new = successors.get(renames.get(old.name, old.name))
        if new and hasattr(old, "specialisations"):
            for was, now in _renamed_specialisations(old.specialisations, new.specialisations).items():
                renames[join_skill(old.name, was)] = join_skill(new.name, now)
    return renames


def renames_between(before: AnyRulebook, after: AnyRulebook) -> Renames:
    finders = {"skills": _renamed_skills, "skill_levels": _renamed_levels}
    found = {}
    for key in _NAMED_RULES:
        old = getattr(before, key, ())
        new = getattr(after, key, ())
        if old != new and (renames := finders.get(key, _renamed_rows)(old, new)):
            found[key] = {was.casefold(): now for was, now in renames.items()}
    return found


def _new_name(name: str, rule: str, renames: Renames) -> str:
    """A specialisation follows its general skill. 2D6 sheets are typed freely, so capitals do not count."""
    names = renames.get(rule, {})
    if name.casefold() in names:
        return names[name.casefold()]
    general, bracket, rest = name.partition("(")
    if rule == "skills" and general.strip().casefold() in names:
        return f"{names[general.strip().casefold()]} {bracket}{rest}"
    return name


def _rule_named_by(field: str) -> str:
    style = field_styles().get(field)
    return _SHEET_FIELDS.get(field) or (style.refers if style else "")


def following(value: T, renames: Renames, rule: str = "") -> T:
    """The value with every new name in it. `rule` is the one whose rows the value itself names, if any."""
    followed: Any = value
    if isinstance(value, str):
        followed = _new_name(value, rule, renames)
    elif isinstance(value, tuple):
        followed = tuple(following(item, renames, rule) for item in value)
    elif isinstance(value, dict):
        followed = {following(key, renames, rule): item for key, item in value.items()}
    elif isinstance(value, Struct):
        fields = {name: following(item, renames, _rule_named_by(name)) for name, item in asdict(value).items()}
        followed = replace(value, **fields)
    return cast(T, followed)
