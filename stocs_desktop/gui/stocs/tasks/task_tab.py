"""One roll: alone, as a team or opposed, at any pace."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QLineEdit, QSpinBox, QWidget

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.tasks import Opponent, Undertake
from stocs_desktop.campaign.stocs.check_words import chance_text
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.stocs.luck import luck_terms
from stocs_desktop.campaign.text.wording import number, span_text, sum_text
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.stocs.luck import offer_luck
from stocs_desktop.gui.stocs.tasks.cast import Cast, offer_skills, parse_helpers
from stocs_desktop.gui.widgets.controls import Choice, KeyButton, set_note, set_number
from stocs_desktop.gui.widgets.difficulty import choose_usual_difficulty, difficulty_terms, offer_difficulties
from stocs_desktop.gui.widgets.entry import complain_of_unread_text
from stocs_desktop.gui.widgets.figures import FiguresView, term_rows
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.rules.common.dice import Subject
from stocs_desktop.rules.common.terms import Terms, total
from stocs_desktop.rules.stocs.characters.skills import skill_for

_NOBODY = None
_NUMBER = ""


class TaskTab(Panel):
    def __init__(self, live: LiveCampaign, cast: Cast, parent: QWidget) -> None:
        super().__init__(live, "stocs/tasks/task", parent)
        self._cast = cast
        child = self.form.child
        self.skill = child(Choice, "skill")
        self.mode = child(Choice, "mode")
        self.difficulty = child(Choice, "difficulty")
        self.pace = child(Choice, "pace")
        self.opponent = child(Choice, "opponent")
        self.opponent_skill = child(Choice, "opponent_skill")
        self.modifier = child(QSpinBox, "modifier")
        self.opponent_value = child(QSpinBox, "opponent_value")
        self.hired = child(QLineEdit, "hired")
        self.span = child(QLineEdit, "span")
        self.secret = child(QCheckBox, "secret")
        self.lucky = child(QCheckBox, "lucky")
        self.figures = child(FiguresView, "figures")
        self.needed = child(QLabel, "needed")
        self.problem = child(QLabel, "problem")
        self.button = child(KeyButton, "attack")
        self.duration = child(QLabel, "duration")
        self._usual_opposition = self.opponent_value.value()
        self.button.set_key("Enter")
        self.mode.set_items([(False, "Each alone"), (True, "All as one team")])
        offer_skills(self.skill, self.view, ())
        self.skill.set_value(skill_for(rules_of(self.view), "perception"))
        self.skill.chosen.connect(self.opponent_skill.set_value)
        self.opponent.chosen.connect(lambda: self.opponent_skill.set_value(self.skill.value))
        for choice in self.findChildren(Choice):
            choice.chosen.connect(self.redraw)
        for signal in (self.modifier.valueChanged, self.opponent_value.valueChanged, self.lucky.clicked, cast.changed):
            signal.connect(self.redraw)
        for field in (self.hired, self.span):
            field.textEdited.connect(self.redraw)
        self.button.clicked.connect(self.roll)
        command(self, "Roll", self.roll, "Return", "Enter").setAutoRepeat(False)

    def action(self) -> Undertake:
        team = self.mode.value
        opponent = None
        if self.opponent.value is not _NOBODY:
            opponent = Opponent(self.opponent.value, self.opponent_skill.value, self.opponent_value.value())
        return Undertake(
            ids=self._cast.ids,
            skill=self.skill.value,
            team=team,
            hired=parse_helpers(self.hired.text()) if team else (),
            pace=self.pace.value,
            modifiers=difficulty_terms(self.difficulty, self.modifier),
            opponent=opponent,
            seconds=self.view.parse_span(self.span.text()) if self.span.text().strip() else 0,
            secret=self.secret.isChecked(),
            lucky=self.lucky.isChecked(),
        )

    def roll(self) -> None:
        self.refresh()
        if self.button.isEnabled() and not complain_of_unread_text(self):
            self.live.guarded(self._attempt)

    def _attempt(self) -> None:
        self.live.attempt(self.action())
        self._forget_circumstances()

    def _forget_circumstances(self) -> None:
        """They served one task. The skill stays, and so does who rolls it."""
        self.span.clear()
        self.hired.clear()
        set_number(self.modifier, 0)
        choose_usual_difficulty(self.difficulty, rules_of(self.view).difficulties)
        self.pace.set_value(1)
        self.opponent.set_value(_NOBODY)
        set_number(self.opponent_value, self._usual_opposition)
        self.secret.setChecked(False)
        self.lucky.setChecked(False)
        self.redraw()

    def _duration_text(self) -> str:
        if not self.span.text().strip():
            return ""
        full_time = self.view.parse_span(self.span.text())
        if self.pace.value == 1:
            return f"The clock moves by {span_text(full_time)}."
        return f"The clock moves by 1/{self.pace.value} of {span_text(full_time)}."

    def _offer(self) -> None:
        view = self.view
        ids = self._cast.ids
        team = self.mode.value
        offer_skills(self.skill, view, ids)
        offer_difficulties(self.difficulty, rules_of(view).difficulties)
        others = [(person.id, person.name) for person in self._cast.at_hand() if person.id not in ids]
        self.opponent.set_items([(_NOBODY, "Nobody"), (_NUMBER, "Someone with skill…"), *others])
        offer_skills(self.opponent_skill, view, filter(None, [self.opponent.value]))
        self.opponent_skill.setVisible(bool(self.opponent.value))
        self.opponent_value.setVisible(self.opponent.value == _NUMBER)
        paces = [(1, "Full time"), (2, "Half time, half skill")]
        if team:
            paces.append((4, "A quarter of both"))
        self.pace.set_items(paces)
        self.form.child(QFormLayout, "fields").setRowVisible(self.hired, team)

    def refresh(self) -> None:
        self._offer()
        try:
            attempts = self.action().attempts(self.view)
            problem = ""
        except Refusal as refusal:
            attempts = []
            problem = str(refusal)
        set_note(self.problem, problem)
        set_note(self.duration, "" if problem else self._duration_text())
        self.button.setEnabled(not problem)
        if len(attempts) == 1:
            self._show_one_roll(*attempts[0])
        else:
            self._show_rolls(attempts)

    def _show_one_roll(self, subject: Subject, name: str, terms: Terms) -> None:
        offer_luck(self.lucky, self.view, subject.id)
        if self.lucky.isChecked():
            terms += luck_terms(rules_of(self.view))
        self.figures.set_rows(term_rows(terms))
        self.form.child(QLabel, "chance").setText(f"{name}: d20 at or under, {chance_text(terms)}")
        self.needed.setText(number(total(terms)))

    def _show_rolls(self, attempts: list[tuple[Subject, str, Terms]]) -> None:
        offer_luck(self.lucky, self.view, who="")
        self.figures.set_rows(tuple((f"{name}: {sum_text(terms)}", chance_text(terms)) for _, name, terms in attempts))
        self.form.child(QLabel, "chance").setText("Each rolls a d20, at or under their own total" if attempts else "")
        self.needed.setText("–")
