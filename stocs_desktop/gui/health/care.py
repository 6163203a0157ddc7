"""What the health panels and treatment boxes of both games share."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QSpinBox, QWidget

from stocs_desktop.campaign.actions.roster import SetWatched
from stocs_desktop.campaign.engine.medics import medics_for
from stocs_desktop.campaign.model.entities import Character, Combatant, Entity, Fight, Status
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.widgets.controls import Choice, ElidedLabel
from stocs_desktop.rules.common.medic import Medic


class Care(QObject):
    """The referee's standing choices, shared by every treatment box."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.medics: dict[str, str] = {}  # by patient; otherwise the best one at hand
        self.skill = 10
        self.tools: dict[str, bool] = {}  # by medic, where the referee has overruled what they carry
        self.facilities = 0
        self.repeat = False
        self.waits: dict[bool, bool] = {True: False, False: True}  # by whether a fight is on


class PatientPanel(Panel):
    """Everything about one character's health, and the referee's last word on it."""

    who = ""

    def __init__(self, live: LiveCampaign, form: str, parent: QWidget) -> None:
        super().__init__(live, form, parent)
        child = self.form.child
        self.name = child(ElidedLabel, "name")
        self.facts = child(ElidedLabel, "facts")
        self.watched = child(QCheckBox, "watched")
        self.watched.clicked.connect(lambda on: live.do(SetWatched(ids=(self.who,), watched=on)))

    def show_character(self, who: str) -> None:
        if who != self.who:
            self.who = who
            self.redraw()

    def refresh(self) -> None:
        character = self.view.find(Character, self.who)
        self.form.widget.setEnabled(character is not None and not character.archived)
        self.name.setText(character.name if character else "Select a character")
        self.facts.setText("")
        if character:
            self.watched.setChecked(character.watched or character.role == "player")
            self.watched.setEnabled(character.role != "player")
        self.show_patient(character)

    def show_patient(self, character: Character | None) -> None:
        raise NotImplementedError


class _Ability(NamedTuple):
    made_from: object
    level: int


class MedicBox(Panel):
    """Chooses a medic for one patient, and starts treatment."""

    ignores = frozenset({Combatant, Fight})
    ignores_log = True
    _ranked: object = None

    def __init__(self, live: LiveCampaign, care: Care, form: str, parent: QWidget) -> None:
        super().__init__(live, form, parent)
        self.care = care
        self.patient = ""
        self.wound: int | None = None
        self._abilities: dict[str, _Ability] = {}
        child = self.form.child
        self.medic = child(Choice, "medic")
        self.skill = child(QSpinBox, "skill")
        self.chance = child(QLabel, "chance")
        self.warning = child(QLabel, "warning")
        self.medic.chosen.connect(self._keep_medic)
        care.changed.connect(self.redraw)

    def set_patient(self, who: str, wound: int | None = None) -> None:
        if (who, wound) != (self.patient, self.wound) or self.isHidden() == bool(who):
            self.patient = who
            self.wound = wound
            self.redraw()
            self.setVisible(bool(who))

    def _company(self) -> object:
        fight = self.view.fight
        return fight and fight.running, [(c.who, c.side) for c in self.view.present()]

    def is_affected_by(self, kinds: set[type[Entity]]) -> bool:
        """Passing a turn changes nothing here, and ranking the medics takes a while."""
        return super().is_affected_by(kinds) or self._ranked != self._company()

    def _keep_medic(self, who: str) -> None:
        self.care.medics[self.patient] = who
        self.care.changed.emit()

    def offer_medics(self, skill: str, ability: Callable[[str], int], at_work: Medic | None) -> None:
        """Most actions change one or two people, so the others' `ability` at that skill is not worked out again."""
        view = self.view
        fight = view.fight
        shared = (skill, view.records.rulebook(), fight and fight.ended)

        def known_ability(who: str) -> int:
            made_from = (shared, view.get(Character, who), view.get(Status, who), view.combatant(who))
            known = self._abilities.get(who)
            if not known or known.made_from != made_from:
                known = _Ability(made_from, ability(who))
                self._abilities[who] = known
            return known.level

        medics = medics_for(view, self.patient, known_ability)
        self._ranked = self._company()
        self.medic.set_items([*((medic.id, medic.name) for medic in medics), ("", "Someone with skill…")])
        self.medic.set_value(self.care.medics.get(self.patient, at_work.id if at_work else None))
        self.skill.setVisible(not self.medic.value)

    def stabilise_now(self) -> None:
        raise NotImplementedError
