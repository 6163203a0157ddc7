"""Finding the table in pasted text: its separator, its headings, and the cells of each row."""

import csv
import io
import re
from collections.abc import Callable, Container, Sequence
from itertools import pairwise, zip_longest

from stocs_desktop.campaign.house_rules.columns import Column
from stocs_desktop.campaign.house_rules.layout import Fault, Layout
from stocs_desktop.campaign.house_rules.notation import bare, quoted
from stocs_desktop.campaign.house_rules.units import is_unit
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.wording import counted
from stocs_desktop.exchange.headings import IGNORED, LEAVE_OUT, ORIGIN, Answers, Headings, PastedColumn, Slots, fits
from stocs_desktop.exchange.matching import Matcher
from stocs_desktop.exchange.published import is_footnote, split_heading
from stocs_desktop.exchange.spaced import (
    aligned_cells,
    is_aligned,
    name_and_figures,
    nearest_cut,
    ways_to_cut,
    words_of,
)
from stocs_desktop.exchange.spreadsheets import exported_headings, unguarded

TEXT_LIMIT = 1_000_000  # characters
LINE_LIMIT = 2500
COLUMN_LIMIT = 200
CELL_LIMIT = 20_000  # characters
SPACED_LIMIT = 10_000  # words
_GUESSED = 8  # the most columns that spaces alone can be trusted to part, without headings
_SAMPLE = 20  # the lines among which headings are looked for
_NAMED = 6  # the most lines that one note names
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


def _padded(rows: Grid, width: int) -> Grid:
    return [cells + [""] * (width - len(cells)) for cells in rows]


def _has_figures(cells: Sequence[str]) -> bool:
    return any(re.search("[0-9]", cell) for cell in cells)


def _is_section(cells: Sequence[str], width: int) -> bool:
    """A line such as `Pistols`, alone in its row or merged across it. In a narrow table, it must look like one."""
    filled = [cell for cell in cells if cell]
    if len(set(filled)) != 1 or width < 2:
        return False
    text = filled[0]
    if width == 2:
        return len(filled) == 1 and (text.isupper() or text.endswith((":", "**"))) and not _has_figures(filled)
    return bool(re.search(r"[^\W\d]{2}", text)) and len(filled) in (1, width)


def _is_row_of_units(cells: Sequence[str]) -> bool:
    return not cells[0] and all(is_unit(cell.strip("()[]")) for cell in cells if cell)


