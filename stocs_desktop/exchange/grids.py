"""Finding the headings and rows in a grid of pasted cells."""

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
from stocs_desktop.exchange.spreadsheets import exported_headings

COLUMN_LIMIT = 200
SAMPLE = 20  # the lines among which headings are looked for
_MOST_NAMED = 6  # lines, in one note

Record = dict[Column, str]
Grid = list[list[str]]


def _check_width(header: Sequence[str]) -> None:
    if len(header) > COLUMN_LIMIT:
        raise Refusal(f"A table can have at most {COLUMN_LIMIT} columns.")


def _padded(rows: Grid, width: int) -> Grid:
    return [cells + [""] * (width - len(cells)) for cells in rows]


def has_figures(cells: Sequence[str]) -> bool:
    return any(re.search("[0-9]", cell) for cell in cells)


def _is_section(cells: Sequence[str], width: int) -> bool:
    """A line such as `Pistols`, alone in its row or merged across it. In a narrow table, it must look like one."""
    filled = [cell for cell in cells if cell]
    if len(set(filled)) != 1 or width < 2:
        return False
    text = filled[0]
    if width == 2:
        return len(filled) == 1 and (text.isupper() or text.endswith((":", "**"))) and not has_figures(filled)
    return bool(re.search(r"[^\W\d]{2}", text)) and len(filled) in (1, width)


def _is_row_of_units(cells: Sequence[str]) -> bool:
    return not cells[0] and all(is_unit(cell.strip("()[]")) for cell in cells if cell)


def is_title(text: str) -> bool:
    """A bad first row must not pass for one, so a title has no figure but a table's number or a die."""
    return not re.search("[0-9]", re.sub(r"(?i)\b(?:table|page) [0-9.]+|\b(?:1?d(?:10|6)|1d)\b", "", text))


def _suits(slots: Slots, cells: list[str]) -> bool:
    return bool(slots) and all(fits(slot, cell) for slot, cell in zip_longest(slots, cells, fillvalue=""))


def _is_above_the_rows(cells: list[str], width: int, slots: Slots) -> bool:
    """Whether a first line is a title, or headings that are not known."""
    if len(cells) == 1 < width:
        return True
    return not _suits(slots, cells) and is_title(" ".join(split_heading(cell)[0] for cell in cells))


def blocks_of(header: list[str]) -> list[slice]:
    """A long table is often printed as several, side by side."""
    _check_width(header)
    starts = [place for place, cell in enumerate(header) if bare(cell) == bare(header[0])]
    blocks = [slice(start, end) for start, end in pairwise([*starts, len(header)])]
    same = len({tuple(bare(cell) for cell in header[block] if cell) for block in blocks}) == 1
    return blocks if same else [slice(0, len(header))]


