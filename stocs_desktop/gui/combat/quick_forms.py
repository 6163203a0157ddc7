"""Typing in a character or a vehicle with just what a fight needs."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QLayout, QLineEdit, QRadioButton, QSpinBox, QWidget

from stocs_desktop.campaign.actions.combatants import OTHER_SIDE, PLAYERS_SIDE, Arrival, CreateAndJoin
from stocs_desktop.campaign.actions.roster import SaveVehicle
from stocs_desktop.campaign.entities import ROLE_NAMES, Character, Role, Vehicle, new_id
from stocs_desktop.campaign.gear_words import harm_text
from stocs_desktop.campaign.stocs.summary import toughness_text
from stocs_desktop.campaign.wording import signed
from stocs_desktop.gui.combat.arrival import ArrivalBox
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.widgets.controls import Choice
from stocs_desktop.gui.widgets.dialog import FormDialog, required_name
from stocs_desktop.rules.characters.sheet import ATTRIBUTES, Animal, Sheet
from stocs_desktop.rules.characters.skills import FIREARMS, MELEE, UNARMED
from stocs_desktop.rules.vehicles.hit import Chassis

_SKILLS = {"firearms": FIREARMS, "melee": MELEE, "unarmed": UNARMED, "medicine": "Medicine"}


class QuickCharacterDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, name: str, count: int, arrival: Arrival) -> None:
        super().__init__(parent, "combat/quick_character", "New character", "Add to fight", 34)
        self._live = live
        child, rulebook = self.form.child, live.view.rulebook
        self.name, self.role, self.count = child(QLineEdit, "name"), child(Choice, "role"), child(QSpinBox, "count")
        self.by_attributes, self.aptitude = child(QRadioButton, "by_attributes"), child(QSpinBox, "aptitude")
        self.scores = {attribute: child(QSpinBox, attribute) for attribute in ATTRIBUTES}
        self.skills = {skill: child(QSpinBox, field) for field, skill in _SKILLS.items()}
        self.weapons = [child(Choice, "weapon"), child(Choice, "second_weapon")]
        self.armour = [child(Choice, "armour"), child(Choice, "second_armour")]
        self.arrival = ArrivalBox(live.view, self.form, arrival)
        self.name.setText(name)
        self.count.setValue(count)
        self.role.set_items(ROLE_NAMES.items())
        self.role.set_value("npc")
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
        self.count.setEnabled(role != "player")
        if role == "player":
            self.by_attributes.setChecked(True)
            self.count.setValue(1)

    def _sheet(self) -> Sheet:
        rated = self.by_attributes.isChecked()
        return Sheet(
            scores={attribute: spin.value() for attribute, spin in self.scores.items() if rated},
            aptitude=0 if rated else self.aptitude.value(),
            typed_skills={skill: spin.value() for skill, spin in self.skills.items() if spin.value()},
            animal=Animal(predator=True) if self.form.child(QCheckBox, "animal").isChecked() else None,
            weapons=tuple(dict.fromkeys(box.value for box in self.weapons if box.value)),
            armour=tuple(dict.fromkeys(box.value for box in self.armour if box.value)),
        )

    def _refresh(self) -> None:
        child, rulebook, sheet = self.form.child, self._live.view.rulebook, self._sheet()
        fields = child(QFormLayout, "fields")
        fields.setRowVisible(child(QLayout, "aptitude_row"), not self.by_attributes.isChecked())
        fields.setRowVisible(child(QLayout, "attributes_row"), self.by_attributes.isChecked())
        for spin in self.skills.values():
            spin.setSpecialValueText(f"({sheet.aptitude or rulebook.skill_base})")
        weapon = next(iter(sheet.weapons), rulebook.unarmed)
        child(QLabel, "facts").setText(f"{toughness_text(rulebook, sheet)}\n{weapon.name}: {harm_text(weapon)}")

    def submit(self) -> None:
        count, arrival = self.count.value(), self.arrival.arrival()
        role: Role = "template" if count > 1 else self.role.value
        group = arrival.side or (PLAYERS_SIDE if role == "player" else OTHER_SIDE)
        character = Character(new_id(), required_name(self.name), self._sheet(), role, group)
        self._live.attempt(CreateAndJoin(character, count=count, arrival=arrival))


class VehicleDialog(FormDialog):
    def __init__(
        self, live: LiveCampaign, parent: QWidget, name: str, arrival: Arrival, vehicle: Vehicle | None = None
    ) -> None:
        super().__init__(parent, "combat/vehicle", "Edit vehicle" if vehicle else "New vehicle", "OK")
        self._live, self._vehicle = live, vehicle
        child = self.form.child
        self.name, self.target_size = child(QLineEdit, "name"), child(Choice, "size")
        self._figures = [child(QSpinBox, field) for field in ("kmh", "agility", "dl", "av")]
        self.vam, self.special = child(QSpinBox, "vam"), child(QCheckBox, "special")
        self.arrival = ArrivalBox(live.view, self.form, arrival)
        self.name.setText(name)
        sizes = live.view.rulebook.target_sizes
        self.target_size.set_items((size.modifier, f"{size.name} {signed(size.modifier)}") for size in sizes)
        self.target_size.setCurrentIndex(len(sizes) // 2)
        if vehicle:
            chassis = vehicle.chassis
            values = (chassis.kmh, chassis.agility, chassis.disability_level, chassis.av)
            for spin, value in zip(self._figures, values, strict=True):
                spin.setValue(value)
            self.target_size.set_value(chassis.size)
            self.vam.setValue(vehicle.vam)
            self.special.setChecked(chassis.special)
            self.arrival.hide()

    def submit(self) -> None:
        kmh, agility, dl, av = (spin.value() for spin in self._figures)
        old, arrival = self._vehicle, self.arrival.arrival()
        chassis = Chassis(kmh, agility, dl, av, self.target_size.value, self.special.isChecked())
        id, group = (old.id, old.group) if old else (new_id(), arrival.side)
        vehicle = Vehicle(id, required_name(self.name), chassis, group, self.vam.value())
        self._live.attempt(SaveVehicle(vehicle) if old else CreateAndJoin(vehicle=vehicle, arrival=arrival))
