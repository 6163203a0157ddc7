"""What a character carries, and what it costs them."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.stocs.actions.gear import carried, with_carried
from stocs_desktop.campaign.stocs.gear_words import gear_text
from stocs_desktop.campaign.stocs.lookups import person_of
from stocs_desktop.campaign.stocs.wielding import damage_text, handling_text, range_text, rating_text
from stocs_desktop.campaign.text.ammunition import ammunition_text
from stocs_desktop.campaign.text.wording import capitalised, number, signed
from stocs_desktop.gui.characters.sheet_panel import Chosen
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.stocs.characters.catalogue_dialog import CatalogueDialog
from stocs_desktop.gui.stocs.characters.gear_editor import GearEditor, blanks
from stocs_desktop.gui.stocs.characters.sheet_panel import SheetPanel
from stocs_desktop.gui.widgets import cells
from stocs_desktop.gui.widgets.figures import FiguresView
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.rules.common.dice import Subject
from stocs_desktop.rules.stocs.characters.burden import free_kg, load_kg, perception_terms, physical_terms
from stocs_desktop.rules.stocs.characters.person import Person
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.characters.weapon_skill import attack_skill
from stocs_desktop.rules.stocs.gear import Armour, Gear, Item, Shield, Weapon
from stocs_desktop.rules.stocs.wounds.condition import Condition

_SECTIONS: dict[type[Gear], str] = {
    Weapon: "Weapons: the first is held",
    Armour: "Armour",
    Shield: "Shield",
    Item: "Other load",
}
_HEADING = -1  # the place of a section's heading


class Key(NamedTuple):
    kind: type[Gear]
    place: int


class GearTab(SheetPanel):
    def __init__(self, live: LiveCampaign, chosen: Chosen, parent: QWidget) -> None:
        super().__init__(live, chosen, "stocs/characters/gear", parent)
        child = self.form.child
        self._shown = Person(Subject(), Sheet(), Condition())
        self.model: RowModel[Key] = RowModel(self._row, self)
        self.things = child(RowView, "things")
        self.burden = child(FiguresView, "burden")
        self.things.attach(self.model, "Nothing yet. Add from the catalogue, or type your own.")
        self.add = child(QPushButton, "add")
        self.add.clicked.connect(lambda: CatalogueDialog(live, self, chosen.who).open())
        self.own_menu = QMenu(self)
        for kind in _SECTIONS:
            self.own_menu.addAction(f"{kind.__name__}…", partial(self._type_own, kind))
        child(QPushButton, "own").setMenu(self.own_menu)
        self._buttons = []
        for name, run, keys in (
            ("up", self._move_up, ["Ctrl+Up"]),
            ("edit", self._edit, ["F2"]),
            ("remove", self._remove, ["Del", "Backspace"]),
        ):
            button = child(QPushButton, name)
            self._buttons.append(button)
            button.clicked.connect(run)
            command(self.things, button.text(), run, *keys)
        self.things.offer_commands()
        self.things.doubleClicked.connect(self._edit)
        self.things.selectionModel().selectionChanged.connect(self._follow_selection)

    def _row(self, key: Key) -> cells.Row:
        kind, place = key
        if place == _HEADING:
            return cells.Row((cells.Heading(_SECTIONS[kind]),))
        thing = carried(self._shown.sheet, kind)[place]
        title = thing.name
        detail = gear_text(thing)
        if isinstance(thing, Weapon):
            skill = attack_skill(self.rulebook, self._shown.sheet, thing)
            title += f"  ·  {skill} {rating_text(self.rulebook, self._shown, thing)}"
            detail = self._weapon_text(thing)
        cell = cells.Item(Badge(title), detail, f"{number(thing.kg)} kg", "muted")
        return cells.Row((cell,), tips=((title, detail),))

    def _weapon_text(self, weapon: Weapon) -> str:
        facts = [damage_text(self.rulebook, self._shown, weapon)]
        if weapon.flies:
            facts.append(f"range {range_text(self.rulebook, weapon)}")
        if weapon.magazine:
            facts.append(f"{ammunition_text(self._shown.condition.magazines, weapon)} left")
        facts.append(handling_text(self.rulebook, self._shown, weapon))
        return capitalised(", ".join(filter(None, facts)))

    def show_sheet(self, sheet: Sheet) -> None:
        rulebook = self.rulebook
        self._shown = person_of(self.view, self.chosen.who)
        keys = []
        for kind in _SECTIONS:
            if things := carried(sheet, kind):
                keys.append(Key(kind, _HEADING))
                keys += [Key(kind, place) for place in range(len(things))]
        self.model.show(keys)
        rows = [("Load", f"{number(load_kg(sheet))} kg")]
        if not sheet.animal:
            rows.append(("Carried with no penalty", f"{free_kg(rulebook, sheet)} kg"))
        physical = physical_terms(rulebook, sheet, mounted=self._shown.mounted)
        rows += [(f"{term.name}, on physical tasks", signed(term.value)) for term in physical]
        rows += [(f"{term.name}, on Perception", signed(term.value)) for term in perception_terms(rulebook, sheet)]
        self.burden.set_rows(tuple(rows))
        self._follow_selection()

    def _selected(self) -> Key | None:
        if self.model.changing:
            return None
        key: Key | None = self.things.selected_key()
        return key if key and key.place != _HEADING else None

    def _follow_selection(self) -> None:
        for button in self._buttons:
            button.setEnabled(self._selected() is not None)

    def _open(self, thing: Gear, place: int | None) -> None:
        GearEditor(self.live, self, thing, self.chosen.who, place).open()

    def _type_own(self, kind: type[Gear]) -> None:
        self._open(blanks(self.rulebook)[kind], place=None)

    def _edit(self) -> None:
        if key := self._selected():
            self._open(carried(self.sheet, key.kind)[key.place], key.place)

    def _remove(self) -> None:
        if key := self._selected():
            things = carried(self.sheet, key.kind)
            dropped = things.pop(key.place)
            self.put_sheet(f"dropping {dropped.name}", with_carried(self.sheet, key.kind, things))

    def _move_up(self) -> None:
        key = self._selected()
        if key and key.place > 0:
            kind, place = key
            things = carried(self.sheet, kind)
            things.insert(place - 1, things.pop(place))
            self.put_sheet("order of gear", with_carried(self.sheet, kind, things))
            self.things.select(Key(kind, place - 1))
