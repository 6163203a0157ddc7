"""Finding the table in text that has only spaces between its cells, as a PDF's has."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from stocs_desktop.campaign.house_rules.columns import Column
from stocs_desktop.campaign.house_rules.notation import bare, quoted
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.exchange.grids import (
    COLUMN_LIMIT,
    SAMPLE,
    Grid,
    GridReader,
    Record,
    blocks_of,
    has_figures,
    is_title,
)
from stocs_desktop.exchange.headings import Slots, fits
from stocs_desktop.exchange.published import is_footnote
from stocs_desktop.exchange.spaced import (
    name_and_figures,
    nearest_cut,
    ways_to_cut,
    words_of,
)

SPACED_LIMIT = 10_000  # words
_GUESSED = 8  # the most columns that spaces alone can be trusted to part, without headings


class SpacedReader:
    def __init__(self, grids: GridReader, is_known: Callable[[Column, str], bool]) -> None:
        self._grids = grids
        self._headings = grids.headings
        self._is_known = is_known

    def records(self, lines: list[str]) -> list[Record]:
        if sum(len(line.split()) for line in lines) > SPACED_LIMIT:
            raise Refusal(f"Text with only spaces between cells can have at most {SPACED_LIMIT:,} words. Use CSV.")
        in_words = [self._headings.in_words(line) for line in lines[:SAMPLE]]
        count, place = self._grids.best_header(in_words)
        led = [[cells[0], *self._values(line, cells[0])] for line, cells in zip(lines, in_words, strict=False)]
        if len(lines) <= SAMPLE and (turned := self._grids.on_its_side(led, count)):
            return self._grids.records(turned)
        if stacked := self._stacked(lines):
            return self._grids.records(stacked)
        if not count:
            return self._without_headings(lines)
        self._grids.pass_over(lines[:place])
        body = [line for line in lines[place + 1 :] if bare(line) != bare(lines[place])]
        header = self._spaced_header(lines[place], body)
        blocks = blocks_of(header)
        header = header[blocks[0]]
        slots = self._grids.slots(header, [])
        shapes = [slots * times for times in range(len(blocks), 0, -1)]
        rows = self._grids.without_asides([self._cells_of(line, shapes) for line in body], len(header))
        parts = (cells[block] for block in blocks for cells in rows)
        return self._grids.as_records(header, [cells for cells in parts if cells])

    def _spaced_header(self, line: str, body: list[str]) -> list[str]:
        """Each unknown word heads a column, if the rows have enough words for so many."""
        singly = self._headings.in_words(line, singly=True)
        lengths = [len(words_of(row)) for row in body if has_figures([row]) and not is_footnote(row)]
        if self._headings.name and lengths and min(lengths) >= len(singly):
            return singly
        return self._headings.in_words(line)

    def _cells_of(self, line: str, shapes: Sequence[Slots]) -> list[str]:
        """A footnote or a section's name stays whole."""
        if is_footnote(line) or (len(line.split()) < len(shapes[-1]) and not has_figures([line])):
            return [line.strip()]
        cells = self._cut(line, shapes)
        if self._headings.name and not has_figures([line]) and not all(map(fits, shapes[-1], cells)):
            return [line.strip()]
        return list(cells)

    def _cut(self, line: str, shapes: Sequence[Slots]) -> tuple[str, ...]:
        for slots in shapes:
            ways = ways_to_cut(line, slots, self._is_known)
            if len(ways) == 1:
                return ways[0]
            if ways:
                options = [" | ".join(way) for way in ways]
                return ways[self._grids.answers.settle(f"How does {quoted(line)} divide?", options)]
        return nearest_cut(line, shapes[-1])

    def _values(self, line: str, heading: str) -> list[str]:
        rest = words_of(line)[len(heading.split()) :]
        return [" ".join(rest)] if self._grids.layout.single and rest else rest

    def _stacked(self, lines: list[str]) -> Grid | None:
        """Some PDF viewers copy each cell as a line of its own."""
        named = [bool(self._headings.named(line)) for line in lines[: SAMPLE + COLUMN_LIMIT]]
        first = next((place for place, pair in enumerate(pairwise(named[:SAMPLE])) if all(pair)), None)
        if first is None:
            return None
        end = next((place for place in range(first, len(named)) if not named[place]), len(named))
        # A title such as `Hit location` can name a column too.
        if self._headings.named(lines[first]) in map(self._headings.named, lines[first + 1 : end]):
            first += 1
        width = end - first
        if width < 2:
            return None
        rows = [[line.strip() for line in lines[start : start + width]] for start in range(first, len(lines), width)]
        return [*([line] for line in lines[:first]), *rows]

    def _without_headings(self, lines: list[str]) -> list[Record]:
        def suits(slots: Slots, line: str) -> bool:
            return len(line.split()) <= 3 * _GUESSED and bool(ways_to_cut(line, slots, self._is_known))

        def lines_suited(slots: Slots) -> int:
            return sum(suits(slots, line) for line in lines[:SAMPLE])

        slots = self._grids.best_order(lines_suited, widths=range(_GUESSED + 1))
        if self._headings.name:
            grid = name_and_figures(lines)
            has_more_figures = any(sum(has_figures([cell]) for cell in cells[1:]) > len(slots) for cells in grid)
            if has_more_figures or not slots or not any(suits(slots, line) for line in lines[:SAMPLE]):
                return self._grids.without_headings(grid)
        if not slots:
            return self._grids.without_headings([words_of(line) for line in lines if words_of(line)])
        start = 0
        while start < len(lines) - 1 and not suits(slots, lines[start]) and is_title(lines[start]):
            start += 1
        self._grids.pass_over(lines[:start])
        self._grids.note_guess(slots)
        rows = self._grids.without_asides([self._cells_of(line, [slots]) for line in lines[start:]], len(slots))
        return self._grids.as_records([""] * len(slots), rows, slots)
