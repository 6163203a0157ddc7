"""A STOCS character's wounds, limbs and states."""

from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton, QSpinBox, QWidget

from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.stocs.actions.care import SetCare
from stocs_desktop.campaign.stocs.actions.overrides import RemoveWound, Retime, SetState
from stocs_desktop.campaign.stocs.injury import has_acted
from stocs_desktop.campaign.stocs.lookups import condition_of, rules_of, sheet_of
from stocs_desktop.campaign.stocs.summary import danger_badge, limb_text, toughness_text, turns_out, wound_text
from stocs_desktop.campaign.stocs.treatment import as_cared_for
from stocs_desktop.campaign.text.wording import number, time_text
from stocs_desktop.gui.health.care import Care, PatientPanel
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.stocs.health.dialogs import LimbDialog, WoundDialog
from stocs_desktop.gui.stocs.health.treatment import TreatmentBox
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.controls import set_number
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.rules.common.countdown import Countdown
from stocs_desktop.rules.stocs.wounds.condition import LimbInjury, Wound

InjuryKey = tuple[str, int | str]


class HealthPanel(PatientPanel):
    def __init__(self, live: LiveCampaign, care: Care, parent: QWidget) -> None:
        super().__init__(live, "stocs/health/panel", parent)
        self._injuries: dict[InjuryKey, Wound | LimbInjury] = {}
        child = self.form.child
        self.total = child(QLabel, "total")
        self.model: RowModel[InjuryKey] = RowModel(self._row, self)
        self.wounds = child(RowView, "wounds")
        self.wounds.attach(self.model, "No wounds")
        self.treatment = TreatmentBox(live, care, child(QWidget, "scroll_body"))
        self.form.fill("treatment", self.treatment)
        self.rounds = child(QSpinBox, "rounds")
        self.unconscious = child(QCheckBox, "unconscious")
        self.panicked = child(QCheckBox, "panicked")
        self.dead = child(QCheckBox, "dead")
        self.care = child(QCheckBox, "care")
        self.add = child(QPushButton, "add")
        self.edit = child(QPushButton, "edit")
        self.remove = child(QPushButton, "remove")
        self.add.clicked.connect(lambda: WoundDialog(live, self, self.who).open())
        child(QPushButton, "add_limb").clicked.connect(lambda: LimbDialog(live, self, self.who).open())
        self.edit.clicked.connect(self._edit)
        self.remove.clicked.connect(self._remove)
        self.wounds.doubleClicked.connect(self._edit)
        self.wounds.selectionModel().selectionChanged.connect(self._follow_selection)
        command(self.wounds, "Edit…", self._edit, "F2")
        command(self.wounds, "Remove", self._remove, "Del", "Backspace")
        self.wounds.offer_commands()
        self.unconscious.clicked.connect(self._knock_out)
        self.rounds.valueChanged.connect(lambda: self._knock_out(self.unconscious.isChecked()))
        self.panicked.clicked.connect(lambda on: live.do(SetState(who=self.who, state="panicked", on=on)))
        self.dead.clicked.connect(lambda on: live.do(SetState(who=self.who, state="dead", on=on)))
        self.care.clicked.connect(
            lambda on: live.do(SetCare(who=self.who, under_care=on, carer=self.treatment.medic.value or ""))
        )

    def _row(self, key: InjuryKey) -> Row:
        injury = self._injuries[key]
        if isinstance(injury, LimbInjury):
            return Row((Item(Badge(limb_text(injury), "warning", "bone"), f"Mends at {time_text(injury.ends)}"),))
        name = injury.location.capitalize()
        detail = wound_text(injury, self.view.now)
        badge = danger_badge(injury.danger, name) if injury.danger else Badge(name, "muted", "bandage")
        return Row((Item(badge, detail, number(-injury.aam)),), tips=((detail,),))

    def show_patient(self, character: Character | None) -> None:
        if not character:
            self.total.clear()
            self.model.show([])
            self.treatment.set_patient("")
            return
        condition = condition_of(self.view, self.who)
        rulebook = rules_of(self.view)
        self.total.setText(f"AAM {number(-condition.total_aam)}")
        self.facts.setText(toughness_text(rulebook, sheet_of(character)))
        self._injuries = {(self.who, wound.number): wound for wound in condition.wounds}
        self._injuries |= {(self.who, limb.location): limb for limb in condition.limbs}
        self.model.show(list(self._injuries))
        self.unconscious.setChecked(condition.wakes is not None)
        if condition.wakes is not None:
            seconds = condition.wakes - self.view.now
            set_number(self.rounds, turns_out(rulebook, seconds, has_acted=has_acted(self.view, self.who)))
        self.panicked.setChecked(condition.panicked)
        self.dead.setChecked(condition.dead)
        self.care.setChecked(as_cared_for(self.view, self.who).under_care)
        for control in (self.unconscious, self.rounds, self.panicked, self.care):
            control.setEnabled(not condition.dead)
        self._follow_selection()

    def _selected(self) -> Wound | LimbInjury | None:
        return self._injuries.get(self.wounds.selected_key())

    def _follow_selection(self) -> None:
        if self.model.changing:
            return
        injury = self._selected()
        self.edit.setEnabled(injury is not None)
        self.remove.setEnabled(injury is not None)
        self.treatment.set_patient(self.who, injury.number if isinstance(injury, Wound) else None)

    def _knock_out(self, on: bool) -> None:
        seconds = self.rounds.value() * rules_of(self.view).round_seconds
        self.live.do(SetState(who=self.who, state="unconscious", on=on, seconds=seconds))

    def _edit(self) -> None:
        injury = self._selected()
        if isinstance(injury, Wound):
            WoundDialog(self.live, self, self.who, injury).open()
        elif injury:
            LimbDialog(self.live, self, self.who, injury).open()

    def _remove(self) -> None:
        injury = self._selected()
        if isinstance(injury, Wound):
            self.live.do(RemoveWound(who=self.who, number=injury.number))
        elif injury:
            self.live.do(Retime(who=self.who, countdown=Countdown(injury.ends, "limb", injury.location)))
