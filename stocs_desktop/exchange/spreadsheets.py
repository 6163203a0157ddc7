"""A rule as CSV, whose numbers a spreadsheet can sort and sum."""

import csv
import io
import re
from typing import Any

from stocs_desktop.campaign.house_rules.columns import Column
from stocs_desktop.campaign.house_rules.layout import Layout
from stocs_desktop.campaign.house_rules.notation import Number, Throw
from stocs_desktop.campaign.house_rules.numbers import plain_figure

_FORMULA = re.compile(r"[-+=@＝＋－＠]")
# Before a word, as in 'tis, an apostrophe is part of the text.
_GUARDED = re.compile(r"'(?:[-−+=@＝＋－＠'].*|[\W0-9]+)")
_WRITTEN_IN_WORDS = ("span", "d6")
_WITHOUT_UNIT = ("plain", "modifier", "factor", "divisor", *_WRITTEN_IN_WORDS)


def _guarded(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the text as a formula."""
    if _FORMULA.match(text) or _GUARDED.fullmatch(text):
        return f"'{text}"
    return text


def unguarded(text: str) -> str:
    return text[1:] if _GUARDED.fullmatch(text) else text


def _heading(column: Column) -> str:
    """A unit goes in the heading, so that the cells are bare numbers."""
    if not isinstance(column.notation, Number) or column.notation.unit in _WITHOUT_UNIT:
        return column.heading
    unit = column.notation.currency if column.notation.unit == "money" else column.notation.unit
    return f"{column.heading} ({unit})"


def exported_headings(layout: Layout) -> list[str]:
    headings = [_heading(column) for column in layout.columns]
    if layout.rule.label:
        headings.insert(0, layout.rule.label)
    if layout.has_origins:
        headings.append("Origin")
    return headings


def _cell(column: Column, cell: Any, decimal_mark: str) -> str:
    notation = column.notation
    if cell is not None and isinstance(notation, Number) and notation.unit not in _WRITTEN_IN_WORDS:
        return plain_figure(cell).replace(".", decimal_mark)
    if cell is not None and isinstance(notation, Throw) and not cell.count:
        return plain_figure(cell.bonus)
    return _guarded(column.write(cell))


def table_text(layout: Layout, value: Any, separator: str, decimal_mark: str = ".") -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(exported_headings(layout))
    origins = layout.origins(value)
    for place, cells in enumerate(layout.rows(value)):
        line = [_cell(column, cell, decimal_mark) for column, cell in zip(layout.columns, cells, strict=True)]
        if layout.rule.label:
            line.insert(0, _guarded(layout.label(place)))
        if origins:
            line.append(origins[place])
        writer.writerow(line)
    return text.getvalue()


def dump_table(layout: Layout, value: Any, separator: str = ",") -> bytes:
    """Semicolons go with decimal commas. Without the byte order mark, Excel reads UTF-8 as the system's code page."""
    decimal_mark = "," if separator == ";" else "."
    return table_text(layout, value, separator, decimal_mark).encode("utf-8-sig")
