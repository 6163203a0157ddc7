"""Finding the table in pasted text: its separator, its headings, and the cells of each row."""

import csv
import io
import re
from collections.abc import Callable, Container, Sequence
from itertools import pairwise, zip_longest

from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.house.columns import Column
from stocs_desktop.campaign.house.layout import Fault, Layout
from stocs_desktop.campaign.house.notation import bare, quoted
from stocs_desktop.exchange.headings import Answers, Headings, Slots, fits
from stocs_desktop.exchange.spaced import nearest_cut, ways_to_cut, words_of
from stocs_desktop.exchange.spreadsheets import unguarded

TEXT_LIMIT = 1_000_000  # characters
LINE_LIMIT = 2500
COLUMN_LIMIT = 200
CELL_LIMIT = 20_000  # characters
SPACED_LIMIT = 10_000  # words
_GUESSED = 8  # the most columns that spaces alone can be trusted to part, without headings
_SAMPLE = 20  # the lines among which headings are looked for
_SEPARATORS = "\t;|,"

Record = dict[Column, str]
Grid = list[list[str]]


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
            grid += [cells] * any(map(bare, cells))
    except csv.Error:
        raise Refusal(f"A cell is over the limit of {CELL_LIMIT:,} characters. Is a closing quote missing?") from None
    margin = min((next(place for place, cell in enumerate(cells) if cell) for cells in grid), default=0)
    return [cells[margin:] for cells in grid]


