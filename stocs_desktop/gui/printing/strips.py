"""The pieces that pages are stacked from: rows, headings and tiles."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from stocs_desktop.gui.printing.marks import (
    BLACK,
    FIGURE,
    GREY,
    HEADING,
    LABEL,
    NOTE,
    PLAIN,
    STRONG,
    Box,
    Mark,
    Rule,
    Style,
    Words,
    text_width,
    wrapped,
)

ROW = 18  # a line of print
PENCIL = 21  # a line of handwriting
TILE = 54
GUTTER = 20
_CELL_GAP = 8
_TILE_GAP = 6


class Strip(NamedTuple):
    """A slice of a column that no page break may cut.

    A leading strip stays with the next. A spare one is pencil room, given up (highest first) to save a page.
    """

    height: float
    marks: tuple[Mark, ...] = ()
    leads: bool = False
    spare: int = 0

    def with_marks(self, *marks: Mark) -> "Strip":
        return self._replace(marks=(*self.marks, *marks))

    def leading(self) -> "Strip":
        return self._replace(leads=True)


class Cell(NamedTuple):
    """With no width, it takes what the others leave."""

    text: str
    style: Style = PLAIN
    width: float = 0
    right: bool = False


class Tile(NamedTuple):
    label: str
    figure: str = ""
    note: str = ""
    bold: bool = False


def row(width: float, *cells: Cell, rule: bool = True, height: float = ROW) -> Strip:
    """Cells side by side on one baseline. The row grows to hold any that wrap."""
    rest = width - sum(cell.width for cell in cells) - _CELL_GAP * (len(cells) - 1)
    baseline = height / 2 + 0.36 * max(cell.style.size for cell in cells)
    marks: list[Mark] = []
    x = 0.0
    extra = 0.0
    for cell in cells:
        room = cell.width or rest
        for place, line in enumerate(wrapped(cell.text, cell.style, room)):
            drop = place * cell.style.leading
            extra = max(extra, drop)
            if line:
                indent = room - text_width(line, cell.style) if cell.right else 0
                marks.append(Words(x + indent, baseline + drop, line, cell.style))
        x += room + _CELL_GAP
    if rule:
        marks.append(Rule(0, height + extra, width))
    return Strip(height + extra, tuple(marks))


def snug(text: str, style: Style, limit: float) -> Cell:
    """A cell at the right that is no wider than its text."""
    return Cell(text, style, min(limit, text_width(text, style) + 1), right=True)


def pair(width: float, name: str, value: str = "", style: Style = PLAIN) -> Strip:
    return row(width, Cell(name, style), snug(value, STRONG, width * 0.6), height=ROW if value else PENCIL)


def heading(width: float, title: str, aside: str = "") -> Strip:
    room = width - text_width(title, HEADING) - 2 * _CELL_GAP
    strip = row(width, Cell(title, HEADING), snug(aside, NOTE, room), rule=False, height=20)
    return strip.with_marks(Rule(0, strip.height, width, BLACK)).leading()


def paragraphs(width: float, text: str, style: Style = PLAIN) -> list[Strip]:
    """A strip for each line, so that any length of text can run over pages."""
    if not text.strip():
        return []
    lines = wrapped(text.strip(), style, width)
    return [Strip(3, leads=True), *(Strip(style.leading + 1, (Words(0, style.size, line, style),)) for line in lines)]


def pencil_line(width: float) -> Strip:
    return Strip(PENCIL, (Rule(0, PENCIL, width),))


def pencil_lines(width: float, count: int) -> list[Strip]:
    return [pencil_line(width)] * count


def spares(strip: Strip, count: int) -> list[Strip]:
    return [strip._replace(spare=place + 1) for place in range(count)]


def tiles(width: float, items: Sequence[Tile], top: float = 0) -> Strip:
    """Outlines only, to save ink. A long figure is set smaller, and then wraps."""
    each = (width + _TILE_GAP) / len(items) - _TILE_GAP
    room = each - 14
    height = float(TILE)
    marks: list[Mark] = []
    for place, tile in enumerate(items):
        x = place * (each + _TILE_GAP) + 7
        style = next((s for s in (FIGURE, HEADING) if text_width(tile.figure, s) <= room), STRONG)
        marks.append(Words(x, top + 14, tile.label, LABEL))
        y = top + 37
        for line in wrapped(tile.figure, style, room):
            marks.append(Words(x, y, line, style))
            y += 12
        if tile.note:
            for line in wrapped(tile.note, NOTE, room):
                marks.append(Words(x, y + 1, line, NOTE))
                y += 11
        height = max(height, y - top - 3)
    for place, tile in enumerate(items):
        marks.append(Box(QRectF(place * (each + _TILE_GAP), top, each, height), BLACK if tile.bold else GREY))
    return Strip(top + height, tuple(marks))


class Table(NamedTuple):
    """Each column is described by a cell that holds its title."""

    width: float
    columns: tuple[Cell, ...]

    def titles(self) -> Strip:
        return row(self.width, *(column._replace(style=LABEL) for column in self.columns), height=16).leading()

    def row(self, *texts: str) -> Strip:
        return row(self.width, *(c._replace(text=text) for c, text in zip(self.columns, texts, strict=True)))
