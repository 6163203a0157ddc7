"""Rules on paper, in two columns, with the origin of each value."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from stocs_desktop.campaign.house_rules.layout import Layout
from stocs_desktop.campaign.model.entities import RuleEntry
from stocs_desktop.campaign.model.view import View
from stocs_desktop.gui.printing.marks import LABEL, NOTE, PLAIN, STRONG, TITLE, Style, text_width
from stocs_desktop.gui.printing.pages import MARGIN, Band, Column, Page, Paper, page_width, paginate, paper_size
from stocs_desktop.gui.printing.strips import GUTTER, Cell, Strip, heading, paragraphs, row, snug
from stocs_desktop.rules.common.values import Origin

_LINE = 14.5
_FOOT = 20
_TAG = 40
_GAP = 8
_KEPT_WHOLE = 12  # rows
_LEGEND = "Supplied: the app’s own default, not the book’s. Derived: from the book’s examples. House: this campaign’s."

Run = list[Strip]  # strips that share a column


def _line(width: float, origin: Origin | None, *cells: Cell, rule: bool = True) -> Strip:
    return row(width, *cells, Cell(origin or "", NOTE, _TAG, right=True), rule=rule, height=_LINE)


def _table(width: float, layout: Layout, value: Any) -> list[Strip] | None:
    """The headings, then the rows. None if it is too wide."""
    grid = layout.grid(value)
    right = [False] * bool(layout.rule.label) + [column.notation.figures for column in layout.columns]
    widths = [
        1 + max([*(text_width(word, LABEL) for word in title.split()), *(text_width(text, PLAIN) for text in texts)])
        for title, *texts in zip(*grid, strict=True)
    ]
    spare = width - sum(widths) - _GAP * len(widths) - _TAG * layout.has_origins
    if spare < 0:
        return None
    widths = [each + min(60, spare / len(widths)) for each in widths]

    def cells(texts: list[str], style: Style) -> list[Cell]:
        return [Cell(text, style, room, side) for text, room, side in zip(texts, widths, right, strict=True)]

    tags = layout.origins(value) or [""] * len(grid[1:])  # type: ignore[list-item]
    return [
        row(width, *cells(grid[0], LABEL), height=13),
        *(
            row(width, *cells(texts, PLAIN), *[Cell(tag, NOTE, right=True)] * bool(tag), height=_LINE)
            for texts, tag in zip(grid[1:], tags, strict=True)
        ),
    ]


def _runs(width: float, view: View, layout: Layout, *, explained: bool) -> Iterator[Run]:
    value = getattr(view.records.rulebook(), layout.key)
    origin = view.get(RuleEntry, layout.key).origin
    about = paragraphs(width, layout.rule.about * explained, NOTE)
    if layout.single and len(layout.columns) == 1:
        figure = snug(layout.summary(value), STRONG, width / 2)
        yield [_line(width, origin, Cell(layout.title), figure), *about, *[Strip(4)] * explained]
        return
    head = [Strip(4), _line(width, origin, Cell(layout.title, STRONG), rule=False), *about]
    if table := _table(width, layout, value):
        head = [*head, table[0]]
        body = [[strip] for strip in table[1:]]
    else:  # a paragraph to each row
        body = []
        for place, cells in enumerate(layout.rows(value)):
            name = Cell(layout.row_name(place, cells), PLAIN)
            first = [_line(width, value[place].origin if layout.has_origins else None, name, rule=False)] * bool(
                name.text
            )
            lines = paragraphs(width, layout.phrase(cells, layout.key_places), NOTE)[1:]
            body += [[*first, *lines[:3]], *([line] for line in lines[3:])]
    kept = len(body) if len(body) <= _KEPT_WHOLE else 2
    yield [*head, *(strip for run in body[:kept] for strip in run)]
    yield from body[kept:]
    yield [Strip(4)]


def rule_pages(view: View, title: str, rules: Sequence[Layout], paper: Paper, *, explained: bool) -> list[Page]:
    full = page_width(paper)
    width = (full - GUTTER) / 2
    height = paper_size(paper).height() - 2 * MARGIN - _FOOT
    masthead = row(full, Cell(title, TITLE), snug(view.campaign.name, PLAIN, full / 3), rule=False, height=32)
    columns: list[Run] = [[]]

    def room() -> float:
        return height - masthead.height * (len(columns) <= 2) - sum(strip.height for strip in columns[-1])

    for chapter, members in groupby(rules, lambda layout: layout.chapter):
        first, *rest = (run for layout in members for run in _runs(width, view, layout, explained=explained))
        for run in ([heading(width, chapter), *first], *rest):
            if columns[-1] and sum(strip.height for strip in run) > room():
                columns[-1].append(Strip(max(0, room())))  # so that the next pair starts a page
                columns.append([])
            columns[-1] += [strip._replace(leads=False) for strip in run]
    pairs = (columns[start : start + 2] for start in range(0, len(columns), 2))
    bands = [Band([Column(full, [masthead])]), *(Band([Column(width, c) for c in pair], 0) for pair in pairs)]
    return paginate(bands, paper, _LEGEND)
