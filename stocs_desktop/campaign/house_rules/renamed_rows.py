"""Telling a row that was renamed from one that was replaced."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict


def _figures(row: Any) -> tuple[object, ...]:
    return tuple(value for name, value in asdict(row).items() if name not in ("name", "id", "origin"))


def renamed_rows(before: Sequence[Any], after: Sequence[Any]) -> dict[str, str]:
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
