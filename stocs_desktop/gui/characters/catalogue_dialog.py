"""Searching the campaign's catalogue: to equip someone, or to edit and add to it."""

from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QMenu, QWidget

from stocs_desktop.campaign.actions.gear import PutGear, catalogue
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.gear_words import gear_kind, gear_text
from stocs_desktop.campaign.ruleset import Badge
from stocs_desktop.campaign.search import folded
from stocs_desktop.gui.characters.gear_editor import BLANKS, GearEditor
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.rules.gear import Barrier, Gear


def _row(thing: Gear) -> Row:
    figure = f"{gear_kind(thing)}, {getattr(thing, 'origin', '')}"
    return Row((Item(Badge(thing.name), gear_text(thing), figure, "muted"),), tips=((gear_text(thing),),))


class CatalogueDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, who: str = "") -> None:
        super().__init__(parent, "characters/catalogue", "Catalogue", "Add" if who else "Edit…", 46)
        self._live, self._who = live, who
        self.search, self.found = self.form.child(QLineEdit, "search"), self.form.child(RowView, "found")
        self.model: RowModel[Gear] = RowModel(_row, self)
        self.found.attach(self.model, "Nothing like that is listed. New… adds it.")
        self.found.steer_from(self.search)
        self.found.doubleClicked.connect(self.accept)
        self.search.textChanged.connect(self._filter)
        live.changed.connect(self._filter)
        new = self.buttons.addButton("New…   ", QDialogButtonBox.ButtonRole.ResetRole)
        new.setAutoDefault(False)
        self.new_menu = QMenu(new)
        for name, blank in BLANKS.items():
            if hasattr(blank, "origin"):
                self.new_menu.addAction(name, partial(self._edit, blank))
        new.setMenu(self.new_menu)
        self._filter()

    def _filter(self) -> None:
        text = folded(self.search.text().strip())
        things = [t for t in catalogue(self._live.view.rulebook) if not (self._who and isinstance(t, Barrier))]
        found = [t for t in things if all(word in folded(f"{t.name} {gear_kind(t)}") for word in text.split())]
        self.model.show(
            sorted(dict.fromkeys(found), key=lambda t: (folded(t.name) != text, text not in folded(t.name)))
        )
        self.found.select(next(iter(self.model.keys), None))

    def _edit(self, thing: Gear) -> None:
        GearEditor(self._live, self, thing).open()

    def accept(self) -> None:
        if not self._who and (thing := self.found.selected_key()):
            self._edit(thing)
        else:
            super().accept()

    def submit(self) -> None:
        if not (thing := self.found.selected_key()):
            raise Refusal("Choose something from the list.")
        self._live.attempt(PutGear.of(thing, self._who))
