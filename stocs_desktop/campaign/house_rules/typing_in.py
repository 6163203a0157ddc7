"""Putting typed or pasted text into a row."""

import re

from stocs_desktop.campaign.house_rules.columns import Cells, Column
from stocs_desktop.campaign.house_rules.layout import Layout
from stocs_desktop.campaign.house_rules.names import Speller
from stocs_desktop.rules.games import AnyRulebook


def own_part(column: Column, text: str) -> tuple[str, str | None, str]:
    """The text for this column; and the field and text of a second, since books write `40S` and `3D+2` as one."""
    if column.field == "av" and (match := re.fullmatch(r"(.*[0-9]) ?[Ss]", text.strip())):
        return match[1], "special", "yes"
    if column.field == "dice" and (match := re.fullmatch(r"([0-9]{1,3} ?[dD]6?) ?([-−–+].+)", text.strip())):
        return match[1], "bonus", match[2]
    return text, None, ""


class Typist:
    def __init__(self, layout: Layout, rulebook: AnyRulebook) -> None:
        self._columns = layout.columns
        self._places = {column.field: place for place, column in enumerate(layout.columns)}
        self.spellers = {column.field: Speller(rulebook, column) for column in layout.columns if column.refers}

    def put(self, cells: Cells, column: Column, text: str, decimal_mark: str = "") -> Cells:
        """The row with that cell read from the text."""
        row = list(cells)
        own, other, rest = own_part(column, text)
        if other and other in self._places:
            text = own
            row[self._places[other]] = self._columns[self._places[other]].read(rest)
        cell = column.read(text, decimal_mark)
        row[self._places[column.field]] = self.spellers[column.field](cell) if column.refers else cell
        return tuple(row)
