"""Generating NPCs and animals."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QSpinBox, QWidget

from stocs_desktop.campaign.actions.combatants import Arrival
from stocs_desktop.campaign.stocs.actions.sheets import GenerateNpcs
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.text.search import folded
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.widgets.controls import Choice
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.text import tidy
from stocs_desktop.rules.stocs.characters.sheet import Beast
from stocs_desktop.rules.stocs.rulebook import Rulebook


def _singular(name: str) -> str:
    return folded(name).removesuffix("s")


def is_npc_kind(rulebook: Rulebook, name: str) -> bool:
    kinds = {folded(row.name) for row in rulebook.archetypes} | {folded(beast.name) for beast in rulebook.bestiary}
    return folded(name) in kinds or _singular(name) in kinds


class NpcDialog(FormDialog):
    made = Signal(str)

    def __init__(
        self, live: LiveCampaign, parent: QWidget, *, arrival: Arrival | None = None, count: int = 1, like: str = ""
    ) -> None:
        """With an `arrival`, they are meant for the fight on screen."""
        super().__init__(parent, "stocs/characters/npcs", "Quick NPCs", "Make")
        self._live = live
        self._arrival = arrival or Arrival()
        child = self.form.child
        rulebook = rules_of(live.view)
        self.kind = child(Choice, "kind")
        self.competence = child(Choice, "competence")
        self.count = child(QSpinBox, "count")
        self.join = child(QCheckBox, "join")
        self.name = child(QLineEdit, "name")
        self.group = child(QLineEdit, "group")
        kinds = [
            *((row, row.name) for row in rulebook.archetypes),
            *((beast, f"{beast.name} (animal)") for beast in rulebook.bestiary),
        ]
        self.kind.set_items(kinds)
        self.kind.set_value(next((row for row, name in kinds if _singular(like) in folded(name)), None))
        self.competence.set_items((row, row.name) for row in rulebook.competences)
        self.competence.setCurrentIndex(min(1, self.competence.count() - 1))
        self.count.setValue(count)
        self.join.setChecked(arrival is not None)
        if self._arrival.waiting:
            self.join.setText("Add to the fight, as hidden reinforcements")
        self.kind.currentIndexChanged.connect(self._describe)
        self.competence.currentIndexChanged.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        kind = self.kind.value
        self.name.setPlaceholderText(kind.name)
        self.competence.setEnabled(not isinstance(kind, Beast))
        if isinstance(kind, Beast):
            weapons = ", ".join(f"{weapon.name} {weapon.damage}" for weapon in kind.weapons)
            animal = kind.animal
            told = f"Aptitude {kind.aptitude}, attack chance {animal.attack_chance}, speed {animal.speed} m. {weapons}."
        else:
            pairs = zip(kind.skills[:3], self.competence.value.levels, strict=False)
            told = ", ".join(f"{level} {skill}" for skill, level in pairs) + ", as far as skill points allow."
        self.form.child(QLabel, "about").setText(told)

    def submit(self) -> None:
        competence = self.competence.value.name if self.competence.isEnabled() else ""
        action = GenerateNpcs(
            kind=self.kind.value.name,
            competence=competence,
            count=self.count.value(),
            name=tidy(self.name.text()),
            group=tidy(self.group.text()),
            join=self.join.isChecked(),
            arrival=self._arrival,
        )
        self._live.attempt(action)
        self.made.emit(action.ids()[0])
