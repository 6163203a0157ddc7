"""Searching the campaign's gear: to equip someone, or to edit and add to it."""

from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QMenu, QWidget

from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.stocs.actions.gear import PutGear, catalogue
from stocs_desktop.campaign.stocs.gear_words import gear_kind, gear_text
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.stocs.characters.gear_editor import GearEditor, blanks
from stocs_desktop.gui.widgets.cells import Item
from stocs_desktop.gui.widgets.picker import Picker
from stocs_desktop.rules.stocs.gear import Barrier, Gear


def describe_gear(thing: Gear) -> Item:
    return Item(Badge(thing.name), gear_text(thing), f"{gear_kind(thing)}, {getattr(thing, 'origin', '')}", "muted")


class CatalogueDialog(Picker[Gear]):
    def __init__(self, live: LiveCampaign, parent: QWidget, who: str = "") -> None:
        def things() -> list[Gear]:
            listed = catalogue(rules_of(live.view))
            if who:
                return [thing for thing in listed if not isinstance(thing, Barrier)]
            return list(listed)

        def give(thing: Gear) -> None:
            live.attempt(PutGear.of(thing, who))

        super().__init__(parent, "Catalogue", "Add" if who else "Edit…", things, describe_gear, give)
        self._live = live
        self._who = who
        live.changed.connect(self.refresh)
        new = self.buttons.addButton("New…   ", QDialogButtonBox.ButtonRole.ResetRole)
        new.setAutoDefault(False)
        self.new_menu = QMenu(new)
        for kind, blank in blanks(rules_of(live.view)).items():
            if hasattr(blank, "origin"):
                self.new_menu.addAction(kind.__name__, partial(self._edit, blank))
        new.setMenu(self.new_menu)

    def _edit(self, thing: Gear) -> None:
        GearEditor(self._live, self, thing).open()

    def accept(self) -> None:
        if not self._who and (thing := self.found.selected_key()):
            self._edit(thing)
        else:
            super().accept()
