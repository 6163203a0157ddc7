"""Typing in a character or a vehicle with just what a fight needs."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QLayout, QLineEdit, QRadioButton, QSpinBox, QWidget

from stocs_desktop.campaign.actions.combatants import Arrival, CreateAndJoin
from stocs_desktop.campaign.engine.participants import unused_name
from stocs_desktop.campaign.model.entities import new_id
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.gear_words import harm_text
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.stocs.summary import toughness_text
from stocs_desktop.campaign.text.search import folded
from stocs_desktop.campaign.text.wording import modifier_text
from stocs_desktop.gui.combat.arrival import ArrivalBox
from stocs_desktop.gui.combat.entry_dialogs import QuickDialog
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.widgets.controls import Choice
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.text import tidy
from stocs_desktop.rules.stocs.characters.sheet import ATTRIBUTES, Animal, Sheet
from stocs_desktop.rules.stocs.characters.skills import skill_for
from stocs_desktop.rules.stocs.characters.tables import Use
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.vehicles.chassis import Model
from stocs_desktop.rules.stocs.vehicles.garage import build

_SKILLS: dict[str, Use] = {
    "firearms": "shooting",
    "melee": "melee defence",
    "unarmed": "unarmed defence",
    "medicine": "medicine",
}


class QuickCharacterDialog(QuickDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, name: str, count: int, arrival: Arrival) -> None:
        super().__init__(live, parent, "stocs/combat/quick_character", name, count, arrival)
        child = self.form.child
        rulebook = rules_of(live.view)
        self.by_attributes = child(QRadioButton, "by_attributes")
        self.aptitude = child(QSpinBox, "aptitude")
        self.scores = {attribute: child(QSpinBox, attribute) for attribute in ATTRIBUTES}
        self.skills = {skill_for(rulebook, use): child(QSpinBox, field) for field, use in _SKILLS.items()}
        self.weapons = [child(Choice, "weapon"), child(Choice, "second_weapon")]
        self.armour = [child(Choice, "armour"), child(Choice, "second_armour")]

        for boxes, catalogue in ((self.weapons, rulebook.weapons), (self.armour, rulebook.armour)):
            for box in boxes:
                box.set_items([(None, "None"), *((item, item.name) for item in catalogue)])
                box.chosen.connect(self._refresh)
        for spin in (self.aptitude, *self.scores.values()):
            spin.valueChanged.connect(self._refresh)
        self.by_attributes.toggled.connect(self._refresh)
        self.role.chosen.connect(self._follow_role)
        self._refresh()

    def _follow_role(self, role: str) -> None:
        if role == "player":
            self.by_attributes.setChecked(True)

    def sheet(self) -> Sheet:
        rated = self.by_attributes.isChecked()
        return Sheet(
            scores={attribute: spin.value() for attribute, spin in self.scores.items() if rated},
            aptitude=0 if rated else self.aptitude.value(),
            typed_skills={skill: spin.value() for skill, spin in self.skills.items() if spin.value()},
            animal=Animal(predator=True) if self.form.child(QCheckBox, "animal").isChecked() else None,
            weapons=tuple(box.value for box in self.weapons if box.value),
            armour=tuple(dict.fromkeys(box.value for box in self.armour if box.value)),
        )

    def _refresh(self) -> None:
        child = self.form.child
        rulebook = rules_of(self._live.view)
        sheet = self.sheet()
        fields = child(QFormLayout, "fields")
        fields.setRowVisible(child(QLayout, "aptitude_row"), not self.by_attributes.isChecked())
        fields.setRowVisible(child(QLayout, "attributes_row"), self.by_attributes.isChecked())
        for spin in self.skills.values():
            spin.setSpecialValueText(f"({sheet.aptitude or rulebook.skill_base})")
        weapon = next(iter(sheet.weapons), rulebook.unarmed)
        child(QLabel, "facts").setText(f"{toughness_text(rulebook, sheet)}\n{weapon.name}: {harm_text(weapon)}")


def _model_suggested_by(rulebook: Rulebook, name: str) -> Model | None:
    """The last word of a name says most: a police van is a van."""
    for word in [*reversed(folded(name).split()), "saloon"]:
        for model in rulebook.vehicles:
            if word in folded(model.name).split():
                return model
    return None


class VehicleDialog(FormDialog):
    """Starts from a catalogue entry. The Vehicles screen has the rest of its figures."""

    def __init__(self, live: LiveCampaign, parent: QWidget, name: str, arrival: Arrival) -> None:
        super().__init__(parent, "stocs/combat/vehicle", "New vehicle", "Add to fight", 30)
        self._live = live
        rulebook = rules_of(live.view)
        child = self.form.child
        self.name = child(QLineEdit, "name")
        self.model = child(Choice, "model")
        self.target_size = child(Choice, "size")
        self._figures = {
            "kmh": child(QSpinBox, "kmh"),
            "agility": child(QSpinBox, "agility"),
            "disability_level": child(QSpinBox, "dl"),
            "av": child(QSpinBox, "av"),
        }
        self.special = child(QCheckBox, "special")
        self.arrival = ArrivalBox(live.view, self.form, arrival)
        self.name.setText(name)
        self.target_size.set_items((size.modifier, modifier_text(size)) for size in rulebook.target_sizes)
        self.model.set_items((model, model.name) for model in rulebook.vehicles)
        self.model.set_value(_model_suggested_by(rulebook, name))
        self.model.currentIndexChanged.connect(self._follow_model)
        self._follow_model()

    def _follow_model(self) -> None:
        chassis = self.model.value.chassis
        self.name.setPlaceholderText(self.model.value.name)
        for field, spin in self._figures.items():
            spin.setValue(getattr(chassis, field))
        self.target_size.set_value(chassis.size)
        self.special.setChecked(chassis.special)

    def submit(self) -> None:
        model = self.model.value
        arrival = self.arrival.arrival()
        figures: dict[str, Any] = {field: spin.value() for field, spin in self._figures.items()}
        chassis = build(rules_of(self._live.view), model)
        chassis = replace(chassis, size=self.target_size.value, special=self.special.isChecked(), **figures)
        name = tidy(self.name.text()) or unused_name(self._live.view, model.name)
        vehicle = Vehicle(new_id(), name, chassis, arrival.side)
        self._live.attempt(CreateAndJoin(vehicle=vehicle, arrival=arrival))
