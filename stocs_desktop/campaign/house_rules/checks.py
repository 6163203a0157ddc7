"""What a rule must be for play to go on. Edits, pasted tables and imported rulebooks all come through here."""

import re
from collections.abc import Container, Mapping, Sequence
from typing import Any

import msgspec

from stocs_desktop.campaign.house_rules.columns import Cells
from stocs_desktop.campaign.house_rules.layout import Fault, Layout, cell_fault
from stocs_desktop.campaign.house_rules.particulars import particulars_of
from stocs_desktop.campaign.model.entities import RuleEntry
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.wording import counted
from stocs_desktop.rules.common.values import Origin
from stocs_desktop.rules.games import AnyRulebook, Game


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
            raise cell_fault(
                layout, rows, place, faces, f"No row covers a roll of {faces.write((following, low - 1))}."
            )
        if low < following:
            shared = faces.write((low, min(high, following - 1)))
            raise cell_fault(layout, rows, place, faces, f"Row {previous + 1} already covers a roll of {shared}.")
        following = high + 1
        previous = place
    if following <= layout.rule.die:
        missing = faces.write((following, layout.rule.die))
        raise cell_fault(layout, rows, previous, faces, f"No row covers a roll of {missing}.")


def _check_unique(layout: Layout, rows: Sequence[Cells]) -> None:
    seen: dict[object, int] = {}
    for place, cells in enumerate(rows):
        first = seen.setdefault(layout.identity(place, cells), place)
        if first != place:
            column = layout.columns[layout.key_places[-1]]
            raise cell_fault(layout, rows, place, column, f"Row {first + 1} has the same. Each must be different.")


def _check_cells(layout: Layout, rows: Sequence[Cells], place: int) -> None:
    for column, cell in zip(layout.columns, rows[place], strict=True):
        try:
            column.check(cell)
        except Refusal as refusal:
            raise cell_fault(layout, rows, place, column, refusal) from None


def check_rows(layout: Layout, rows: Sequence[Cells], sound: Container[Cells] = ()) -> None:
    """The cells of a `sound` row need no second look."""
    for place, cells in enumerate(rows):
        if cells not in sound:
            _check_cells(layout, rows, place)
    if layout.rule.die:
        _check_faces(layout, rows)
    else:
        _check_unique(layout, rows)


def _origins(layout: Layout, rows: Sequence[Cells], before: Any) -> list[Origin]:
    """A row that is neither a default nor from `before` is house."""
    known: dict[Cells, Origin] = {}
    if before:
        known |= zip(layout.rows(before), layout.origins(before), strict=True)
    known |= zip(layout.default_rows, layout.origins(layout.default), strict=True)
    return [known.get(cells, "house") for cells in rows]


def value_of(layout: Layout, rows: Sequence[Cells], before: Any = None) -> Any:
    """The value that these rows make, or a Fault."""
    check_length(layout, len(rows))
    sound = set(layout.rows(before)) if before and layout.grows else set()
    check_rows(layout, rows, sound)
    if layout.sorts_itself:
        rows = sorted(rows, key=lambda cells: cells[layout.key_places[0]])
    plain = layout.plain(rows)
    if layout.has_origins:
        for row, origin in zip(plain, _origins(layout, rows, before), strict=True):
            row["origin"] = origin
    value = converted(layout, plain)
    for flaw in particulars_of(layout.game).flaws(layout.key, value):
        raise cell_fault(layout, rows, flaw.row, layout.column(flaw.field), flaw.cause)
    return value


def _fault_from(layout: Layout, error: msgspec.ValidationError) -> Fault:
    """msgspec names the place of what it refuses as `$[3].chassis.av`."""
    cause, _, at = str(error).partition(" - at `")
    steps = re.findall(r"\w+", at.rpartition("$")[2])
    row = None
    if steps and steps[0].isdigit() and not layout.single:
        row = int(steps.pop(0))
    missing = re.findall(r"missing required field `(\w+)`", cause)
    path = tuple("low" if step == "high" else step for step in (*steps, *missing))
    column = next((column for column in layout.columns if column.path == path[: len(column.path)]), None)
    if column is None or (row is None and not layout.single):
        return Fault(layout, f"It is not laid out as this rule is ({cause.replace('`', '')}).", row)
    verb = "It needs" if missing else "It must be"
    return Fault(layout, f"{verb} {column.notation.wanted}.", row, column)


def converted(layout: Layout, plain: Any) -> Any:
    try:
        return msgspec.convert(msgspec.to_builtins(plain), layout.annotation)
    except msgspec.ValidationError as error:
        raise _fault_from(layout, error) from None


def checked(layout: Layout, value: object, before: Any = None) -> Any:
    """A typed or plain value from anywhere, as the rule will hold it."""
    typed = converted(layout, value)
    if isinstance(typed, dict):
        if unknown := [key for key in typed if key not in layout.default]:
            raise Fault(layout, f"It has no place for “{unknown[0][:40]}”.")
        if layout.labels:
            typed = {key: typed.get(key, {}) for key in layout.default}
    sound = value_of(layout, layout.rows(typed), before)
    # A file's ids must match the sheets that were built under it.
    return particulars_of(layout.game).with_ids(layout.key, typed, sound)


def entry_for(layout: Layout, value: Any) -> RuleEntry:
    if value == layout.default:
        return RuleEntry(layout.key, layout.rule.value, layout.rule.origin)
    return RuleEntry(layout.key, msgspec.json.decode(msgspec.json.encode(value)), "house")


def with_dependants(game: Game, rulebook: AnyRulebook, values: Mapping[str, Any]) -> dict[str, Any]:
    """These checked values, and any that must follow them, once they are known to agree with the other rules."""
    return particulars_of(game).with_dependants(rulebook, values)