class Splitter:
    """`notes` gathers whatever was assumed or passed over, for the preview."""

    def __init__(self, layout: Layout, answers: Answers, is_known: Callable[[Column, str], bool]) -> None:
        self._layout, self._answers, self._is_known = layout, answers, is_known
        self.headings = Headings(layout)
        self.notes: list[str] = []
        self.guess = ""  # the one note that can explain a fault

    def records(self, text: str) -> list[Record]:
        check_size(text)
        text = re.sub("[\ufeff\u200b\u00ad]", "", text)
        lines = [line for line in text.splitlines() if bare(line)]
        if len(lines) > LINE_LIMIT:
            raise Fault(self._layout, f"It can have at most {self._layout.rule.longest:,} rows.")
        if not lines:
            raise Refusal("There is no table in that.")
        if separator := self._separator(lines):
            return self._from_grid(_cells(text, separator))
        return self._from_spaces(lines)

    def _header(self, grid: Grid) -> tuple[int, int]:
        """How many columns the best line of headings names, and its place."""
        counts = [self.headings.count(cells[:COLUMN_LIMIT]) for cells in grid[:_SAMPLE]] or [0]
        return max(counts), counts.index(max(counts))

    def _separator(self, lines: list[str]) -> str:
        """Or nothing, if there are only spaces."""
        sample = lines[:_SAMPLE]
        present = [mark for mark in _SEPARATORS if any(mark in line for line in sample)]
        if self._layout.single and len(self._layout.columns) == 1:
            return "\t"
        counts = {mark: self._header(_cells("\n".join(sample), mark))[0] for mark in present}
        if any(counts.values()):
            return max(counts, key=counts.__getitem__)
        count, place = self._header([self.headings.in_words(line) for line in sample])
        if count > 1 and not any(mark in sample[place] for mark in present):
            return ""
        for mark in present:
            # In `Menial 1,000`, the comma is inside a figure.
            parting = [line for line in sample if mark in (re.sub(r"(?<=\s)\S?[0-9.,]+[0-9]", "", line))]
            if mark == "\t" or 2 * len(parting) >= len(sample):
                return mark
        return ""

    def _pass_over(self, lines: Sequence[str]) -> None:
        if lines:
            self.notes.append(f"Taken as a title, and left out: {quoted(' '.join(lines))}.")

    def _on_its_side(self, grid: Grid, across: int) -> Grid | None:
        """A table whose headings run down its first column, turned."""
        named = [
            place for place, cells in enumerate(grid[:COLUMN_LIMIT]) if self.headings.named(cells[0]) and cells[1:]
        ]
        if len({self.headings.named(grid[place][0]) for place in named}) <= max(1, across):
            return None
        self._pass_over([cell for cells in grid[: named[0]] for cell in cells])
        return [list(cells) for cells in zip_longest(*grid[named[0] :], fillvalue="")]

    def _blocks(self, header: list[str]) -> list[slice]:
        """A long table is often printed as several, side by side."""
        if len(header) > COLUMN_LIMIT:
            raise Refusal(f"A table can have at most {COLUMN_LIMIT} columns.")
        starts = [place for place, cell in enumerate(header) if bare(cell) == bare(header[0])]
        blocks = [slice(start, end) for start, end in pairwise([*starts, len(header)])]
        same = len({tuple(bare(cell) for cell in header[block] if cell) for block in blocks}) == 1
        return blocks if same else [slice(0, len(header))]

    def _from_grid(self, grid: Grid) -> list[Record]:
        count, place = self._header(grid)
        if turned := self._on_its_side(grid, count):
            grid, place = turned, 0
        elif not count:
            return self._without_headings(grid)
        self._pass_over([cell for cells in grid[:place] for cell in cells])
        header, rows = grid[place], [cells for cells in grid[place + 1 :] if cells != grid[place]]
        blocks = self._blocks(header)
        for number, cells in enumerate(rows):
            if len(cells) > len(header):
                cause = f"{quoted(cells[-1])} is under no heading. If a cell holds the separator, put it in quotes."
                raise Fault(self._layout, cause, number)
        used = [n for n, cell in enumerate(header[blocks[0]]) if cell or any(any(row[n : n + 1]) for row in rows)]
        slots = self.headings.slots([header[n] for n in used], self._answers, self.notes)
        parts = (cells[block] + [""] * len(header) for block in blocks for cells in rows)
        return [{slot: cells[n] for slot, n in zip(slots, used, strict=True)} for cells in parts if any(cells)]

    def _guess(self, suits: Callable[[Slots], int], widths: Container[int]) -> Slots:
        """The order of columns that suits most rows. The screen's own order wins a tie."""
        usual, others = ([s for s in orders if len(s) in widths] for orders in self.headings.guesses())
        expected = ", ".join(column.heading for column in self._layout.columns)
        if not usual:
            raise Fault(self._layout, f"No headings were recognised, and the columns do not match these: {expected}.")
        scores = {slots: suits(slots) for slots in (*usual, *others)}
        best = [slots for slots, score in scores.items() if score == max(scores.values())]
        orders = [", ".join(column.heading for column in slots) for slots in best]
        doubtful = best[0] not in usual and len(best) > 1
        choice = self._answers.settle("There are no headings. What are the columns?", orders) if doubtful else 0
        if len(best[choice]) > 1:
            self.notes.append(guess := f"With no headings, the columns are read as {orders[choice]}.")
            self.guess = guess
        return best[choice]

    def _is_title(self, text: str, suits: bool) -> bool:
        """A bad first row must not pass for one, so a title has no figure but a table's number or a die."""
        return not suits and not re.search("[0-9]", re.sub(r"(?i)\b(?:table|page) [0-9.]+|\b1?d(?:10|6)\b", "", text))

    def _without_headings(self, grid: Grid) -> list[Record]:
        def suits(slots: Slots, cells: list[str]) -> bool:
            return all(fits(slot, cell) for slot, cell in zip_longest(slots, cells, fillvalue=""))

        width = max(map(len, grid), default=0)
        slots = self._guess(lambda slots: sum(suits(slots, cells) for cells in grid[:_SAMPLE]), [width])
        start = 0
        while start < len(grid) - 1 and (
            len(grid[start]) == 1 < width or self._is_title(" ".join(grid[start]), suits(slots, grid[start]))
        ):
            start += 1
        self._pass_over([cell for cells in grid[:start] for cell in cells])
        return [dict(zip(slots, cells + [""] * width, strict=False)) for cells in grid[start:]]

    def _cut(self, line: str, shapes: Sequence[Slots]) -> tuple[str, ...]:
        for slots in shapes:
            if ways := ways_to_cut(line, slots, self._is_known):
                options = [" | ".join(way) for way in ways]
                return ways[self._answers.settle(f"How does {quoted(line)} divide?", options) if ways[1:] else 0]
        return nearest_cut(line, shapes[-1])

    def _from_spaces(self, lines: list[str]) -> list[Record]:
        if sum(len(line.split()) for line in lines) > SPACED_LIMIT:
            raise Refusal(f"Text with only spaces between cells can have at most {SPACED_LIMIT:,} words. Use CSV.")
        in_words = [self.headings.in_words(line) for line in lines[:_SAMPLE]]
        count, place = self._header(in_words)
        led = [[cells[0], *self._values(line, cells[0])] for line, cells in zip(lines, in_words, strict=False)]
        if len(lines) <= _SAMPLE and (turned := self._on_its_side(led, count)):
            return self._from_grid(turned)
        if stacked := self._stacked(lines):
            return self._from_grid(stacked)
        if not count:
            return self._spaces_without_headings(lines)
        self._pass_over(lines[:place])
        header = in_words[place]
        blocks = self._blocks(header)
        slots = self.headings.slots(header[blocks[0]], self._answers, self.notes)
        shapes = [slots * times for times in range(len(blocks), 0, -1)]
        rows = [list(self._cut(line, shapes)) for line in lines[place + 1 :] if bare(line) != bare(lines[place])]
        parts = (cells[block] for block in blocks for cells in rows)
        return [dict(zip(slots, cells + [""] * len(slots), strict=False)) for cells in parts if cells]

    def _values(self, line: str, heading: str) -> list[str]:
        rest = words_of(line)[len(heading.split()) :]
        return [" ".join(rest)] if self._layout.single and rest else rest

    def _stacked(self, lines: list[str]) -> Grid | None:
        """Some PDF viewers copy each cell as a line of its own."""
        named = [bool(self.headings.named(line)) for line in lines[: _SAMPLE + COLUMN_LIMIT]]
        first = next((place for place, pair in enumerate(pairwise(named[:_SAMPLE])) if all(pair)), None)
        if first is None:
            return None
        end = next((place for place in range(first, len(named)) if not named[place]), len(named))
        # A title such as `Hit location` can name a column too.
        first += self.headings.named(lines[first]) in map(self.headings.named, lines[first + 1 : end])
        width = end - first
        rows = [[line.strip() for line in lines[start : start + width]] for start in range(first, len(lines), width)]
        return [*([line] for line in lines[:first]), *rows] if width > 1 else None

    def _spaces_without_headings(self, lines: list[str]) -> list[Record]:
        def suits(slots: Slots, line: str) -> bool:
            return len(line.split()) <= 3 * _GUESSED and bool(ways_to_cut(line, slots, self._is_known))

        slots = self._guess(lambda slots: sum(suits(slots, line) for line in lines[:_SAMPLE]), range(_GUESSED + 1))
        start = 0
        while start < len(lines) - 1 and self._is_title(lines[start], suits(slots, lines[start])):
            start += 1
        self._pass_over(lines[:start])
        return [
            dict(zip(slots, (*self._cut(line, [slots]), *[""] * len(slots)), strict=False)) for line in lines[start:]
        ]
