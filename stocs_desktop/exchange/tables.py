"""Reading a rule from a pasted table, a CSV file or a TSV file."""

import re
from typing import Any, NamedTuple

from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.house.checks import check_length, check_rows, value_of, with_dependants
from stocs_desktop.campaign.house.columns import NEEDED, Cells, Column
from stocs_desktop.campaign.house.layout import Fault, Layout
from stocs_desktop.campaign.house.names import names_for
from stocs_desktop.campaign.house.notation import Number, Options, Words, bare, quoted
from stocs_desktop.campaign.house.numbers import TwoWays
from stocs_desktop.campaign.house.typing_in import Typist
from stocs_desktop.exchange.headings import LEAVE_OUT, Answers, is_free_text
from stocs_desktop.exchange.splitting import Record, Splitter
from stocs_desktop.rules.books import AnyRulebook

_PLAINLY_DECIMAL = re.compile(r"(?<![0-9.,])(?:0([.,])[0-9]+|[0-9]+([.,])(?:[0-9]{1,2}|[0-9]{4,}))(?![0-9.,])")
_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|sum):?", re.IGNORECASE)


class Reading(NamedTuple):
    """`values` has the rule under its key, with any other that must follow it."""

    values: dict[str, Any]
    notes: list[str]


class _Reader:
    def __init__(self, layout: Layout, rulebook: AnyRulebook, answers: Answers) -> None:
        self.layout, self.rulebook, self.answers = layout, rulebook, answers
        self.before = getattr(rulebook, layout.key)
        self.old_rows = layout.rows(self.before)
        self.old = {layout.identity(place, cells): cells for place, cells in enumerate(self.old_rows)}
        self.typist = Typist(layout, rulebook)
        self.known = {
            column.field: {bare(str(text)) for text in (*names_for(rulebook, column), *(r[n] for r in self.old_rows))}
            for n, column in enumerate(layout.columns)
            if isinstance(column.notation, Words)
        }
        self.splitter = Splitter(layout, answers, self.is_known)
        self.decimal_mark = ""

    def is_known(self, column: Column, text: str) -> bool:
        return is_free_text(column) and bare(text) in self.known.get(column.field, ())

    def note_decimal_mark(self, records: list[Record]) -> None:
        """One 0,5 in the table shows what its 1,250 means."""
        figures = (text for record in records for c, text in record.items() if isinstance(c.notation, Number))
        marks = {match[1] or match[2] for text in figures if (match := _PLAINLY_DECIMAL.search(text))}
        self.decimal_mark = marks.pop() if len(marks) == 1 else ""

    def put(self, cells: Cells, column: Column, text: str) -> Cells:
        try:
            return self.typist.put(cells, column, text, self.decimal_mark)
        except TwoWays as figure:
            question = f"Is {quoted(figure.text)}, under {column.heading}, {figure.large} or {figure.small}?"
            small = self.answers.settle(question, (figure.large, figure.small))
            self.decimal_mark = figure.mark if small else ",.".replace(figure.mark, "")
            return self.put(cells, column, text)

    def in_label_order(self, records: list[Record]) -> list[Record]:
        label, layout = self.splitter.headings.label, self.layout
        if not label or label not in records[0]:
            return records
        placed: dict[str, Record] = {}
        for number, record in enumerate(records):
            try:
                label.check(name := label.read(record[label]))
            except Refusal as refusal:
                raise Fault(layout, refusal, number, label) from None
            if placed.setdefault(name, record) is not record:
                raise Fault(layout, f"{name} is there twice.", number, label)
        wanted = [layout.label(place) for place in range(len(layout.labels) or len(records))]
        if missing := [name for name in wanted if name not in placed]:
            raise Fault(layout, f"There is no row for {missing[0]}.", None, label)
        return [placed[name] for name in wanted]

    def row(self, place: int, record: Record) -> Cells:
        """A column that the table lacks keeps what the row of that name has now."""
        layout, headings = self.layout, self.splitter.headings
        if headings.low and headings.low in record:
            ends = (record.get(end, "") for end in (headings.low, headings.high) if end)
            record = record | {layout.columns[0]: "-".join(filter(bare, ends))}
        cells: Cells = tuple(column.default for column in layout.columns)
        # Keys first, to find the row. Last come those that can fill a second cell.
        given = sorted(
            (n for n, column in enumerate(layout.columns) if column in record),
            key=lambda n: (n not in layout.key_places, layout.columns[n].field in ("av", "dice")),
        )
        found = False
        for n in (*given, None):
            if not found and n not in layout.key_places:
                found, cells = True, self.old.get(layout.identity(place, cells), cells)
                if any(column.field == "dice" for column in record):  # damage of 3D means no bonus
                    cells = tuple(
                        0 if c.field == "bonus" else cell for c, cell in zip(layout.columns, cells, strict=True)
                    )
            if n is not None:
                try:
                    cells = self.put(cells, layout.columns[n], record[layout.columns[n]])
                except Refusal as refusal:
                    raise Fault(layout, refusal, place, layout.columns[n], layout.row_name(place, cells)) from None
        return tuple(
            self.for_all_new(column) if cell is NEEDED and column not in record else cell
            for column, cell in zip(layout.columns, cells, strict=True)
        )

    def for_all_new(self, column: Column) -> Any:
        """A book's table of pistols does not say that each is a firearm."""
        notation = column.notation
        choices = notation.options if isinstance(notation, Options) else ()
        choices = choices or (tuple(names_for(self.rulebook, column)) if isinstance(notation, Words) else ())
        if not choices or self.layout.sorts_itself or self.layout.columns.index(column) in self.layout.key_places:
            raise Fault(self.layout, f"There is no {column.heading} column, and new rows need one.")
        question = f"There is no {column.heading} column. What do the new rows have?"
        return choices[self.answers.settle(question, [notation.write(choice) for choice in choices])]

    def read(self, text: str, *, merge: bool) -> Reading:
        layout, records = self.layout, self.splitter.records(text)
        if not records and (layout.rule.fewest or not layout.grows):
            raise Fault(layout, "There are headings, but no rows under them.")
        if records and (total := next((cell for cell in records[-1].values() if _TOTAL.fullmatch(cell)), None)):
            question = f"Is the last row, {quoted(total)}, part of the table?"
            del records[len(records) - self.answers.settle(question, ("Keep it", LEAVE_OUT)) :]
        records = self.in_label_order(records) if records else []
        if not merge or len(records) > layout.rule.longest:
            check_length(layout, len(records))
        self.note_decimal_mark(records)
        rows = [self.row(place, record) for place, record in enumerate(records)]
        if merge:
            check_rows(layout, rows)  # while a fault's row number is still the paste's
            fresh = {layout.identity(place, cells): cells for place, cells in enumerate(rows)}
            rows = list((self.old | fresh).values())
        value = value_of(layout, rows, self.before)
        return Reading(with_dependants(layout.game, self.rulebook, {layout.key: value}), self.splitter.notes)


def can_merge(layout: Layout) -> bool:
    return bool(layout.key_places) and not layout.rule.die


def read_table(layout: Layout, rulebook: AnyRulebook, text: str, answers: Answers, *, merge: bool = False) -> Reading:
    """Raises a Doubt to be answered, or a Refusal. Merging keeps the rows that the text does not mention."""
    reader = _Reader(layout, rulebook, answers)
    try:
        return reader.read(text, merge=merge and can_merge(layout))
    except Fault as fault:
        raise Refusal(f"{fault} {reader.splitter.guess}".strip()) from None
