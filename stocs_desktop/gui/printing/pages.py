"""Stacking strips onto pages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter

from stocs_desktop.gui.printing.marks import NOTE, UNITS_PER_INCH
from stocs_desktop.gui.printing.strips import GUTTER, PENCIL, Cell, Strip, heading, pencil_line, row

Paper = QPageSize.PageSizeId

MARGIN = 42  # 11 mm, which home printers reach
_SECTION_GAP = 10
_LONGEST_RUN = 200  # of strips that are kept together


class Column(NamedTuple):
    """With a title, it has a heading, which is repeated on each page that it runs on to."""

    width: float
    strips: Sequence[Strip]
    title: str = ""
    aside: str = ""


class Band(NamedTuple):
    """Columns that start level with each other."""

    columns: Sequence[Column]
    gap: float = _SECTION_GAP


class _Position(NamedTuple):
    page: int
    y: float


class Placed(NamedTuple):
    x: float
    y: float
    strip: Strip


class Page(NamedTuple):
    paper: Paper
    placed: list[Placed]

    def paint(self, painter: QPainter, target: QRectF) -> None:
        size = paper_size(self.paper)
        scale = min(target.width() / size.width(), target.height() / size.height())
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        for x, y, strip in self.placed:
            painter.save()
            painter.translate(target.topLeft())
            painter.scale(scale, scale)
            painter.translate(MARGIN + x, MARGIN + y)
            for mark in strip.marks:
                mark.paint(painter)
            painter.restore()


def paper_size(paper: Paper) -> QSizeF:
    return QPageSize(paper).size(QPageSize.Unit.Point) * (UNITS_PER_INCH / 72)


def page_width(paper: Paper) -> float:
    return paper_size(paper).width() - 2 * MARGIN


def third(width: float) -> float:
    return (width - 2 * GUTTER) / 3


def _runs(strips: Sequence[Strip]) -> Iterator[list[Strip]]:
    run: list[Strip] = []
    for strip in strips:
        run.append(strip)
        if not strip.leads or sum(held.height for held in run) > _LONGEST_RUN:
            yield run
            run = []
    if run:
        yield run


def _stack(bands: Sequence[Band], height: float, spare: int) -> tuple[list[list[Placed]], float]:
    """The pages, and how far down the last is used."""
    pages: list[list[Placed]] = [[]]
    end = _Position(0, 0.0)
    for band in bands:
        start = _Position(end.page, end.y + band.gap) if end.y else end
        x = 0.0
        for column in band.columns:
            page, y = start
            head = [heading(column.width, column.title, column.aside)] if column.title else []
            kept = [strip for strip in column.strips if strip.spare <= spare]
            for place, run in enumerate(_runs(head + kept)):
                if y and y + sum(strip.height for strip in run) > height:
                    page += 1
                    y = 0
                    if page == len(pages):
                        pages.append([])
                    if place and head:
                        run.insert(0, heading(column.width, column.title, "continued"))
                for strip in run:
                    pages[page].append(Placed(x, y, strip))
                    y += strip.height
            end = max(end, _Position(page, y))
            x += column.width + GUTTER
    return pages, end.y


def paginate(bands: Sequence[Band], paper: Paper, footer: str, *, ruled: bool = False) -> list[Page]:
    """As few pages as will do, with as much pencil room as they hold. `ruled` lines what is left of the last."""
    width = page_width(paper)

    def foot(text: str) -> Strip:
        return row(width, Cell(footer, NOTE), Cell(text, NOTE, 80, right=True), rule=False, height=12)

    foot_top = paper_size(paper).height() - 2 * MARGIN - foot("").height
    height = foot_top - 6
    pages, used = _stack(bands, height, spare=0)
    most = max(strip.spare for band in bands for column in band.columns for strip in column.strips)
    for spare in range(1, most + 1):
        roomier, roomier_used = _stack(bands, height, spare)
        if len(roomier) > len(pages):
            break
        pages = roomier
        used = roomier_used
    if ruled:
        for line in range(int((height - used) // PENCIL)):
            pages[-1].append(Placed(0, used + line * PENCIL, pencil_line(width)))
    for number, placed in enumerate(pages, 1):
        placed.append(Placed(0, foot_top, foot(f"Page {number} of {len(pages)}" if len(pages) > 1 else "")))
    return [Page(paper, placed) for placed in pages]
