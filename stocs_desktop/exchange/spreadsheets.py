"""A rule as CSV that a spreadsheet leaves as it is."""

import csv
import io
import re
from typing import Any

from stocs_desktop.campaign.house.layout import Layout
from stocs_desktop.campaign.house.notation import Number

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would take for a formula, a number, a date, a time or a truth value.
_CONVERTED = re.compile(rf"[-−+=@'＝＋－＠].*|true|false|(?=.*[0-9])(?:[\W0-9]|e|[ap]m?\b|{_MONTH})++", re.IGNORECASE)
_HARMLESS = re.compile(r"0|[1-9][0-9]{0,8}|×.*")


def _needs_guard(text: str) -> bool:
    return bool(_CONVERTED.fullmatch(text)) and not _HARMLESS.fullmatch(text)


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(text[1:]) else text


def table_text(layout: Layout, value: Any, separator: str) -> str:
    """A leading apostrophe keeps a cell as text. Plain whole numbers stay numbers, to be sorted and summed."""
    grid = layout.grid(value)
    first = len(grid[0]) - len(layout.columns)
    for place, column in enumerate(layout.columns, first):
        if isinstance(column.notation, Number):
            for line in grid[1:]:
                line[place] = line[place].replace("\u202f", "")
    if layout.has_origins:
        grid = [[*line, origin] for line, origin in zip(grid, ("Origin", *layout.origins(value)), strict=True)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(["'" * _needs_guard(cell) + cell for cell in line] for line in grid)
    return text.getvalue()


def dump_table(layout: Layout, value: Any, separator: str = ",") -> bytes:
    """Without the byte order mark, Excel reads UTF-8 as the system's code page."""
    return table_text(layout, value, separator).encode("utf-8-sig")
