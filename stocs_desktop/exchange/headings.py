"""The columns that a pasted table can have, the headings that they go by, and what the referee has settled."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from stocs_desktop.campaign.house_rules.columns import NEEDED, Column
from stocs_desktop.campaign.house_rules.layout import Layout
from stocs_desktop.campaign.house_rules.notation import Faces, Notation, Number, Options, Words, bare
from stocs_desktop.campaign.house_rules.units import scale_between
from stocs_desktop.exchange.published import as_meant, is_readable, split_heading, without_marks

LEAVE_OUT = "Leave out"
_SHUFFLED = 4  # the most columns whose order is worked out from their contents

Slots = tuple[Column, ...]


class Doubt(Exception):
    """Something that only the referee can settle. Reading starts again with the answer under `question`."""

    def __init__(self, question: str, options: Sequence[str]) -> None:
        super().__init__(question)
        self.question = question
        self.options = tuple(options)


class PastedColumn(NamedTuple):
    """`read_as` is the heading of one of the rule's columns, or LEAVE_OUT."""

    heading: str
    cells: list[str]
    read_as: str


class Answers:
    """`chosen` says what each pasted column is, from the left. While it is empty, they are guessed.

    Reading fills in `asked` and `columns` even if it then fails, so that the preview can offer a way on.
    """

    def __init__(self, given: Mapping[str, str], chosen: Sequence[str] = ()) -> None:
        self._given = given
        self.chosen = chosen
        self.asked: dict[str, tuple[str, ...]] = {}
        self.columns: list[PastedColumn] = []

    def ask(self, question: str, options: Sequence[str] = ()) -> str:
        """The answer, or nothing yet. A question without options takes typed text."""
        self.asked[question] = tuple(options)
        answer = self._given.get(question, "").strip()
        if options and answer not in options:
            return ""
        return answer

    def insist(self) -> None:
        """Raises a Doubt if anything that was asked has no answer."""
        for question, options in self.asked.items():
            if not self.ask(question, options):
                raise Doubt(question, options)

    def settle(self, question: str, options: Sequence[str]) -> int:
        """The place of the chosen option, for a question that reading cannot go on without."""
        answer = self.ask(question, options)
        if not answer:
            raise Doubt(question, options)
        return options.index(answer)


class _Label(Options):
    """Reads `Class II`, `II` or `2` as a row's place."""

    def read(self, text: str, decimal_mark: str = "") -> str:
        last = text.split()[-1]
        if last.isdecimal() and len(last) < 3 and (place := int(last) or 10) <= len(self.options):
            return self.options[place - 1]
        return super().read(last if bare(text) not in map(bare, self.options) else text)


class _Anything(Notation):
    def read(self, text: str, decimal_mark: str = "") -> str:
        return text


IGNORED = Column(("ignored",), "", _Anything(), None)
ORIGIN = Column(("ignored",), "Origin", Options(("book", "derived", "supplied", "house")), None)


def _is_measured_in(column: Column, unit: str) -> bool:
    return isinstance(column.notation, Number) and bool(scale_between(unit, column.notation.unit))


class Headings:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        rule = layout.rule
        labels = layout.labels or tuple(map(layout.label, range(rule.longest if rule.label else 0)))
        self.label, self.low, self.high = extras = (
            Column(("label",), rule.label, _Label(labels), also=("roll",)) if rule.label else None,
            Column(("from",), "From", Faces(rule.die), also=("low", "min")) if rule.die else None,
            Column(("to",), "To", Faces(rule.die), None, ("high", "max")) if rule.die else None,
        )
        columns = (*layout.columns, *filter(None, extras), ORIGIN)
        self._exact = {bare(column.heading): column for column in columns}
        self._others = {name: column for column in reversed(columns) for name in column.also} | self._exact
        self.name = next((c for c in layout.columns if c.field == "name" and layout.grows), None)
        self.choices = {column.heading: column for column in columns if column is not ORIGIN}

    def is_exact(self, text: str) -> bool:
        return bare(text[:80]) in self._exact

    def named(self, text: str) -> Column | None:
        """A unit is passed over, and so is a plural. A unit alone, such as `mph`, names what it measures."""
        if bare(text[:80]) in self._others:
            return self._others[bare(text[:80])]
        words, unit = split_heading(without_marks(text))
        plain = bare(words)
        if not plain:
            return next((column for column in self.layout.columns if _is_measured_in(column, unit)), None)
        spellings = (plain, plain.removesuffix("s"), f"{plain}s")
        column = next((self._others[name] for name in spellings if name in self._others), None)
        # Without brackets, `Damage Kg` is two headings.
        if column and unit and not re.search(r"[(\[（]", text) and not _is_measured_in(column, unit):
            return None
        return column

    def count(self, cells: Sequence[str]) -> int:
        """How many columns these name, if they can be headings at all."""
        filled = [cell for cell in cells if cell]
        count = len({column.heading for cell in filled if (column := self.named(cell))})
        if count != 1:
            return count
        if len(filled) == 1:
            return int(len(self.layout.columns) == 1 and self.named(filled[0]) is self.layout.columns[0])
        return int(not any(re.search("[0-9]", cell) for cell in filled if not self.named(cell)))

    def in_words(self, line: str, *, singly: bool = False) -> list[str]:
        """A line with only spaces, cut at the longest headings that fit. Other words stay together, or go singly."""
        words = line.split()[:200]
        cells = list[str]()
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + 5), start, -1)
            end = next((end for end in ends if self._is_whole(words[start:end])), 0)
            in_brackets = words[start][0] in "([" or (cells and cells[-1].count("(") > cells[-1].count(")"))
            if in_brackets and cells:
                end = 0
            if end or not cells or (not in_brackets and (singly or self.named(cells[-1]))):
                cells.append(" ".join(words[start : end or start + 1]))
            else:
                cells[-1] += f" {words[start]}"
            start = end or start + 1
        return cells

    def _is_whole(self, words: Sequence[str]) -> bool:
        return all(bare(word) and word[0] not in "([" for word in words) and bool(self.named(" ".join(words)))

    def guesses(self) -> tuple[list[Slots], list[Slots]]:
        """For a table without headings: its columns in the screen's order, widest first; and in any other."""
        columns = self.layout.columns
        usual = [columns[:count] for count in range(len(columns), min(2, len(columns)) - 1, -1)]
        if self.layout.has_origins:
            usual.insert(0, (*columns, ORIGIN))
        if self.label:
            usual.insert(0, (self.label, *columns))
        if self.low and self.high:
            usual.append((self.low, self.high, *columns[1:]))
        needed = {column for column in columns if column.default is NEEDED}
        few = [slots for slots in usual if len(slots) <= _SHUFFLED and ORIGIN not in slots and needed <= set(slots)]
        return usual, [order for slots in few for order in permutations(slots) if order != slots]


def is_free_text(column: Column) -> bool:
    return column is IGNORED or isinstance(getattr(column.notation, "item", column.notation), Words)


@lru_cache(maxsize=4096)
def fits(column: Column, text: str) -> bool:
    return is_readable(column, as_meant(column, text))
