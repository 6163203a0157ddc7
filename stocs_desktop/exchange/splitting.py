"""Finding the table in pasted text, whatever parts its cells."""

import csv
import io
import re
from collections.abc import Callable

from stocs_desktop.campaign.house_rules.columns import Column
from stocs_desktop.campaign.house_rules.layout import Fault
from stocs_desktop.campaign.house_rules.notation import bare
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.exchange.grids import SAMPLE, Grid, GridReader, Record
from stocs_desktop.exchange.spaced import (
    aligned_cells,
    is_aligned,
)
from stocs_desktop.exchange.spaced_tables import SpacedReader
from stocs_desktop.exchange.spreadsheets import unguarded

TEXT_LIMIT = 1_000_000  # characters
LINE_LIMIT = 2500
CELL_LIMIT = 20_000  # characters
_SEPARATORS = "\t;|,"


def check_size(text: str) -> None:
    if len(text) > TEXT_LIMIT:
        raise Refusal(f"A table can have at most {TEXT_LIMIT:,} characters.")
    if any(len(line) > CELL_LIMIT for line in text.splitlines()):
        raise Refusal(f"A line of a table can have at most {CELL_LIMIT:,} characters.")


def _cells(text: str, separator: str) -> Grid:
    """Without blank rows, or blank cells at a row's end."""
    grid = []
    try:
        for line in csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != "\t"):
            cells = [unguarded(" ".join(cell.split())) for cell in line]
            while cells and not cells[-1]:
                cells.pop()
            if any(len(cell) > CELL_LIMIT for cell in cells):
                raise csv.Error
            if any(map(bare, cells)):
                grid.append(cells)
    except csv.Error:
        raise Refusal(f"A cell is over the limit of {CELL_LIMIT:,} characters. Is a closing quote missing?") from None
    margin = min((next(place for place, cell in enumerate(cells) if cell) for cells in grid), default=0)
    return [cells[margin:] for cells in grid]


def _separator(lines: list[str], grids: GridReader) -> str:
    """Or nothing, if there are only spaces."""
    if grids.layout.single and len(grids.layout.columns) == 1:
        return "\t"
    sample = lines[:SAMPLE]
    present = [mark for mark in _SEPARATORS if any(mark in line for line in sample)]
    counts = {mark: grids.best_header(_cells("\n".join(sample), mark))[0] for mark in present}
    if any(counts.values()):
        return max(counts, key=lambda mark: counts[mark])
    count, place = grids.best_header([grids.headings.in_words(line) for line in sample])
    if count > 1 and not any(mark in sample[place] for mark in present):
        return ""
    for mark in present:
        # In `Menial 1,000`, the comma is inside a figure.
        parted = [line for line in sample if mark in re.sub(r"(?<=\s)\S?[0-9.,]+[0-9]", "", line)]
        if mark == "\t" or 2 * len(parted) >= len(sample):
            return mark
    return ""


def records_in(text: str, grids: GridReader, is_known: Callable[[Column, str], bool]) -> list[Record]:
    check_size(text)
    text = re.sub("[\ufeff\u200b\u00ad]", "", text)
    lines = [line for line in text.splitlines() if bare(line)]
    if len(lines) > LINE_LIMIT:
        raise Fault(grids.layout, f"It can have at most {grids.layout.rule.longest:,} rows.")
    if not lines:
        raise Refusal("There is no table in that.")
    if separator := _separator(lines, grids):
        return grids.records(_cells(text, separator))
    if is_aligned(lines):
        return grids.records([aligned_cells(line) for line in lines])
    return SpacedReader(grids, is_known).records(lines)