class GridReader:
    """`notes` gathers whatever was assumed or passed over, for the preview."""

    def __init__(self, layout: Layout, answers: Answers) -> None:
        self.layout = layout
        self.answers = answers
        self.headings = Headings(layout)
        self.notes: list[str] = []
        self.guess = ""  # the one note that can explain a fault
        self.pasted_headings: dict[Column, str] = {}
        self.is_export = False  # then each cell is exactly what the rule held

    def records(self, grid: Grid) -> list[Record]:
        count, place = self.best_header(grid)
        if turned := self.on_its_side(grid, count):
            grid = turned
            place = 0
        elif not count:
            return self.without_headings(grid)
        self.pass_over([cell for cells in grid[:place] for cell in cells])
        header = grid[place]
        self.is_export = header == exported_headings(self.layout)
        # Each section may repeat the headings, with its own name over the first column.
        repeated = slice(1, None) if len(header) > 2 else slice(None)
        rows = [cells for cells in grid[place + 1 :] if cells[repeated] != header[repeated]]
        if rows and _is_row_of_units(rows[0]):
            units = zip_longest(header, rows.pop(0), fillvalue="")
            header = [f"{heading} ({unit.strip('()[]')})" if unit else heading for heading, unit in units]
        blocks = blocks_of(header)
        if len(blocks) == 1:
            rows = self.without_asides(rows, len(header))
        for number, cells in enumerate(rows):
            if len(cells) > len(header):
                cause = f"{quoted(cells[-1])} is under no heading. If a cell holds the separator, put it in quotes."
                raise Fault(self.layout, cause, number)
        return self._from_blocks(header, _padded(rows, len(header)), blocks)

    def _from_blocks(self, header: list[str], rows: Grid, blocks: list[slice]) -> list[Record]:
        """One block under another, without any column that is blank from top to bottom."""
        header = header[blocks[0]]
        used = [place for place, heading in enumerate(header) if heading or any(cells[place] for cells in rows)]
        stacked = _padded([cells[block] for block in blocks for cells in rows], len(header))
        kept = [[cells[place] for place in used] for cells in stacked if any(cells)]
        return self.as_records([header[place] for place in used], kept)

    def without_headings(self, grid: Grid) -> list[Record]:
        width = max(map(len, grid), default=0)
        slots = self.best_order(lambda slots: sum(_suits(slots, cells) for cells in grid[:SAMPLE]), widths=[width])
        header = [""] * width
        titles = []
        while len(grid) > 1 and _is_above_the_rows(grid[0], width, slots):
            if len(grid[0]) == width > 1:
                header = grid[0]
            else:
                titles += grid[0]
            grid = grid[1:]
        self.pass_over(titles)
        rows = self.without_asides(grid, width)
        if not self._is_guess_good(slots, header, rows):
            return self.as_records(header, rows)
        self.note_guess(slots)
        return self.as_records(header, rows, slots)

    def _is_guess_good(self, slots: Slots, header: list[str], rows: Grid) -> bool:
        """If it is not, each column is matched by what it holds."""
        if not slots:
            return False
        is_in_order = any(_suits(slots, cells) for cells in rows[:SAMPLE])
        if self.headings.name:
            return is_in_order and not any(header)
        return is_in_order or not any(header)

    def slots(self, header: Sequence[str], rows: Grid, guess: Slots = ()) -> Slots:
        if len(self.answers.chosen) == len(header):
            return tuple(self.headings.choices.get(choice, IGNORED) for choice in self.answers.chosen)
        return guess or Matcher(self.headings, header, rows[:SAMPLE]).slots()

    def as_records(self, header: Sequence[str], rows: Grid, guess: Slots = ()) -> list[Record]:
        """Each cell under the column that was chosen for it, or else guessed."""
        _check_width(header)
        rows = _padded(rows, len(header))
        slots = self.slots(header, rows, guess)
        left_out = []
        for place, (heading, slot) in enumerate(zip(header, slots, strict=True)):
            title = quoted(heading) if heading else f"column {place + 1}"
            read_as = LEAVE_OUT if slot in (IGNORED, ORIGIN) else slot.heading
            self.answers.columns.append(PastedColumn(heading, [cells[place] for cells in rows], read_as))
            self.pasted_headings[slot] = heading
            if slot is IGNORED:
                left_out.append(title)
            elif heading and self.headings.named(heading) is not slot:
                self.notes.append(f"{title} is read as {slot.heading}.")
        if left_out:
            self.notes.append(f"Left out: {', '.join(left_out[:SAMPLE])}.")
        if len(left_out) == len(slots):
            raise Refusal("Choose what each column is.")
        return [
            {slot: cell for slot, cell in zip(slots, cells, strict=False) if slot not in (IGNORED, ORIGIN)}
            for cells in rows
        ]

    def without_asides(self, rows: Grid, width: int) -> Grid:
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
            named = ", ".join(quoted(next(filter(None, cells))) for cells in asides[:_MOST_NAMED])
            self.notes.append(f"Left out as a section’s name or a footnote ({counted(len(asides), 'line')}): {named}.")
        return kept

    def best_header(self, grid: Grid) -> tuple[int, int]:
        """How many columns the best line of headings names, and its place."""
        counts = [self.headings.count(cells[:COLUMN_LIMIT]) for cells in grid[:SAMPLE]] or [0]
        return max(counts), counts.index(max(counts))

    def pass_over(self, lines: Sequence[str]) -> None:
        if lines:
            self.notes.append(f"Taken as a title, and left out: {quoted(' '.join(lines))}.")

    def on_its_side(self, grid: Grid, across: int) -> Grid | None:
        """A table whose headings run down its first column, turned."""
        named = [
            place for place, cells in enumerate(grid[:COLUMN_LIMIT]) if self.headings.named(cells[0]) and cells[1:]
        ]
        if len({self.headings.named(grid[place][0]) for place in named}) <= max(1, across):
            return None
        self.pass_over([cell for cells in grid[: named[0]] for cell in cells])
        return [list(cells) for cells in zip_longest(*grid[named[0] :], fillvalue="")]

    def best_order(self, suits: Callable[[Slots], int], widths: Container[int]) -> Slots:
        """The order of columns that suits most rows, if the rule has any so wide. The screen's own wins a tie."""
        usual, others = self.headings.guesses()
        return max((slots for slots in (*usual, *others) if len(slots) in widths), key=suits, default=())

    def note_guess(self, slots: Slots) -> None:
        if len(slots) > 1 and not self.answers.chosen:
            order = ", ".join(column.heading for column in slots)
            self.guess = f"With no known headings, the columns are read as {order}."
            self.notes.append(self.guess)
