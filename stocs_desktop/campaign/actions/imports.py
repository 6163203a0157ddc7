"""Bringing in a character from a file."""

from msgspec.structs import replace

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.actions.roster import restore
from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import PLAYERS_SIDE, AnySheet, Character, Portrait, Role
from stocs_desktop.campaign.participants import save_participant
from stocs_desktop.campaign.view import View
from stocs_desktop.rules.characters.sheet import Sheet
from stocs_desktop.rules.characters.update import updated


class ImportCharacter(Action, tag="ImportCharacter"):
    """If `id` is here already, this is an update: wounds, timers, ammunition, awards and referee's notes all stay."""

    id: str
    name: str
    role: Role
    sheet: AnySheet
    portrait: bytes = b""

    def result(self, view: View) -> Character:
        if not (old := view.find(Character, self.id)):
            return Character(self.id, self.name, self.sheet, self.role, PLAYERS_SIDE * (self.role == "player"))
        merged = updated(old.sheet, self.sheet) if isinstance(self.sheet, Sheet) else self.sheet
        return replace(old, name=self.name, stats=merged)

    def apply(self, draft: Draft) -> str:
        verb = "updating" if draft.find(Character, self.id) else "importing"
        save_participant(draft, character := self.result(draft))
        restore(draft, character)
        if self.portrait:
            draft.put(Portrait(self.id, self.portrait))
        return f"{verb} {self.name}"
