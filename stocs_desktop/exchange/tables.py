"""Reading a rule from a pasted table, a CSV file or a TSV file."""

import re
from typing import Any, NamedTuple

from stocs_desktop.campaign.house_rules.checks import check_length, check_rows, value_of, with_dependants
from stocs_desktop.campaign.house_rules.columns import NEEDED, Cells, Column
from stocs_desktop.campaign.house_rules.layout import Fault, Layout
from stocs_desktop.campaign.house_rules.names import names_for
from stocs_desktop.campaign.house_rules.notation import Number, Options, Words, bare, quoted
from stocs_desktop.campaign.house_rules.numbers import TwoWays, split_unit
from stocs_desktop.campaign.house_rules.typing_in import Typist
from stocs_desktop.campaign.house_rules.units import is_unit
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.wording import counted
from stocs_desktop.exchange.grids import GridReader, Record
from stocs_desktop.exchange.headings import LEAVE_OUT, Answers, fits, is_free_text
from stocs_desktop.exchange.measures import Measure
from stocs_desktop.exchange.published import as_meant, split_heading, without_marks
from stocs_desktop.exchange.splitting import records_in
from stocs_desktop.rules.games import AnyRulebook

_PLAINLY_DECIMAL = re.compile(r"(?<![0-9.,])(?:0([.,])[0-9]+|[0-9]+([.,])(?:[0-9]{1,2}|[0-9]{4,}))(?![0-9.,])")
_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|sum):?", re.IGNORECASE)
_TWO_FIGURES = re.compile(r"([^/]*[0-9][^/]*?) ?/ ?(?:[^/]*/ ?)*([^/]*[0-9][^/]*)")
_MOST_WORDS_ASKED = 6


class Reading(NamedTuple):
    """`values` has the rule under its key, with any other that must follow it."""

    values: dict[str, Any]
    notes: list[str]


