"""Cells that name a row of another rule, such as a weapon's skill."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from stocs_desktop.campaign.house_rules.columns import Column
from stocs_desktop.campaign.house_rules.layout import layouts
from stocs_desktop.campaign.house_rules.notation import bare
from stocs_desktop.rules.games import AnyRulebook, Game
from stocs_desktop.rules.stocs.characters.skills import join_skill, split_skill


def names_for(rulebook: AnyRulebook, column: Column) -> list[str]:
    return [
        join_skill(row.name, specialisation)
        for row in getattr(rulebook, column.refers, ())
        for specialisation in ("", *getattr(row, "specialisations", ()))
    ]


class Speller:
    """Rules match names exactly, so `FIREARMS` and `combat(firearms)` must become `Combat (Firearms)`."""

    def __init__(self, rulebook: AnyRulebook, column: Column) -> None:
        self._names = set(names := names_for(rulebook, column))
        short = [(bare(split_skill(name)[1]), name) for name in names if column.refers == "skills"]
        uses = Counter(key for key, _ in short)
        self._spellings = {key: name for key, name in short if uses[key] == 1}
        self._spellings |= {bare(name): name for name in names}
        self._spellings.pop("", None)

    def __call__(self, cell: Any) -> Any:
        if self._names and isinstance(cell, tuple):
            return tuple(map(self, cell))
        return self._spellings.get(bare(cell), cell) if isinstance(cell, str) and cell not in self._names else cell


def _names_in(cell: Any) -> Iterator[str]:
    if isinstance(cell, tuple):
        for item in cell:
            yield from _names_in(item)
    elif cell:
        yield cell


def loose_names(game: Game, rulebook: AnyRulebook, keys: set[str]) -> list[tuple[str, str, str]]:
    """Each name that its rule lacks, with the titles of both rules, where either is one of these."""
    found = []
    for layout in (known := layouts(game)).values():
        for column in layout.columns:
            if column.refers in known and keys & {layout.key, column.refers}:
                names = set(names_for(rulebook, column))
                value = getattr(rulebook, layout.key)
                cells = (column.take(row) for row in ([value] if layout.single else value))
                lacking = dict.fromkeys(name for cell in cells for name in _names_in(cell) if name not in names)
                found += [(name, layout.title, known[column.refers].title) for name in lacking]
    return found
