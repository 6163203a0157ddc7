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


def _height(run: Run) -> float:
    return sum(strip.height for strip in run)


def _width_needed(title: str, texts: Sequence[str]) -> float:
    """Of a column whose title can wrap between words."""
    widths = [text_width(word, LABEL) for word in title.split()]
    widths += [text_width(text, PLAIN) for text in texts]
    return 1 + max(widths)


def _table(width: float, layout: Layout, value: Any) -> list[Strip] | None:
    """The headings, then the rows. None if it is too wide."""
    grid = layout.grid(value)
    right_aligned = [column.notation.figures for column in layout.columns]
    if layout.rule.label:
        right_aligned.insert(0, False)
    widths = [_width_needed(title, texts) for title, *texts in zip(*grid, strict=True)]
    spare = width - sum(widths) - _GAP * len(widths)
    if layout.has_origins:
        spare -= _TAG
    if spare < 0:
        return None
    widths = [each + min(60, spare / len(widths)) for each in widths]

    def cells(texts: list[str], style: Style) -> list[Cell]:
        return [Cell(text, style, room, right) for text, room, right in zip(texts, widths, right_aligned, strict=True)]

    origins = layout.origins(value)
    strips = [row(width, *cells(grid[0], LABEL), height=13)]
    for place, texts in enumerate(grid[1:]):
        line = cells(texts, PLAIN)
        if origins:
            line.append(Cell(origins[place], NOTE, right=True))
        strips.append(row(width, *line, height=_LINE))
    return strips


def _rows_as_paragraphs(width: float, layout: Layout, value: Any) -> list[Run]:
    """A row's name stays with its first three lines."""
    runs = []
    for place, cells in enumerate(layout.rows(value)):
        lines = paragraphs(width, layout.phrase(cells, layout.key_places), NOTE)[1:]
        opening = lines[:3]
        if name := layout.row_name(place, cells):
            origin = value[place].origin if layout.has_origins else None
            opening.insert(0, _line(width, origin, Cell(name, PLAIN), rule=False))
        runs.append(opening)
        runs += [[line] for line in lines[3:]]
    return runs


def _runs(width: float, view: View, layout: Layout, *, explained: bool) -> Iterator[Run]:
    value = getattr(view.records.rulebook(), layout.key)
    origin = view.get(RuleEntry, layout.key).origin
    about = paragraphs(width, layout.rule.about if explained else "", NOTE)
    if layout.single and len(layout.columns) == 1:
        figure = snug(layout.summary(value), STRONG, width / 2)
        whole = [_line(width, origin, Cell(layout.title), figure), *about]
        if explained:
            whole.append(Strip(4))
        yield whole
        return
    head = [Strip(4), _line(width, origin, Cell(layout.title, STRONG), rule=False), *about]
    if table := _table(width, layout, value):
        head.append(table[0])
        body = [[strip] for strip in table[1:]]
    else:
        body = _rows_as_paragraphs(width, layout, value)
    kept_with_head = len(body) if len(body) <= _KEPT_WHOLE else 2
    for run in body[:kept_with_head]:
        head += run
    yield head
    yield from body[kept_with_head:]
    yield [Strip(4)]


def _chapter_runs(width: float, view: View, rules: Sequence[Layout], *, explained: bool) -> Iterator[Run]:
    """A chapter's heading stays with the start of its first rule."""
    for chapter, members in groupby(rules, lambda layout: layout.chapter):
        runs: list[Run] = []
        for layout in members:
            runs += _runs(width, view, layout, explained=explained)
        yield [heading(width, chapter), *runs[0]]
        yield from runs[1:]


def _fill_columns(runs: Iterator[Run], *, height: float, masthead_height: float) -> list[Run]:
    columns: list[Run] = [[]]
    for run in runs:
        on_first_page = len(columns) <= 2
        room = height - masthead_height if on_first_page else height
        room -= _height(columns[-1])
        if columns[-1] and _height(run) > room:
            columns[-1].append(Strip(max(0, room)))  # so that the next pair starts a page
            columns.append([])
        columns[-1] += [strip._replace(leads=False) for strip in run]
    return columns


def rule_pages(view: View, title: str, rules: Sequence[Layout], paper: Paper, *, explained: bool) -> list[Page]:
    full = page_width(paper)
    width = (full - GUTTER) / 2
    height = paper_size(paper).height() - 2 * MARGIN - _FOOT
    masthead = row(full, Cell(title, TITLE), snug(view.campaign.name, PLAIN, full / 3), rule=False, height=32)
    runs = _chapter_runs(width, view, rules, explained=explained)
    columns = _fill_columns(runs, height=height, masthead_height=masthead.height)
    bands = [Band([Column(full, [masthead])])]
    for start in range(0, len(columns), 2):
        pair = [Column(width, strips) for strips in columns[start : start + 2]]
        bands.append(Band(pair, gap=0))
    return paginate(bands, paper, _LEGEND)
