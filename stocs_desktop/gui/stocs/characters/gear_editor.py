"""Typing in a weapon, armour, shield, barrier or item. The fields on show follow the kind of thing."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QLineEdit, QWidget

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.gear import PutGear
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.text.typed_values import parse_pool
from stocs_desktop.campaign.text.wording import capitalised
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.widgets.controls import Choice
from stocs_desktop.gui.widgets.dialog import FormDialog, required_name
from stocs_desktop.gui.widgets.spins import DecimalSpin, SignedSpin, WholeSpin
from stocs_desktop.rules.common.body import LOCATIONS
from stocs_desktop.rules.common.dice import DICE_LIMIT, Pool
from stocs_desktop.rules.common.values import NAME_LIMIT
from stocs_desktop.rules.stocs import gear
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.characters.skills import skill_for, skill_tree
from stocs_desktop.rules.stocs.gear import Armour, Barrier, Gear, Item, Shield, Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook


def blanks(rulebook: Rulebook) -> dict[str, Gear]:
    return {
        "Weapon": Weapon("", "firearm", skill_for(rulebook, "shooting"), Pool(2, 10), range_m=20),
        "Armour": Armour("", 5, ("torso",)),
        "Shield": Shield("", 4, 15),
        "Barrier": Barrier("", 10),
        "Item": Item(""),
    }


_GUNS = ("firearm", "heavy")
_SHOT = (*_GUNS, "taser", "bow", "crossbow")
_THROWN = ("hand grenade", "rifle grenade")
_CHOICES = {
    "kind": gear.WeaponKind,
    "mount": gear.Mount,
    "shell": gear.Shell,
    "warhead": gear.Warhead,
    "material": gear.Material,
}


class _Field(NamedTuple):
    label: str
    kinds: tuple[str, ...] = ()  # of weapon; none is all
    warheads: tuple[str, ...] = ()


_FIELDS = {
    "name": _Field("Name"),
    "kind": _Field("Kind"),
    "skill": _Field("Skill"),
    "damage": _Field("Damage", (*_SHOT, *_THROWN, "melee", "unarmed")),
    "armx": _Field("Armour × (ArmX)", (*_SHOT, *_THROWN, "melee", "unarmed")),
    "range_m": _Field("Range (m)", (*_GUNS, *_THROWN, "bow", "crossbow")),
    "magazine": _Field("Rounds (0: no limit)", (*_SHOT, *_THROWN, "spray", "charge")),
    "reload_rounds": _Field("Rounds to reload", _SHOT),
    "dex": _Field("DEX modifier", ("melee", "unarmed")),
    "av": _Field("AV"),
    "defence": _Field("Defence"),
    "covers": _Field("Covers"),
    "material": _Field("Material"),
    "head_coverage": _Field("Head covered (%)"),
    "kg": _Field("Weight (kg)"),
    "two_handed": _Field("Needs both arms"),
    # From here on, the second column.
    "scope": _Field("Scope (×)", (*_GUNS, "crossbow")),
    "thermal": _Field("Thermal sight", _GUNS),
    "autoburst": _Field("Autoburst", _GUNS),
    "longest_burst": _Field("Longest autofire", _GUNS),
    "recoil": _Field("Recoil", _GUNS),
    "mount": _Field("Mount", _GUNS),
    "shell": _Field("Shell", ("heavy", *_THROWN)),
    "guided": _Field("Guided", ("heavy",)),
    "minimum_range_m": _Field("Minimum range (m)", ("heavy", "rifle grenade")),
    "backblast": _Field("Backblast", ("heavy",)),
    "warhead": _Field("Warhead", ("heavy", *_THROWN, "charge", "spray")),
    "blast": _Field("Blast", ("heavy", *_THROWN, "charge"), ("HE",)),
    "frag": _Field("Frag", ("heavy", *_THROWN, "charge"), ("HE",)),
    "large_cloud": _Field("Large cloud", ("heavy",), ("smoke", "phosphorus", "incapacitating", "lethal")),
    "minimum_str": _Field("Minimum STR", ("bow",)),
    "polearm": _Field("Polearm", ("melee",)),
}
_LIMITS = dict.fromkeys(("longest_burst", "backblast", "blast", "frag"), (0, DICE_LIMIT)) | {"head_coverage": (1, 100)}


class GearEditor(FormDialog):
    def __init__(
        self, live: LiveCampaign, parent: QWidget, thing: Gear, who: str = "", place: int | None = None
    ) -> None:
        """With nobody named, it edits the catalogue."""
        super().__init__(
            parent, "stocs/characters/gear_editor", thing.name or f"New {type(thing).__name__.lower()}", "OK"
        )
        self.setMinimumWidth(lines(42 if isinstance(thing, Weapon) else 26))
        self._live = live
        self._thing = thing
        self._who = who
        self._place = place
        self.fields: dict[str, Any] = {}
        self._readers: dict[str, Callable[[], object]] = {}
        self._columns: dict[str, QFormLayout] = {}
        column = self.form.child(QFormLayout, "left")
        for name, field in _FIELDS.items():
            column = self.form.child(QFormLayout, "right") if name == "scope" else column
            if hasattr(thing, name):
                self.fields[name], self._readers[name] = self._control(name, getattr(thing, name))
                self._columns[name] = column
                column.addRow("" if isinstance(self.fields[name], QCheckBox) else field.label, self.fields[name])
        self.keep = self.form.child(QCheckBox, "keep")
        self.keep.setChecked(not who)
        self.keep.setVisible(bool(who) and not isinstance(thing, Item))
        if isinstance(thing, Weapon):
            self.fields["kind"].chosen.connect(self._follow_kind)
            self.fields["warhead"].chosen.connect(self._show_fields)
            self._show_fields()
        self.fields["name"].setFocus()

    def _control(self, name: str, value: Any) -> tuple[QWidget, Callable[[], object]]:
        if name in _CHOICES or name == "skill":
            tree = skill_tree(rules_of(self._live.view), Sheet(typed_skills={value: 0})) if name == "skill" else {}
            options = [s for general, branch in tree.items() for s in (general, *branch)] or get_args(_CHOICES[name])
            choice = Choice()
            choice.setMinimumContentsLength(16 if tree else 10)
            choice.set_items((option, capitalised(option)) for option in options)
            choice.set_value(value)
            return choice, lambda: choice.value
        if name == "covers":
            grid = QGridLayout(panel := QWidget())
            grid.setContentsMargins(0, 0, 0, 0)
            boxes = {place: QCheckBox(place.capitalize()) for place in LOCATIONS}
            for n, (place, box) in enumerate(boxes.items()):
                box.setChecked(place in value)
                grid.addWidget(box, *divmod(n, 2))
            return panel, lambda: tuple(place for place, box in boxes.items() if box.isChecked())
        if isinstance(value, str | Pool):
            line = QLineEdit("" if value == Pool(0) else str(value), maxLength=NAME_LIMIT)
            return line, lambda: required_name(line) if name == "name" else parse_pool(line.text())
        if isinstance(value, bool):
            tick = QCheckBox(_FIELDS[name].label)
            tick.setChecked(value)
            return tick, tick.isChecked
        spin: Any = (
            DecimalSpin(decimals=3) if name in ("armx", "kg") else SignedSpin() if name == "dex" else WholeSpin()
        )
        spin.setRange(*_LIMITS.get(name, (-99, 99) if name == "dex" else (0, 1_000_000)))
        spin.setValue(value)
        return spin, spin.value

    def _applies(self, name: str) -> bool:
        field = _FIELDS[name]
        if not isinstance(self._thing, Weapon):
            return True
        kind = self.fields["kind"].value
        warhead = self.fields["warhead"].value
        return kind in (field.kinds or (kind,)) and warhead in (field.warheads or (warhead,))

    def _follow_kind(self, kind: str) -> None:
        rulebook = rules_of(self._live.view)
        if usual := next((weapon for weapon in (*rulebook.weapons, rulebook.unarmed) if weapon.kind == kind), None):
            self.fields["skill"].set_value(usual.skill)
        self._show_fields()

    def _show_fields(self) -> None:
        for name, control in self.fields.items():
            self._columns[name].setRowVisible(control, self._applies(name))
        self.adjustSize()

    def submit(self) -> None:
        """A field that is not on show goes back to its default, so that nothing unseen takes effect."""
        values = {name: read() for name, read in self._readers.items() if self._applies(name)}
        if values.get("covers") == ():
            raise Refusal("Tick at least one location for the armour to cover.")
        kind: Any = type(self._thing)
        thing = kind(**values)
        if isinstance(self._thing, Weapon):
            thing = replace(thing, id=self._thing.id)
        if not isinstance(self._thing, Item):
            unchanged = replace(thing, origin=self._thing.origin) == self._thing
            thing = self._thing if unchanged else replace(thing, origin="house")
        self._live.attempt(PutGear.of(thing, self._who, self._place, listed=self.keep.isChecked()))
