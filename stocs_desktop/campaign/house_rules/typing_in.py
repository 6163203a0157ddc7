"""Putting typed or pasted text into a row."""

import re
from typing import NamedTuple

from stocs_desktop.campaign.house_rules.columns import Cells, Column
from stocs_desktop.campaign.house_rules.layout import Layout
from stocs_desktop.campaign.house_rules.names import Speller
from stocs_desktop.rules.games import AnyRulebook


class Typed(NamedTuple):
    """The text for one column, and the field and text of any second."""

    text: str
    other_field: str | None = None
    other_text: str = ""


def split_typed(column: Column, text: str) -> Typed:
    """Books write two cells as one in `40S` and `3D+2`."""
    if column.field == "av" and (match := re.fullmatch(r"(.*[0-9]) ?[Ss]", text.strip())):
        return Typed(match[1], other_field="special", other_text="yes")
    if column.field == "dice" and (match := re.fullmatch(r"([0-9]{1,3} ?[dD]6?) ?([-−–+].+)", text.strip())):
        return Typed(match[1], other_field="bonus", other_text=match[2])
    return Typed(text)


class Typist:
    def __init__(self, layout: Layout, rulebook: AnyRulebook) -> None:
        self._columns = layout.columns
        self._places = {column.field: place for place, column in enumerate(layout.columns)}
        self.spellers = {column.field: Speller(rulebook, column) for column in layout.columns if column.refers}

    def put(self, cells: Cells, column: Column, text: str, decimal_mark: str = "") -> Cells:
        """The row with that cell read from the text."""
        row = list(cells)
        typed = split_typed(column, text)
        if typed.other_field in self._places:
            text = typed.text
            other = self._places[typed.other_field]
            row[other] = self._columns[other].read(typed.other_text)
        cell = column.read(text, decimal_mark)
        if column.refers:
            cell = self.spellers[column.field](cell)
        row[self._places[column.field]] = cell
        return tuple(row)
