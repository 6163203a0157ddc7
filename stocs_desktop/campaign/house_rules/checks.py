"""What a rule must be for play to go on. Edits, pasted tables and imported rulebooks all come through here."""

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import msgspec
from msgspec.structs import replace

from stocs_desktop.campaign.house_rules.columns import Cells, Column
from stocs_desktop.campaign.house_rules.layout import Fault, Layout, layouts
from stocs_desktop.campaign.house_rules.renaming import with_level_ids
from stocs_desktop.campaign.model.entities import RuleEntry
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.search import folded
from stocs_desktop.campaign.text.wording import counted
from stocs_desktop.rules.games import AnyRulebook, Game
from stocs_desktop.rules.stocs.characters.sheet import ATTRIBUTES
from stocs_desktop.rules.stocs.rulebook import Rulebook

Flaws = Iterator[tuple[int, str, str]]  # the row, the field and the cause


def _fault(layout: Layout, rows: Sequence[Cells], place: int, column: Column | str, cause: object) -> Fault:
    found = next(c for c in layout.columns if c.field == column) if isinstance(column, str) else column
    return Fault(layout, cause, place, found, layout.row_name(place, rows[place]))


def check_length(layout: Layout, count: int) -> None:
    rule = layout.rule
    if layout.labels and count != len(layout.labels):
        raise Fault(layout, f"It needs {len(layout.labels)} rows, one for each of {', '.join(layout.labels)}.")
    if layout.single and count != 1:
        raise Fault(layout, f"It takes one row, not {count}.")
    if layout.grows and count < rule.fewest:
        raise Fault(layout, f"The rules need at least {counted(rule.fewest, 'row')} in it.")
    if count > rule.longest:
        raise Fault(layout, f"It can have at most {rule.longest:,} rows.")


def _check_faces(layout: Layout, rows: Sequence[Cells]) -> None:
    [key] = layout.key_places
    faces = layout.columns[key]
    following = 1
    previous = 0
    for place in sorted(range(len(rows)), key=lambda place: rows[place][key]):
        low, high = rows[place][key]
        if low > following:
            raise _fault(layout, rows, place, faces, f"No row covers a roll of {faces.write((following, low - 1))}.")
        if low < following:
            shared = faces.write((low, min(high, following - 1)))
            raise _fault(layout, rows, place, faces, f"Row {previous + 1} already covers a roll of {shared}.")
        following = high + 1
        previous = place
    if following <= layout.rule.die:
        missing = faces.write((following, layout.rule.die))
        raise _fault(layout, rows, previous, faces, f"No row covers a roll of {missing}.")


def _check_unique(layout: Layout, rows: Sequence[Cells]) -> None:
    seen: dict[object, int] = {}
    for place, cells in enumerate(rows):
        if (first := seen.setdefault(layout.identity(place, cells), place)) != place:
            column = layout.columns[layout.key_places[-1]]
            raise _fault(layout, rows, place, column, f"Row {first + 1} has the same. Each must be different.")


def _range_bands(bands: Sequence[Any]) -> Flaws:
    for place, (nearer, band) in enumerate(pairwise(bands), 1):
        if (band.times_range, getattr(band, "metres", 0)) <= (nearer.times_range, getattr(nearer, "metres", 0)):
            yield place, "times_range", f"It must reach further than {nearer.name}, the band before it."


def _general_skills(skills: Sequence[Any]) -> Flaws:
    for place, skill in enumerate(skills):
        if set("()") & set(skill.name) or skill.name.upper() in ATTRIBUTES:
            yield place, "name", "A general skill’s name cannot hold brackets, or be an attribute’s."
        if len({folded(name) for name in skill.specialisations}) < len(skill.specialisations):
            yield place, "specialisations", "One is listed twice."
    if not any(skill.in_use for skill in skills):
        yield 0, "in_use", "At least one skill must be in use."


def _skill_levels(levels: Sequence[Any]) -> Flaws:
    for place, (lower, level) in enumerate(pairwise(levels), 1):
        if level.bonus <= lower.bonus:
            yield place, "bonus", f"It must be higher than that of {lower.name}, the level before it."


def _terrains(terrains: Sequence[Any]) -> Flaws:
    for place, terrain in enumerate(terrains):
        if terrain.start > terrain.escape_range:
            yield place, "start", f"A chase cannot start beyond its escape range of {terrain.escape_range}."


def _armour(pieces: Sequence[Any]) -> Flaws:
    for place, piece in enumerate(pieces):
        if not piece.covers or len(set(piece.covers)) < len(piece.covers):
            yield place, "covers", "List at least one location, and each only once."


def _unarmed(weapon: Any) -> Flaws:
    if weapon.ranged or weapon.magazine:
        yield 0, "kind" if weapon.ranged else "magazine", "Bare hands must be Unarmed or Melee, with no ammunition."


