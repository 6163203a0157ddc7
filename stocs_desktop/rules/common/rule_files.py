"""How the files under resources/rulebook describe a rule."""

from functools import cache
from typing import Any

import msgspec

from stocs_desktop.bundle import RESOURCES
from stocs_desktop.rules.common.values import Origin, Value


class Style(Value, forbid_unknown_fields=True):
    """How a value or a column is shown, and what it may hold within its type's own bounds."""

    heading: str = ""
    also: tuple[str, ...] = ()  # other headings that it goes by in a pasted table
    unit: str = ""  # plain, modifier, factor, divisor, span, money, or a word to follow the figure
    currency: str = "$"  # of money
    least: int | None = None  # of dice, the lowest total
    most: int | None = None
    refers: str = ""  # the rule whose rows it names
    hidden: bool = False  # no rule reads it


class Rule(Value, forbid_unknown_fields=True):
    """One entry of a default rulebook, as its file describes it. The file's name gives the chapter."""

    title: str
    about: str
    origin: Origin
    value: Any
    chapter: str = ""
    style: Style = Style()  # of every cell that `columns` does not describe
    columns: dict[str, Style] = msgspec.field(default_factory=dict)  # by field, or by place in a tuple
    label: str = ""  # the heading over rows that are known by their place
    labels: tuple[str, ...] = ()  # their names, unless they are just numbered
    die: int = 0  # the sides of the die that picks a row
    key: tuple[str, ...] = ()  # the fields that tell rows apart, unless a name does
    rising: bool = False  # the rules look rows up in the order of that key
    fewest: int = 1  # rows
    longest: int = 2000
    in_play: bool = False  # printed on the referee's screen


@cache
def field_styles() -> dict[str, Style]:
    """For a field of this name in any table."""
    return msgspec.toml.decode((RESOURCES / "rulebook" / "columns.toml").read_bytes(), type=dict[str, Style])
