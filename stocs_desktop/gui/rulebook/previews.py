"""Seeing what a table or a rulebook would change, before it does."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFormLayout, QLabel, QLineEdit, QPlainTextEdit, QRadioButton, QWidget

from stocs_desktop.campaign.actions.rules import SetRules
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.house_rules.checks import converted
from stocs_desktop.campaign.house_rules.consequences import consequences
from stocs_desktop.campaign.house_rules.differences import Difference, differences
from stocs_desktop.campaign.house_rules.layout import Layout, layouts
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.summaries import Badge, Tone
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.text.wording import counted
from stocs_desktop.exchange.headings import Answers, Doubt, Headings
from stocs_desktop.exchange.reading import CODE_PAGES, NotUnicode, decode_text, read_limited
from stocs_desktop.exchange.rulebooks import load_rulebook
from stocs_desktop.exchange.splitting import check_size
from stocs_desktop.exchange.tables import can_merge, read_table
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.rulebook.choosers import ColumnChoosers
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.controls import Choice, set_note
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.gui.widgets.text import plain_label
from stocs_desktop.rules.games import GAME_TITLES

_TONES: dict[str, Tone] = {"added": "accent", "removed": "danger"}
_TYPING_PAUSE = 200  # milliseconds


class _Preview(FormDialog):
    def __init__(
        self, parent: QWidget, view: View, form: str, title: str, verb: str, perform: Callable[[Action], None]
    ) -> None:
        super().__init__(parent, form, title, verb, 44)
        self._view = view
        self._perform = perform
        self._listed: list[tuple[str, Difference]] = []
        self.model: RowModel[int] = RowModel(self._row, self)
        self.changes = self.form.child(RowView, "changes")
        self.tally = self.form.child(QLabel, "tally")
        self.changes.attach(self.model)
        self.upsets = self.form.child(QLabel, "upsets")
        self.values: dict[str, Any] = {}

    def _row(self, place: int) -> Row:
        name, difference = self._listed[place]
        item = Item(Badge(name), difference.detail, difference.kind, _TONES.get(difference.kind, "muted"))
        return Row((item,), tips=(tuple(difference.detail.split("; ")),))

    def show_changes(self, values: Mapping[str, Any], *, unnamed: Layout | None = None) -> None:
        """The rows of `unnamed` are listed without its title, which the dialog already has."""
        rulebook = self._view.records.rulebook()
        known = layouts(self._view.game)
        found = {key: differences(known[key], getattr(rulebook, key), value) for key, value in values.items()}
        self.values = {key: value for key, value in values.items() if found[key]}
        self.model.show([])
        self._listed = []
        for key in self.values:
            for difference in found[key]:
                if known[key] is unnamed and difference.row:
                    self._listed.append((difference.row, difference))
                elif difference.row:
                    self._listed.append((f"{known[key].title}: {difference.row}", difference))
                else:
                    self._listed.append((known[key].title, difference))
        self.model.show(range(len(self._listed)))
        self.tally.setText(self._tally_text() if values else "")
        set_note(self.upsets, "\n".join(consequences(self._view, rulebook, replace(rulebook, **self.values))))
        self.ok.setEnabled(bool(self.values))

    def _tally_text(self) -> str:
        if not self._listed:
            return "Nothing would change"
        counts = Counter(difference.kind for _, difference in self._listed)
        return "What would change: " + ", ".join(f"{count} {kind}" for kind, count in counts.items())


class PasteDialog(_Preview):
    """`source` is pasted text, or the contents of a file."""

    def __init__(
        self, parent: QWidget, view: View, layout: Layout, source: str | bytes, perform: Callable[[Action], None]
    ) -> None:
        self._in_a_code_page = b""  # the file, if the referee has to say how it is read
        if isinstance(source, str):
            text = source
        else:
            try:
                text = decode_text(source)
            except NotUnicode:
                self._in_a_code_page = source
                text = source.decode(next(iter(CODE_PAGES)), "replace")
        check_size(text)
        super().__init__(parent, view, "rulebook/paste", layout.title, "Use this table", perform)
        self.setMinimumWidth(min(lines(64), parent.window().width()))
        self._layout = layout
        child = self.form.child
        self.text = child(QPlainTextEdit, "text")
        self.notes = child(QLabel, "notes")
        self.merge = child(QRadioButton, "merge")
        self.encoding = child(Choice, "encoding")
        self.columns = ColumnChoosers(list(Headings(layout).choices), self)
        self.form.fill("choosers", self.columns)
        self.questions: dict[str, Choice] = {}
        self.blanks: dict[str, QLineEdit] = {}  # for the questions that take a typed answer
        self._chosen: list[str] = []
        self.encoding.set_items(CODE_PAGES.items())
        child(QWidget, "encoding_row").setVisible(bool(self._in_a_code_page))
        child(QWidget, "how").setVisible(can_merge(layout))
        example = layout.grid(getattr(view.records.rulebook(), layout.key))[:3]
        self.text.setPlaceholderText("\n".join("\t".join(line[:6]) for line in example))
        self.text.setTabStopDistance(lines(8))
        self.text.setPlainText(text)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._pause.timeout.connect(self._read)
        self.text.textChanged.connect(self._pause.start)
        self.merge.toggled.connect(self._read)
        self.encoding.chosen.connect(self._decode_again)
        self.columns.chosen.connect(self._take_choices)
        self._read()
        self._first_to_fill().setFocus()

    def _first_to_fill(self) -> QWidget:
        if self.ok.isEnabled():
            return self.ok
        fields: list[QWidget] = [*self.questions.values(), *self.blanks.values(), self.text]
        return fields[0]

    def _decode_again(self, encoding: str) -> None:
        self.text.setPlainText(self._in_a_code_page.decode(encoding, "replace"))
        self._read()

    def _take_choices(self) -> None:
        self._chosen = self.columns.choices
        self._read()

    def _add_question(self, question: str, field: QWidget) -> None:
        label = plain_label(question)
        label.setBuddy(field)
        field.setMinimumWidth(lines(10))
        self.form.child(QFormLayout, "questions").addRow(label, field)

    def _show_questions(self, asked: Mapping[str, Sequence[str]]) -> None:
        """One that has been answered stays, so that the answer can be changed."""
        for question, options in asked.items():
            if options and question not in self.questions:
                self.questions[question] = Choice()
                self.questions[question].chosen.connect(self._read)
                self._add_question(question, self.questions[question])
            elif not options and question not in self.blanks:
                self.blanks[question] = QLineEdit()
                self.blanks[question].textEdited.connect(lambda: self._pause.start())
                self._add_question(question, self.blanks[question])
            if options:
                self.questions[question].set_items([("", "Choose…"), *((option, option) for option in options)])
        for question, field in (*self.questions.items(), *self.blanks.items()):
            self.form.child(QFormLayout, "questions").setRowVisible(field, question in asked)

    def _set_tab_order(self) -> None:
        """Choosers and questions are made after the buttons, and would come after them."""
        whole = self.form.child(QRadioButton, "whole")
        answers = (*self.questions.values(), *self.blanks.values())
        order = (self.text, self.encoding, *self.columns.choosers, whole, self.merge, *answers, self.changes)
        for first, second in pairwise(order):
            self.setTabOrder(first, second)

    def _answers(self) -> Answers:
        given = {question: choice.value for question, choice in self.questions.items()}
        typed = {question: blank.text() for question, blank in self.blanks.items()}
        return Answers(given | typed, self._chosen)

    def _read(self) -> None:
        self._pause.stop()
        answers = self._answers()
        text = self.text.toPlainText()
        values: dict[str, Any] = {}
        notes: list[str] = []
        error = ""
        try:
            if text.strip():
                rulebook = self._view.records.rulebook()
                values, notes = read_table(self._layout, rulebook, text, answers, merge=self.merge.isChecked())
        except Doubt:
            notes = ["Answer each question, or choose a column above, to see what would change."]
        except Refusal as refusal:
            error = str(refusal)
        headings = [column.heading for column in answers.columns]
        if self._chosen and headings and headings != self.columns.headings:
            self._chosen = []  # they were chosen for another table
            self._read()
            return
        if self._in_a_code_page:
            notes.insert(0, f"The file is not in Unicode, and is read as {self.encoding.currentText()}.")
        if answers.columns or not answers.asked:
            self.columns.present(answers.columns)
        self._show_questions(answers.asked)
        self._set_tab_order()
        self.show_changes(values, unnamed=self._layout)
        self.notes.setText("\n".join(notes))
        set_note(self.error, error)

    def submit(self) -> None:
        if self._pause.isActive():
            self._read()
            raise Refusal(self.error.text())  # stays open: the latest preview has not been seen
        self._perform(SetRules(values=self.values, label=f"pasting {self._layout.title}"))


def read_rulebook(view: View, path: Path) -> dict[str, Any]:
    data = read_limited(path)
    try:
        game, entries = load_rulebook(data)
    except Refusal as refusal:
        raise Refusal(f"{path.name} was not imported. {refusal}") from refusal
    if game != view.game:
        raise Refusal(f"{path.name} is for {GAME_TITLES[game]}, and this campaign plays {GAME_TITLES[view.game]}.")
    return {key: converted(layouts(game)[key], entry.value) for key, entry in entries.items()}


class RulebookDialog(_Preview):
    def __init__(
        self, parent: QWidget, view: View, name: str, values: Mapping[str, Any], perform: Callable[[Action], None]
    ) -> None:
        super().__init__(parent, view, "rulebook/import", "Import a rulebook", "Use these rules", perform)
        self.show_changes(values)
        self.form.child(QLabel, "about").setText(
            f"{name} differs from this campaign in {counted(len(self.values), 'rule')}. "
            "Past rolls, wounds and gear that is already carried stay as they are."
        )

    def submit(self) -> None:
        self._perform(SetRules(values=self.values))
