"""What every part of a STOCS sheet shares."""

from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.stocs.lookups import rules_of, sheet_of
from stocs_desktop.gui.characters.sheet_panel import CharacterPanel
from stocs_desktop.gui.stocs.characters.roll_dialog import RollDialog
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.rulebook import Rulebook


class SheetPanel(CharacterPanel):
    @property
    def sheet(self) -> Sheet:
        return sheet_of(self.character)

    @property
    def rulebook(self) -> Rulebook:
        return rules_of(self.view)

    def show_character(self, character: Character) -> None:
        self.show_sheet(sheet_of(character))

    def show_sheet(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def roll(self, what: str) -> None:
        RollDialog(self.live, self, self.chosen.who, what).open()
