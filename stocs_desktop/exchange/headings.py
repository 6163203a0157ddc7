"""Which column of a rule each column of a pasted table is."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import permutations

from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.house.columns import NEEDED, Column
from stocs_desktop.campaign.house.layout import Fault, Layout
from stocs_desktop.campaign.house.notation import Faces, Notation, Options, Words, bare, quoted
from stocs_desktop.campaign.house.typing_in import own_part

LEAVE_OUT = "Leave it out"
_SHUFFLED = 4  # the most columns whose order is worked out from their contents

Slots = tuple[Column, ...]


class Doubt(Exception):
    """Something that only the referee can settle. Reading starts again with the answer under `question`."""

    def __init__(self, question: str, options: Sequence[str]) -> None:
        super().__init__(question)
        self.question, self.options = question, tuple(options)


class Answers:
    """The referee's answers so far. `asked` gathers the questions that the text still raises."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self._given = given
        self.asked: set[str] = set()

    def settle(self, question: str, options: Sequence[str]) -> int:
        """The place of the chosen option."""
        self.asked.add(question)
        if self._given.get(question) not in options:
            raise Doubt(question, options)
        return options.index(self._given[question])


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


class Headings:
    def __init__(self, layout: Layout) -> None:
        self.layout, rule = layout, layout.rule
        labels = layout.labels or tuple(map(layout.label, range(rule.longest if rule.label else 0)))
        self.label, self.low, self.high = extras = (
            Column(("label",), rule.label, _Label(labels), also=("roll",)) if rule.label else None,
            Column(("from",), "From", Faces(rule.die), also=("low", "min")) if rule.die else None,
            Column(("to",), "To", Faces(rule.die), None, ("high", "max")) if rule.die else None,
        )
        columns = (*layout.columns, *filter(None, extras), ORIGIN)
        self._exact = {bare(column.heading): column for column in columns}
        self._others = {name: column for column in reversed(columns) for name in column.also} | self._exact
        self._name = next((c for c in layout.columns if c.field == "name" and layout.grows), None)

    def named(self, text: str) -> Column | None:
        """A unit in brackets is passed over, and so is a plural."""
        plain = bare(re.sub(r"(?<=.)[(\[].*", "", text[:80]))
        tries = (bare(text[:80]), plain, plain.removesuffix("s"), f"{plain}s")
        return next((self._others[name] for name in tries if name in self._others), None) if plain else None

    def count(self, cells: Sequence[str]) -> int:
        """How many columns these name, if they can be headings at all."""
        filled = [cell for cell in cells if cell]
        count = len({column.heading for cell in filled if (column := self.named(cell))})
        if count != 1:
            return count
        if len(filled) == 1:
            return int(len(self.layout.columns) == 1 and self.named(filled[0]) is self.layout.columns[0])
        return int(not any(re.search("[0-9]", cell) for cell in filled if not self.named(cell)))

    def in_words(self, line: str) -> list[str]:
        """A line with only spaces in it, cut at the longest headings that fit. Other words stay together."""
        words, cells, start = line.split()[:200], list[str](), 0
        while start < len(words):
            ends = range(min(len(words), start + 5), start, -1)
            end = next((end for end in ends if self._is_whole(words[start:end])), 0)
            if end or not cells or (self.named(cells[-1]) and words[start][0] not in "(["):
                cells.append(" ".join(words[start : end or start + 1]))
            else:
                cells[-1] += f" {words[start]}"
            start = end or start + 1
        return cells

    def _is_whole(self, words: Sequence[str]) -> bool:
        return all(bare(word) and word[0] not in "([" for word in words) and bool(self.named(" ".join(words)))

    def slots(self, cells: Sequence[str], answers: Answers, notes: list[str]) -> Slots:
        """A column for each heading. One that fits none is asked about, unless only one is left for it."""
        found: dict[int, Column] = {}
        for place in sorted(range(len(cells)), key=lambda place: bare(cells[place]) not in self._exact):
            column = self.named(cells[place])
            if column and column in found.values() and bare(cells[place]) in self._exact:
                raise Fault(self.layout, f"Two columns are headed {column.heading}.")
            # `Armour` over the first column heads the names, though it can also mean AV.
            heads_names = not place and self._name and self._name not in (column, *found.values())
            if column and column not in found.values() and (bare(cells[place]) in self._exact or not heads_names):
                found[place] = column
        unknown = [place for place in range(len(cells)) if place not in found]
        for place in unknown:
            taken = {*found.values(), *self.layout.columns[: self.low in found.values()]}
            free = [column for column in (*filter(None, [self.label]), *self.layout.columns) if column not in taken]
            needed = [column for column in free if column.default is NEEDED]
            title = quoted(cells[place]) if cells[place] else f"number {place + 1}, which has no heading"
            if not place and self._name in free and self._name:
                found[place] = self._name
            elif (
                len(needed) == 1 and place == unknown[-1] and len(cells) <= len(self.layout.columns) + bool(self.label)
            ):
                found[place] = needed[0]
            else:
                options = [*(column.heading for column in free), LEAVE_OUT]
                choice = answers.settle(f"What is the column {title}?", options) if free else 0
                found[place] = (*free, IGNORED)[choice]
            heading = found[place].heading
            notes.append(f"The column {title} is " + (f"read as {heading}." if heading else "left out."))
        return tuple(found[place] for place in range(len(cells)))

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
    try:
        return column.read(own_part(column, text)[0], ".") is not NEEDED
    except Refusal:
        return False
