"""Cells that name a row of another rule, such as a weapon's skill."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from stocs_desktop.campaign.house_rules.columns import Column
from stocs_desktop.campaign.house_rules.layout import Layout, layouts
from stocs_desktop.campaign.house_rules.notation import bare
from stocs_desktop.campaign.house_rules.particulars import particulars_of
from stocs_desktop.rules.games import AnyRulebook, Game, game_of


class LooseName(NamedTuple):
    """A name that one rule uses and another should list. Both are given by their titles."""

    name: str
    user: str
    source: str


def names_in_rule(rulebook: AnyRulebook, key: str) -> list[str]:
    particulars = particulars_of(game_of(rulebook))
    return [name for row in getattr(rulebook, key, ()) for name in particulars.names_of(row)]


def names_for(rulebook: AnyRulebook, column: Column) -> list[str]:
    return names_in_rule(rulebook, column.refers)


class Speller:
    """Rules match names exactly, so `FIREARMS` and `combat(firearms)` must become `Combat (Firearms)`."""

    def __init__(self, rulebook: AnyRulebook, column: Column) -> None:
        particulars = particulars_of(game_of(rulebook))
        names = names_for(rulebook, column)
        short_names = [(bare(particulars.short_name(column.refers, name)), name) for name in names]
        uses = Counter(short for short, _ in short_names)
        self._names = set(names)
        self._spellings = {short: name for short, name in short_names if uses[short] == 1}
        self._spellings |= {bare(name): name for name in names}
        self._spellings.pop("", None)

    def __call__(self, cell: Any) -> Any:
        if self._names and isinstance(cell, tuple):
            return tuple(map(self, cell))
        if isinstance(cell, str) and cell not in self._names:
            return self._spellings.get(bare(cell), cell)
        return cell


def _names_in(cell: Any) -> Iterator[str]:
    if isinstance(cell, tuple):
        for item in cell:
            yield from _names_in(item)
    elif cell:
        yield cell


def _unlisted_names(rulebook: AnyRulebook, layout: Layout, column: Column) -> list[str]:
    listed = set(names_for(rulebook, column))
    cells = tuple(column.take(item) for item in layout.items(getattr(rulebook, layout.key)))
    return [name for name in dict.fromkeys(_names_in(cells)) if name not in listed]


def loose_names(game: Game, rulebook: AnyRulebook, keys: set[str]) -> list[LooseName]:
    """Only where the rule that uses a name, or the one that lacks it, is one of these."""
    known = layouts(game)
    found = []
    for layout in known.values():
        for column in layout.columns:
            if column.refers in known and keys & {layout.key, column.refers}:
                source = known[column.refers].title
                found += [LooseName(name, layout.title, source) for name in _unlisted_names(rulebook, layout, column)]
    return found