_PARTICULAR: dict[tuple[Game, str], Callable[[Any], Flaws]] = {
    ("stocs", "range_bands"): _range_bands,
    ("stocs", "skills"): _general_skills,
    ("stocs", "skill_levels"): _skill_levels,
    ("stocs", "terrains"): _terrains,
    ("stocs", "armour"): _armour,
    ("stocs", "unarmed"): _unarmed,
    ("traveller", "range_bands"): _range_bands,
}


def check_rows(layout: Layout, rows: Sequence[Cells], sound: Container[Cells] = ()) -> None:
    """The cells of a `sound` row need no second look."""
    for place, cells in enumerate(rows):
        for column, cell in zip(layout.columns, cells, strict=True) if cells not in sound else ():
            try:
                column.check(cell)
            except Refusal as refusal:
                raise _fault(layout, rows, place, column, refusal) from None
    (_check_faces if layout.rule.die else _check_unique)(layout, rows)


def value_of(layout: Layout, rows: Sequence[Cells], before: Any = None) -> Any:
    """The value that these rows make, or a Fault. A row that is neither a default nor from `before` is house."""
    check_length(layout, len(rows))
    check_rows(layout, rows, set(layout.rows(before)) if before and layout.grows else ())
    if layout.sorts_itself:
        rows = sorted(rows, key=lambda cells: cells[layout.key_places[0]])
    plain = layout.plain(rows)
    if layout.has_origins:
        known = dict(zip(layout.rows(before), layout.origins(before), strict=True)) if before else {}
        known |= zip(layout.default_rows, layout.origins(layout.default), strict=True)
        plain = [row | {"origin": known.get(cells, "house")} for row, cells in zip(plain, rows, strict=True)]
    value = converted(layout, plain)
    if particular := _PARTICULAR.get((layout.game, layout.key)):
        for place, field, cause in particular(value):
            raise _fault(layout, rows, place, field, cause)
    return value


def converted(layout: Layout, plain: Any) -> Any:
    """msgspec names the place of what it refuses as `$[3].chassis.av`."""
    try:
        return msgspec.convert(msgspec.to_builtins(plain), layout.annotation)
    except msgspec.ValidationError as error:
        cause, _, at = str(error).partition(" - at `")
        steps = re.findall(r"\w+", at.rpartition("$")[2])
        row = int(steps.pop(0)) if steps and steps[0].isdigit() and not layout.single else None
        missing = re.findall(r"missing required field `(\w+)`", cause)
        path = tuple("low" if step == "high" else step for step in (*steps, *missing))
        column = next((c for c in layout.columns if c.path == path[: len(c.path)]), None)
        if column is None or (row is None and not layout.single):
            raise Fault(layout, f"It is not laid out as this rule is ({cause.replace('`', '')}).", row) from None
        verb = "It needs" if missing else "It must be"
        raise Fault(layout, f"{verb} {column.notation.wanted}.", row, column) from None


def checked(layout: Layout, value: object, before: Any = None) -> Any:
    """A typed or plain value from anywhere, as the rule will hold it."""
    typed = converted(layout, value)
    if isinstance(typed, dict):
        if unknown := [key for key in typed if key not in layout.default]:
            raise Fault(layout, f"It has no place for “{unknown[0][:40]}”.")
        if layout.labels:
            typed = {key: typed.get(key, {}) for key in layout.default}
    sound = value_of(layout, layout.rows(typed), before)
    if layout.key == "skill_levels":  # an id has no cell, and a file's must match the sheets built under it
        return with_level_ids(typed, sound)
    return sound


def entry_for(layout: Layout, value: Any) -> RuleEntry:
    if value == layout.default:
        return RuleEntry(layout.key, layout.rule.value, layout.rule.origin)
    return RuleEntry(layout.key, msgspec.json.decode(msgspec.json.encode(value)), "house")


def with_dependants(game: Game, rulebook: AnyRulebook, values: Mapping[str, Any]) -> dict[str, Any]:
    """These checked values, and any that must follow them, once they are known to agree with the other rules."""
    values, after = dict(values), replace(rulebook, **values)
    if not isinstance(after, Rulebook) or not isinstance(rulebook, Rulebook):
        return values
    names = [row.name for row in after.resources]
    if after.internet_resources not in names:
        if "internet_resources" in values:
            raise Fault(layouts(game)["internet_resources"], f"It must be a task resource: {', '.join(names)}.")
        # Or a row could never be renamed: neither rule could change before the other.
        was = next((row.modifier for row in rulebook.resources if row.name == rulebook.internet_resources), 0)
        values["internet_resources"] = min(after.resources, key=lambda row: abs(row.modifier - was)).name
    layout = layouts(game)["terrains"]
    bands = len(after.chase_bands)
    for place, terrain in enumerate(after.terrains):
        if terrain.escape_range > bands:
            cause = f"It is {terrain.escape_range}, but Chase ranges has only {counted(bands, 'row')}."
            raise _fault(layout, layout.rows(after.terrains), place, "escape_range", cause)
    return values