class _Reader:
    def __init__(self, layout: Layout, rulebook: AnyRulebook, answers: Answers) -> None:
        self.layout = layout
        self.rulebook = rulebook
        self.answers = answers
        self.before = getattr(rulebook, layout.key)
        old_rows = layout.rows(self.before)
        self.old = {layout.identity(place, cells): cells for place, cells in enumerate(old_rows)}
        self.typist = Typist(layout, rulebook)
        self.known: dict[str, set[str]] = {}
        for place, column in enumerate(layout.columns):
            if isinstance(column.notation, Words):
                texts = names_for(rulebook, column) + [str(cells[place]) for cells in old_rows]
                self.known[column.field] = {bare(text) for text in texts}
        self.grids = GridReader(layout, answers)
        self.decimal_mark = ""
        self.measures: dict[Column, Measure] = {}

    def is_known(self, column: Column, text: str) -> bool:
        return is_free_text(column) and bare(text) in self.known.get(column.field, ())

    def note_decimal_mark(self, records: list[Record]) -> None:
        """One 0,5 in the table shows what its 1,250 means."""
        marks = set()
        for record in records:
            for column, text in record.items():
                if isinstance(column.notation, Number) and (match := _PLAINLY_DECIMAL.search(text)):
                    marks.add(match[1] or match[2])
        self.decimal_mark = marks.pop() if len(marks) == 1 else ""

    def note_units(self) -> None:
        for column, heading in self.grids.pasted_headings.items():
            if isinstance(column.notation, Number):
                unit = split_heading(without_marks(heading))[1]
                if self.grids.headings.is_exact(heading):
                    unit = ""  # as in `Per km`
                self.measures[column] = Measure(column.notation, heading or column.heading, unit, self.answers)

    def one_of_several(self, column: Column, text: str) -> str:
        """Books give `100/400` for a short and a long range, or `8/4` for two kinds of protection."""
        figures = _TWO_FIGURES.fullmatch(text[:80])
        if not figures or fits(column, text):
            return text
        first, last = figures.groups()
        unit = split_unit(last)[1]
        if is_unit(unit) and not split_unit(first)[1]:
            first = f"{first} {unit}"
        if not fits(column, first) or not fits(column, last):
            return text
        question = f"Where {column.heading} has several figures with / between, which is meant?"
        if self.answers.settle(question, ("The first", "The last")) == 0:
            return first
        return last

    def meanings(self, column: Column, texts: list[str]) -> dict[str, str]:
        """Each different cell of a column, in words that the column reads."""
        meant = {text: as_meant(column, text) for text in texts}
        if column.notation.figures:
            return {text: as_meant(column, self.one_of_several(column, plain)) for text, plain in meant.items()}
        if isinstance(column.notation, Options) and self.grids.headings.name:
            unknown = [text for text, plain in meant.items() if bare(plain) and not fits(column, plain)]
            options = [column.write(option) for option in column.notation.options]
            if len(unknown) <= _MOST_WORDS_ASKED:
                for text in unknown:
                    meant[text] = self.answers.ask(f"Which {column.heading} is {quoted(text)}?", options) or options[0]
        return meant

    def reword(self, records: list[Record]) -> None:
        """Whatever is read as something other than what it says is noted."""
        for column in records[0]:
            if self.grids.is_export and is_free_text(column):
                continue
            meant = self.meanings(column, [record[column] for record in records])
            changed = [record[column] for record in records if meant[record[column]] != record[column]]
            if changed:
                note = f"Under {column.heading}, {quoted(changed[0])} is read as {quoted(meant[changed[0]])}"
                if len(changed) > 1:
                    note += f", with {counted(len(changed) - 1, 'more cell')} like it"
                self.grids.notes.append(f"{note}.")
            for record in records:
                record[column] = meant[record[column]]

    def put(self, cells: Cells, column: Column, text: str) -> Cells:
        try:
            if column in self.measures:
                text = self.measures[column].in_own_unit(text, self.decimal_mark)
            return self.typist.put(cells, column, text, self.decimal_mark)
        except TwoWays as figure:
            question = f"Is {quoted(figure.text)}, under {column.heading}, {figure.large} or {figure.small}?"
            is_small = self.answers.settle(question, (figure.large, figure.small)) == 1
            other_mark = "," if figure.mark == "." else "."
            self.decimal_mark = figure.mark if is_small else other_mark
            return self.put(cells, column, text)

    def in_label_order(self, records: list[Record]) -> list[Record]:
        label = self.grids.headings.label
        layout = self.layout
        if not records or not label or label not in records[0]:
            return records
        placed: dict[str, Record] = {}
        for number, record in enumerate(records):
            try:
                name = label.read(record[label])
                label.check(name)
            except Refusal as refusal:
                raise Fault(layout, refusal, number, label) from None
            if placed.setdefault(name, record) is not record:
                raise Fault(layout, f"{name} is there twice.", number, label)
        wanted = [layout.label(place) for place in range(len(layout.labels) or len(records))]
        if missing := [name for name in wanted if name not in placed]:
            raise Fault(layout, f"There is no row for {missing[0]}.", column=label)
        return [placed[name] for name in wanted]

    def row(self, place: int, record: Record) -> Cells:
        """A column that the table lacks keeps what the row of that name has now."""
        layout = self.layout
        headings = self.grids.headings
        if headings.low and headings.low in record:
            ends = (record.get(end, "") for end in (headings.low, headings.high) if end)
            record = record | {layout.columns[0]: "-".join(filter(bare, ends))}
        given = [column for column in layout.columns if column in record]
        keys = [column for column in given if layout.columns.index(column) in layout.key_places]
        others = [column for column in given if column not in keys]
        others.sort(key=lambda column: column.field in ("av", "dice"))  # these can fill a second cell, so come last

        cells: Cells = tuple(column.default for column in layout.columns)
        cells = self.filled(place, cells, record, keys)
        cells = self.old.get(layout.identity(place, cells), cells)
        if any(column.field == "dice" for column in record):  # damage of 3D means no bonus
            pairs = zip(layout.columns, cells, strict=True)
            cells = tuple(0 if column.field == "bonus" else cell for column, cell in pairs)
        cells = self.filled(place, cells, record, others)
        return self.completed(cells, record)

    def filled(self, place: int, cells: Cells, record: Record, columns: list[Column]) -> Cells:
        for column in columns:
            try:
                cells = self.put(cells, column, record[column])
            except Refusal as refusal:
                raise Fault(self.layout, refusal, place, column, self.layout.row_name(place, cells)) from None
        return cells

    def completed(self, cells: Cells, record: Record) -> Cells:
        """With what the referee gives for all new rows. Every question is asked before any answer is judged."""
        columns = self.layout.columns
        lacking = [column for column, cell in zip(columns, cells, strict=True) if cell is NEEDED]
        answers = {column: self.answer_for_new_rows(column) for column in lacking if column not in record}
        for column, answer in answers.items():
            if not answer:
                continue
            try:
                cells = self.typist.put(cells, column, as_meant(column, answer))
                column.check(cells[columns.index(column)])
            except Refusal as refusal:
                raise Refusal(f"{column.heading} for the new rows: {refusal}") from None
        return cells

    def answer_for_new_rows(self, column: Column) -> str:
        """A book's table of pistols does not say that each is a firearm."""
        layout = self.layout
        if layout.sorts_itself or not layout.grows or layout.columns.index(column) in layout.key_places:
            raise Fault(layout, f"There is no {column.heading} column. Choose the one that holds it.")
        options: list[str] = []
        if isinstance(column.notation, Options):
            options = [column.write(option) for option in column.notation.options]
        elif isinstance(column.notation, Words):
            options = names_for(self.rulebook, column)
        return self.answers.ask(f"There is no {column.heading} column. What do the new rows have?", options)

    def is_unwanted_total(self, record: Record) -> bool:
        for cell in record.values():
            if _TOTAL.fullmatch(cell):
                question = f"Is the last row, {quoted(cell)}, part of the table?"
                return self.answers.settle(question, ("Keep it", LEAVE_OUT)) == 1
        return False

    def read(self, text: str, *, merge: bool) -> Reading:
        layout = self.layout
        records = records_in(text, self.grids, self.is_known)
        if not records and (layout.rule.fewest or not layout.grows):
            raise Fault(layout, "There are headings, but no rows under them.")
        if records and self.is_unwanted_total(records[-1]):
            records.pop()
        records = self.in_label_order(records)
        if not merge or len(records) > layout.rule.longest:
            check_length(layout, len(records))
        if records:
            self.reword(records)
        self.note_decimal_mark(records)
        self.note_units()
        rows = [self.row(place, record) for place, record in enumerate(records)]
        self.answers.insist()
        for measure in self.measures.values():
            self.grids.notes += measure.notes()
        if merge:
            check_rows(layout, rows)  # while a fault's row number is still the paste's
            fresh = {layout.identity(place, cells): cells for place, cells in enumerate(rows)}
            rows = list((self.old | fresh).values())
        value = value_of(layout, rows, self.before)
        return Reading(with_dependants(layout.game, self.rulebook, {layout.key: value}), self.grids.notes)


def can_merge(layout: Layout) -> bool:
    return bool(layout.key_places) and not layout.rule.die


def read_table(layout: Layout, rulebook: AnyRulebook, text: str, answers: Answers, *, merge: bool = False) -> Reading:
    """Raises a Doubt to be answered, or a Refusal. Merging keeps the rows that the text does not mention."""
    reader = _Reader(layout, rulebook, answers)
    try:
        return reader.read(text, merge=merge and can_merge(layout))
    except Fault as fault:
        raise Refusal(f"{fault} {reader.grids.guess}".strip()) from None
