"""Changing or striking a recent action, with a preview of what will differ."""

from random import Random
from typing import Any, cast

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from stocs_desktop.campaign.actions.corrections import Correct
from stocs_desktop.campaign.actions.turns import NextRound, NextTurn, TurnTo
from stocs_desktop.campaign.corrections.amendment import Amendment
from stocs_desktop.campaign.corrections.outcome import Outcome, work_out
from stocs_desktop.campaign.corrections.replay import Timeline
from stocs_desktop.campaign.engine.table_dice import LUCK, DiceMode, Question, TableDice, parse_roll
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.text.wording import capitalised, counted, span_text
from stocs_desktop.gui.game_ui import game_ui_of
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.look.theme import lines, metrics
from stocs_desktop.gui.widgets.controls import Choice, ElidedLabel, set_note
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.eliding import shortened
from stocs_desktop.gui.widgets.text import plain_label
from stocs_desktop.rules.common.dice import Roll

_DICE_SHOWN = 24


class CorrectDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, entry: int, timeline: Timeline) -> None:
        super().__init__(parent, "log/correct", "Correct an action", "Correct", 56)
        self._live = live
        self._entry = entry
        self._timeline = timeline
        self._old = old = timeline.played[timeline.place]
        self._then = View(old.before)
        self._inputs = old.action.inputs()
        self._seed = live.session.generator.random()  # so that changing a field and back rerolls nothing
        self._fresh: tuple[Roll, ...] = ()
        child = self.form.child
        self.victim, self.armour, self.first = (child(Choice, name) for name in ("victim", "armour", "first"))
        self.numbers = {name: child(QSpinBox, name) for name in ("range_m", "modifier", "damage")}
        self.stances = {name: child(QCheckBox, name) for name in ("cover", "moving", "prone")}
        if not game_ui_of(live.view).has_prone:
            self.stances.pop("prone").hide()
        self.critical = child(QCheckBox, "critical")
        self.strike = child(QCheckBox, "strike")
        self.seconds = child(QLineEdit, "seconds")
        self.preview = child(QPlainTextEdit, "preview")
        self.warning = child(QLabel, "warning")
        self.dice: dict[int, QLineEdit] = {}
        later = len(timeline.played) - timeline.place - 1
        child(ElidedLabel, "title").setText(
            f"{capitalised(old.label)}, {counted(later, 'action')} ago" if later else capitalised(old.label)
        )
        self.resize(lines(56), lines(32))
        self._fill()
        self._list_dice()
        self.victim.chosen.connect(self._follow_victim)
        changes = [box.chosen for box in (self.victim, self.armour, self.first)]
        changes += [spin.valueChanged for spin in self.numbers.values()]
        changes += [box.clicked for box in self.findChildren(QCheckBox)]
        for signal in (*changes, *(field.textEdited for field in (self.seconds, *self.dice.values()))):
            signal.connect(self._preview)
        self._preview()

    def _fill(self) -> None:
        inputs = self._inputs
        then = self._then
        fields = self.form.child(QFormLayout, "fields")
        victim = inputs.get("victim")
        people = dict.fromkeys([*([victim] if victim else []), *(c.who for c in then.present())])
        self.victim.set_items((who, then.participant(who).name) for who in people)
        for name, spin in self.numbers.items():
            spin.setValue(inputs.get(name, 0))
        self.critical.setChecked(inputs.get("critical", False))
        self.seconds.setText(span_text(inputs.get("seconds", 0)))
        later = list(enumerate(self._timeline.played))[self._timeline.place + 1 :]
        movable = [
            (place, capitalised(p.label))
            for place, p in later
            if not isinstance(p.action, NextTurn | NextRound | TurnTo)
        ]
        self.first.set_items([(None, "Nothing that was entered later"), *reversed(movable)])
        rows: dict[str, object] = {
            **dict.fromkeys(("victim", "armour"), victim),
            "stances": "range_m" in inputs,
            **{name: name in inputs for name in ("range_m", "modifier", "seconds")},
            "damage_row": "damage" in inputs,
            "first": movable,
        }
        for name, shown in rows.items():
            fields.setRowVisible(cast(QWidget, self.form.child(QObject, name)), bool(shown))
        if victim:
            self._follow_victim()

    def _follow_victim(self) -> None:
        then = self._then
        who = self.victim.value
        character = then.find(Character, who)
        combatant = then.combatant(who)
        worn = [piece.name for piece in character.sheet.armour] if character else []
        listed = [piece.name for piece in then.records.rulebook().armour if piece.name not in worn] * bool(character)
        self.armour.set_items(
            [
                (None, f"As it was: {', '.join(worn) or 'none'}"),
                *(((name, True), f"Had on: {name}") for name in listed),
                *(((name, False), f"Did not have on: {name}") for name in worn),
            ]
        )
        for part, box in self.stances.items():
            box.setChecked(bool(combatant and getattr(combatant.tactics.stance, part)))

    def _list_dice(self) -> None:
        layout = self.form.child(QFormLayout, "dice_fields")
        rolled = zip(self._old.asks, self._old.rolls, strict=True)
        typed = [(n, ask, roll) for n, (ask, roll) in enumerate(rolled) if ask.purpose != LUCK and not ask.guesses]
        for place, ask, roll in typed[:_DICE_SHOWN]:
            field = self.dice[place] = QLineEdit(" ".join(map(str, roll.faces or [roll.total])), maxLength=400)
            field.setAccessibleName(ask.label)
            layout.addRow(plain_label(shortened(ask.label, metrics(), lines(15))), field)
        self.form.child(QLabel, "dice_title").setVisible(bool(typed))

    def _amendment(self) -> Amendment:
        first = self.first.value
        if self.strike.isChecked():
            return Amendment(strike=True, first=first)
        inputs = self._inputs
        old = self._old
        combatant = self._then.combatant(self.victim.value) if "range_m" in inputs else None
        rolls = {
            place: parse_roll(old.asks[place], field.text()) for place, field in self.dice.items() if field.isModified()
        }
        values: dict[str, Any] = {name: spin.value() for name, spin in self.numbers.items()}
        values |= {"victim": self.victim.value, "critical": self.critical.isChecked()}
        values |= {"seconds": self._then.parse_span(self.seconds.text())} if "seconds" in inputs else {}
        ticks = {part: box.isChecked() for part, box in self.stances.items()}
        return Amendment(
            armour=self.armour.value,
            stances={
                part: on for part, on in ticks.items() if combatant and on != getattr(combatant.tactics.stance, part)
            },
            rolls={place: roll for place, roll in rolls.items() if roll != old.rolls[place]},
            first=first,
            **{name: value for name, value in values.items() if name in inputs and value != inputs[name]},
        )

    def _work_out(self, change: Amendment) -> tuple[Outcome, str]:
        """Where the app rolls the new dice, those of the preview are the ones that will count."""
        session = self._live.session

        def attempt(mode: DiceMode | None) -> tuple[Outcome, TableDice]:
            dice = TableDice(mode, Random(self._seed))
            death_only = session.luck_for_death_only
            return work_out(self._live.view, self._timeline, change, dice, luck_for_death_only=death_only), dice

        try:
            outcome, dice = attempt(session.dice_mode)
        except Question as question:
            self._fresh = ()
            return attempt(None)[
                0
            ], f"It will ask for more, starting with “{question.ask.label}”. This preview uses sample dice for that."
        self._fresh = tuple(dice.rolls)
        return outcome, ""

    def _preview(self) -> None:
        try:
            if (change := self._amendment()) == Amendment():
                told = "Change what was wrong. Every later action is then played again with the dice it had."
                warning = ""
                self.ok.setEnabled(False)
            else:
                outcome, warning = self._work_out(change)
                told = "\n\n".join([*outcome.lost, *outcome.differences]) or "No result changes."
                warning = (
                    f"{counted(len(outcome.lost), 'action')} can no longer happen. " * bool(outcome.lost) + warning
                )
                self.ok.setEnabled(True)
        except Refusal as refusal:
            told = ""
            warning = str(refusal)
            self.ok.setEnabled(False)
        self.preview.setPlainText(told)
        set_note(self.warning, warning.strip())

    def submit(self) -> None:
        self._live.attempt(Correct(entry=self._entry, change=self._amendment()), self._fresh)
