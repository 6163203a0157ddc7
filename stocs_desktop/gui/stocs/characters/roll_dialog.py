"""Rolling any skill or attribute."""

from PySide6.QtWidgets import QCheckBox, QLabel, QSpinBox, QWidget

from stocs_desktop.campaign.actions.sheets import RollTask
from stocs_desktop.campaign.stocs.luck import luck_terms
from stocs_desktop.campaign.text.wording import chance_text, number
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.stocs.luck import offer_luck
from stocs_desktop.gui.widgets.controls import Choice
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.difficulty import difficulty_terms, offer_difficulties
from stocs_desktop.gui.widgets.figures import TermsView
from stocs_desktop.rules.common.terms import Terms, total
from stocs_desktop.rules.stocs.characters.person import task_terms


class RollDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, who: str, what: str) -> None:
        super().__init__(parent, "stocs/characters/roll", f"{live.view.participant(who).name}: {what}", "Roll", 22)
        self._live, self._who, self._what = live, who, what
        child, levels = self.form.child, live.view.rulebook.difficulties
        self.difficulty, self.modifier = child(Choice, "difficulty"), child(QSpinBox, "modifier")
        self.lucky = child(QCheckBox, "lucky")
        offer_difficulties(self.difficulty, levels)
        offer_luck(self.lucky, live.view, who)
        for signal in (self.difficulty.chosen, self.modifier.valueChanged, self.lucky.toggled):
            signal.connect(self._refresh)
        self._refresh()

    def _modifiers(self) -> Terms:
        return difficulty_terms(self.difficulty, self.modifier)

    def _refresh(self) -> None:
        view, child = self._live.view, self.form.child
        terms = (*task_terms(view.rulebook, view.person(self._who), self._what), *self._modifiers())
        terms += luck_terms(view.rulebook) * self.lucky.isChecked()
        child(TermsView, "terms").set_terms(terms)
        child(QLabel, "needed").setText(number(total(terms)))
        child(QLabel, "chance").setText(f"Roll d20, at or under: {chance_text(terms)}")

    def submit(self) -> None:
        self._live.attempt(RollTask(self._who, self._what, self._modifiers(), self.lucky.isChecked()))
