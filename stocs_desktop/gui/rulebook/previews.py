"""Seeing what a table or a rulebook would change, before it does."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFormLayout, QLabel, QPlainTextEdit, QRadioButton, QWidget

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.actions.rules import SetRules
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.house.checks import converted
from stocs_desktop.campaign.house.consequences import consequences
from stocs_desktop.campaign.house.differences import Difference, differences
from stocs_desktop.campaign.house.layout import Layout, layouts
from stocs_desktop.campaign.ruleset import Badge, Tone
from stocs_desktop.campaign.view import View
from stocs_desktop.campaign.wording import counted
from stocs_desktop.exchange.headings import Answers, Doubt
from stocs_desktop.exchange.reading import read_limited
from stocs_desktop.exchange.rulebooks import load_rulebook
from stocs_desktop.exchange.splitting import check_size
from stocs_desktop.exchange.tables import can_merge, read_table
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.controls import Choice, set_note
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.gui.widgets.text import plain_label
from stocs_desktop.rules.books import GAME_TITLES

_TONES: dict[str, Tone] = {"added": "accent", "removed": "danger"}
_TYPING_PAUSE = 200  # milliseconds


class _Preview(FormDialog):
    def __init__(
        self, parent: QWidget, view: View, form: str, title: str, verb: str, perform: Callable[[Action], None]
    ) -> None:
        super().__init__(parent, form, title, verb, 44)
        self._view, self._perform = view, perform
        self._listed: list[tuple[str, Difference]] = []
        self.model: RowModel[int] = RowModel(self._row, self)
        self.changes, self.tally = self.form.child(RowView, "changes"), self.form.child(QLabel, "tally")
        self.changes.attach(self.model)
        self.upsets = self.form.child(QLabel, "upsets")
        self.values: dict[str, Any] = {}

    def _row(self, place: int) -> Row:
        title, difference = self._listed[place]
        name = ": ".join(filter(None, (title, difference.row)))
        item = Item(Badge(name), difference.detail, difference.kind, _TONES.get(difference.kind, "muted"))
        return Row((item,), tips=(tuple(difference.detail.split("; ")),))

    def show_changes(self, values: Mapping[str, Any], unnamed: Layout | None = None) -> None:
        rulebook, known = self._view.records.rulebook(), layouts(self._view.game)
        found = {key: differences(known[key], getattr(rulebook, key), value) for key, value in values.items()}
        self.values = {key: value for key, value in values.items() if found[key]}
        self.model.show([])
        self._listed = [
            ("" if known[key] is unnamed and difference.row else known[key].title, difference)
            for key in self.values
            for difference in found[key]
        ]
        self.model.show(range(len(self._listed)))
        kinds = [difference.kind for _, difference in self._listed]
        tally = ", ".join(f"{kinds.count(kind)} {kind}" for kind in dict.fromkeys(kinds))
        self.tally.setText(f"What would change: {tally}" if tally else "Nothing would change" * bool(values))
        set_note(self.upsets, "\n".join(consequences(self._view, rulebook, replace(rulebook, **self.values))))
        self.ok.setEnabled(bool(self.values))


class PasteDialog(_Preview):
    def __init__(
        self, parent: QWidget, view: View, layout: Layout, text: str, perform: Callable[[Action], None]
    ) -> None:
        check_size(text)
        super().__init__(parent, view, "rulebook/paste", layout.title, "Use this table", perform)
        self._layout = layout
        child = self.form.child
        self.text, self.notes = child(QPlainTextEdit, "text"), child(QLabel, "notes")
        self.merge = child(QRadioButton, "merge")
        self.questions: dict[str, Choice] = {}
        headings, *rows = layout.grid(getattr(view.records.rulebook(), layout.key))
        child(QLabel, "columns").setText(f"Columns, in any order: {', '.join(headings)}.")
        child(QWidget, "how").setVisible(can_merge(layout))
        self.text.setPlaceholderText("\n".join("\t".join(line[:6]) for line in (headings, *rows[:2])))
        self.text.setTabStopDistance(lines(8))
        self.text.setPlainText(text)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._pause.timeout.connect(self._read)
        self.text.textChanged.connect(self._pause.start)
        self.merge.toggled.connect(self._read)
        self._read()
        (self.ok if self.ok.isEnabled() else next(iter(self.questions.values()), self.text)).setFocus()

    def _ask(self, doubt: Doubt) -> None:
        """Earlier questions stay, so that an answer can be changed."""
        if doubt.question not in self.questions:
            self.questions[doubt.question] = choice = Choice()
            choice.chosen.connect(self._read)
            label = plain_label(doubt.question)
            label.setBuddy(choice)
            self.form.child(QFormLayout, "questions").addRow(label, choice)
        self.questions[doubt.question].set_items([("", "Choose…"), *((option, option) for option in doubt.options)])

    def _read(self) -> None:
        self._pause.stop()
        answers = Answers({question: choice.value for question, choice in self.questions.items()})
        text, values, notes, error = self.text.toPlainText(), dict[str, Any](), list[str](), ""
        try:
            if text.strip():
                rulebook = self._view.records.rulebook()
                values, notes = read_table(self._layout, rulebook, text, answers, merge=self.merge.isChecked())
        except Doubt as doubt:
            self._ask(doubt)
            notes = ["Answer the question to see what would change."]
        except Refusal as refusal:
            error = str(refusal)
        for question, choice in self.questions.items():
            self.form.child(QFormLayout, "questions").setRowVisible(choice, question in answers.asked)
        self.show_changes(values, self._layout)
        set_note(self.notes, " ".join(notes))
        set_note(self.error, error)

    def submit(self) -> None:
        if self._pause.isActive():
            self._read()
            raise Refusal(self.error.text())  # stays open: the latest preview has not been seen
        self._perform(SetRules(self.values, f"pasting {self._layout.title}"))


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
        self._perform(SetRules(self.values))
