"""What tells one version of a rule from another."""

from typing import Any, Literal, NamedTuple

from stocs_desktop.campaign.house_rules.columns import Cells
from stocs_desktop.campaign.house_rules.layout import Layout


class Difference(NamedTuple):
    kind: Literal["added", "removed", "changed", "moved"]
    row: str
    detail: str

    def __str__(self) -> str:
        if self.kind == "changed":
            return f"{self.row}: {self.detail}" if self.row else self.detail
        if self.detail:
            return f"{self.row} is {self.kind} ({self.detail})"
        return f"{self.row} is {self.kind}"


class _Row(NamedTuple):
    name: str
    cells: Cells


def _by_identity(layout: Layout, value: Any) -> dict[object, _Row]:
    return {
        layout.identity(place, cells): _Row(layout.row_name(place, cells), cells)
        for place, cells in enumerate(layout.rows(value))
    }


def _changed_cells(layout: Layout, old: Cells, new: Cells) -> str:
    if len(layout.columns) == 1:
        return f"{layout.phrase(old)} → {layout.phrase(new)}"
    changes = []
    for column, was, now in zip(layout.columns, old, new, strict=True):
        if was != now:
            changes.append(f"{column.heading} {column.write(was) or 'none'} → {column.write(now) or 'none'}")
    return "; ".join(changes)


def _first_moved(before: dict[object, _Row], after: dict[object, _Row]) -> _Row | None:
    old_order = [identity for identity in before if identity in after]
    new_order = [identity for identity in after if identity in before]
    for was, now in zip(old_order, new_order, strict=True):
        if was != now:
            return after[now]
    return None


def differences(layout: Layout, old: Any, new: Any) -> list[Difference]:
    if old == new:
        return []
    before = _by_identity(layout, old)
    after = _by_identity(layout, new)
    found = []
    for identity, row in after.items():
        if identity not in before:
            found.append(Difference("added", row.name, layout.phrase(row.cells, skipped=layout.key_places)))
        elif row.cells != before[identity].cells:
            found.append(Difference("changed", row.name, _changed_cells(layout, before[identity].cells, row.cells)))
    for identity, row in before.items():
        if identity not in after:
            found.append(Difference("removed", row.name, layout.phrase(row.cells, skipped=layout.key_places)))
    if moved := _first_moved(before, after):
        found.append(Difference("moved", moved.name, "the order of rows differs"))
    return found
