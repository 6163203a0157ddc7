"""What only a game can say about changes to its rulebook."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from types import MappingProxyType
from typing import Any, NamedTuple

from stocs_desktop.campaign.house_rules.renamed_rows import renamed_rows
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.rules.common.problem import Problem
from stocs_desktop.rules.games import AnyRulebook, Game


class Flaw(NamedTuple):
    row: int
    field: str
    cause: str


def bands_out_of_order(bands: Sequence[Any], reaches: Sequence[Any]) -> Iterator[Flaw]:
    for place in range(1, len(bands)):
        if reaches[place] <= reaches[place - 1]:
            nearer = bands[place - 1]
            yield Flaw(place, "times_range", f"It must reach further than {nearer.name}, the band before it.")


class Particulars:
    """A game changes only the answers that do not suit it. `key` is always that of a rule."""

    renamable_rules: tuple[str, ...] = ("skills", "weapons", "armour")
    rules_named_on_sheets: tuple[str, ...] = ("skills",)
    kinds_that_name_rows: tuple[type[Any], ...] = (Character,)
    # The rule whose rows each field names. Those of the rules' own tables say so in columns.toml.
    sheet_fields: Mapping[str, str] = MappingProxyType({})

    def flaws(self, key: str, value: Any) -> Iterator[Flaw]:
        """What is wrong with a rule whose cells are each sound."""
        return iter(())

    def with_dependants(self, rulebook: AnyRulebook, values: Mapping[str, Any]) -> dict[str, Any]:
        """Adds any rule that must follow these, or raises a Fault if they disagree with the others."""
        return dict(values)

    def with_ids(self, key: str, before: Any, after: Any) -> Any:
        """`after`, with the ids that its rows had before. An id has no cell."""
        return after

    def sheet_faults(self, rulebook: AnyRulebook, character: Character) -> list[Problem]:
        return []

    def renamed(self, key: str, before: Sequence[Any], after: Sequence[Any]) -> dict[str, str]:
        """The new name for each old one."""
        return renamed_rows(before, after)

    def names_of(self, row: Any) -> list[str]:
        """All that a cell or a sheet may name in this row."""
        return [row.name]

    def short_name(self, key: str, name: str) -> str:
        """Another way to type it, if there is one."""
        return ""


@cache
def particulars_of(game: Game) -> Particulars:
    """Found by the name of the game's folder."""
    particulars: Particulars = import_module(f"stocs_desktop.campaign.{game}.house_rules").PARTICULARS
    return particulars
