"""Putting typed or pasted text into a row."""

import re

from stocs_desktop.campaign.house.columns import Cells, Column
from stocs_desktop.campaign.house.layout import Layout
from stocs_desktop.campaign.house.names import Speller
from stocs_desktop.rules.books import AnyRulebook


class Typist:
    def __init__(self, layout: Layout, rulebook: AnyRulebook) -> None:
        self._columns = layout.columns
        self._places = {column.field: place for place, column in enumerate(layout.columns)}
        self.spellers = {column.field: Speller(rulebook, column) for column in layout.columns if column.refers}

    def put(self, cells: Cells, column: Column, text: str, decimal_mark: str = "") -> Cells:
        """The row with that cell read from the text. An S after a vehicle's AV marks its armour as special."""
        row = list(cells)
        if (
            column.field == "av"
            and "special" in self._places
            and (match := re.fullmatch(r"(.*[0-9]) ?[Ss]", text.strip()))
        ):
            text, row[self._places["special"]] = match[1], True
        cell = column.read(text, decimal_mark)
        row[self._places[column.field]] = self.spellers[column.field](cell) if column.refers else cell
        return tuple(row)