class Splitter:
    """`notes` gathers whatever was assumed or passed over, for the preview."""

    def __init__(self, layout: Layout, answers: Answers, is_known: Callable[[Column, str], bool]) -> None:
        self._layout = layout
        self._answers = answers
        self._is_known = is_known
        self.headings = Headings(layout)
        self.notes: list[str] = []
        self.guess = ""  # the one note that can explain a fault
        self.pasted_headings: dict[Column, str] = {}
        self.is_export = False  # then each cell is exactly what the rule held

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
        if is_aligned(lines):
            return self._from_grid([aligned_cells(line) for line in lines])
        return self._from_spaces(lines)

    def _slots(self, header: Sequence[str], rows: Grid, guess: Slots = ()) -> Slots:
        if len(self._answers.chosen) == len(header):
            return tuple(self.headings.choices.get(choice, IGNORED) for choice in self._answers.chosen)
        return guess or Matcher(self.headings, header, rows[:_SAMPLE]).slots()

    def _as_records(self, header: Sequence[str], rows: Grid, guess: Slots = ()) -> list[Record]:
        """Each cell under the column that was chosen for it, or else guessed."""
        if len(header) > COLUMN_LIMIT:
            raise Refusal(f"A table can have at most {COLUMN_LIMIT} columns.")
        rows = _padded(rows, len(header))
        slots = self._slots(header, rows, guess)
        left_out = []
        for place, (heading, slot) in enumerate(zip(header, slots, strict=True)):
            title = quoted(heading) if heading else f"column {place + 1}"
            read_as = LEAVE_OUT if slot in (IGNORED, ORIGIN) else slot.heading
            self._answers.columns.append(PastedColumn(heading, [cells[place] for cells in rows], read_as))
            self.pasted_headings[slot] = heading
            if slot is IGNORED:
                left_out.append(title)
            elif heading and self.headings.named(heading) is not slot:
                self.notes.append(f"{title} is read as {slot.heading}.")
        if left_out:
            self.notes.append(f"Left out: {', '.join(left_out[:_SAMPLE])}.")
        if len(left_out) == len(slots):
            raise Refusal("Choose what each column is.")
        return [
            {slot: cell for slot, cell in zip(slots, cells, strict=False) if slot not in (IGNORED, ORIGIN)}
            for cells in rows
        ]

    def _without_asides(self, rows: Grid, width: int) -> Grid:
        """Without the names of sections, or the footnotes at the end."""
        if self.is_export:
            return rows
        end = len(rows)
        while end and is_footnote(rows[end - 1][0]) and not is_footnote(rows[0][0]):
            end -= 1
        kept = [cells for cells in rows[:end] if not _is_section(cells, width)]
        asides = [cells for cells in rows[:end] if _is_section(cells, width)] + rows[end:]
        if not kept:
            return rows
        if asides:
            named = ", ".join(quoted(next(filter(None, cells))) for cells in asides[:_NAMED])
            self.notes.append(f"Left out as a section’s name or a footnote ({counted(len(asides), 'line')}): {named}.")
        return kept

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
            grid = turned
            place = 0
        elif not count:
            return self._without_headings(grid)
        self._pass_over([cell for cells in grid[:place] for cell in cells])
        header = grid[place]
        self.is_export = header == exported_headings(self._layout)
        # Each section may repeat the headings, with its own name over the first column.
        repeated = slice(1, None) if len(header) > 2 else slice(None)
        rows = [cells for cells in grid[place + 1 :] if cells[repeated] != header[repeated]]
        if rows and _is_row_of_units(rows[0]):
            units = zip_longest(header, rows.pop(0), fillvalue="")
            header = [f"{heading} ({unit.strip('()[]')})" if unit else heading for heading, unit in units]
        blocks = self._blocks(header)
        if len(blocks) == 1:
            rows = self._without_asides(rows, len(header))
        for number, cells in enumerate(rows):
            if len(cells) > len(header):
                cause = f"{quoted(cells[-1])} is under no heading. If a cell holds the separator, put it in quotes."
                raise Fault(self._layout, cause, number)
        used = [n for n, cell in enumerate(header[blocks[0]]) if cell or any(any(row[n : n + 1]) for row in rows)]
        parts = (cells[block] + [""] * len(header) for block in blocks for cells in rows)
        return self._as_records([header[n] for n in used], [[cells[n] for n in used] for cells in parts if any(cells)])

    def _guess(self, suits: Callable[[Slots], int], widths: Container[int]) -> Slots:
        """The order of columns that suits most rows, if the rule has any so wide. The screen's own wins a tie."""
        usual, others = self.headings.guesses()
        return max((slots for slots in (*usual, *others) if len(slots) in widths), key=suits, default=())

    def _note_guess(self, slots: Slots) -> None:
        if len(slots) > 1 and not self._answers.chosen:
            order = ", ".join(column.heading for column in slots)
            self.guess = f"With no known headings, the columns are read as {order}."
            self.notes.append(self.guess)

    def _is_title(self, text: str, suits: bool) -> bool:
        """A bad first row must not pass for one, so a title has no figure but a table's number or a die."""
        return not suits and not re.search(
            "[0-9]", re.sub(r"(?i)\b(?:table|page) [0-9.]+|\b(?:1?d(?:10|6)|1d)\b", "", text)
        )

    def _without_headings(self, grid: Grid) -> list[Record]:
        def suits(slots: Slots, cells: list[str]) -> bool:
            return all(fits(slot, cell) for slot, cell in zip_longest(slots, cells, fillvalue=""))

        width = max(map(len, grid), default=0)
        slots = self._guess(lambda slots: sum(suits(slots, cells) for cells in grid[:_SAMPLE]), [width])
        header = [""] * width
        titles = []
        while len(grid) > 1 and self._is_above_the_rows(grid, width, bool(slots) and suits(slots, grid[0])):
            if len(grid[0]) == width > 1:
                header = grid[0]
            else:
                titles += grid[0]
            grid = grid[1:]
        self._pass_over(titles)
        rows = self._without_asides(grid, width)
        is_in_order = bool(slots) and any(suits(slots, row) for row in rows[:_SAMPLE])
        is_open = not is_in_order or (self.headings.name and any(header))
        if is_open and (self.headings.name or any(header) or not slots):
            return self._as_records(header, rows)
        self._note_guess(slots)
        return self._as_records(header, rows, slots)

    def _is_above_the_rows(self, grid: Grid, width: int, suits: bool) -> bool:
        """Whether the first line is a title, or headings that are not known."""
        if len(grid[0]) == 1 < width:
            return True
        return self._is_title(" ".join(split_heading(cell)[0] for cell in grid[0]), suits)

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
        body = [line for line in lines[place + 1 :] if bare(line) != bare(lines[place])]
        header = self._spaced_header(lines[place], body)
        blocks = self._blocks(header)
        header = header[blocks[0]]
        slots = self._slots(header, [])
        shapes = [slots * times for times in range(len(blocks), 0, -1)]
        rows = self._without_asides([self._cells_of(line, shapes) for line in body], len(header))
        parts = (cells[block] for block in blocks for cells in rows)
        return self._as_records(header, [cells for cells in parts if cells])

    def _spaced_header(self, line: str, body: list[str]) -> list[str]:
        """Each unknown word heads a column, if the rows have enough words for so many."""
        singly = self.headings.in_words(line, singly=True)
        lengths = [len(words_of(row)) for row in body if _has_figures([row]) and not is_footnote(row)]
        if self.headings.name and lengths and min(lengths) >= len(singly):
            return singly
        return self.headings.in_words(line)

    def _cells_of(self, line: str, shapes: Sequence[Slots]) -> list[str]:
        """A footnote or a section's name stays whole."""
        if is_footnote(line) or (len(line.split()) < len(shapes[-1]) and not _has_figures([line])):
            return [line.strip()]
        cells = self._cut(line, shapes)
        if self.headings.name and not _has_figures([line]) and not all(map(fits, shapes[-1], cells)):
            return [line.strip()]
        return list(cells)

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
        if self.headings.name:
            grid = name_and_figures(lines)
            has_more_figures = any(sum(_has_figures([cell]) for cell in cells[1:]) > len(slots) for cells in grid)
            if has_more_figures or not any(suits(slots, line) for line in lines[:_SAMPLE] if slots):
                return self._without_headings(grid)
        if not slots:
            return self._without_headings([words_of(line) for line in lines if words_of(line)])
        start = 0
        while start < len(lines) - 1 and self._is_title(lines[start], suits(slots, lines[start])):
            start += 1
        self._pass_over(lines[:start])
        self._note_guess(slots)
        rows = self._without_asides([self._cells_of(line, [slots]) for line in lines[start:]], len(slots))
        return self._as_records([""] * len(slots), rows, slots)
