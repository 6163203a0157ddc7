"""What every part of the sheet shares: whose it is, and how an edit is stored."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from stocs_desktop.campaign.actions.sheets import EditCharacter
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.rules.games import AnySheet


class Chosen(QObject):
    """The character whose sheet is open."""

    changed = Signal()
    who = ""

    def set(self, who: str) -> None:
        if who != self.who:
            self.who = who
            self.changed.emit()


class CharacterPanel(Panel):
    """Every edit is stored as it is made, so nothing is ever half-typed."""

    def __init__(self, live: LiveCampaign, chosen: Chosen, form: str, parent: QWidget) -> None:
        super().__init__(live, form, parent)
        self.chosen = chosen
        chosen.changed.connect(self.redraw)

    @property
    def character(self) -> Character:
        return self.view.get(Character, self.chosen.who)

    def refresh(self) -> None:
        if character := self.view.find(Character, self.chosen.who):
            self.show_character(character)

    def show_character(self, character: Character) -> None:
        raise NotImplementedError

    def go_to(self, subject: str) -> None:
        """Bring the focus to where a problem is fixed."""
        self.focusNextChild()

    def edit_character(self, what: str, *, typing: bool = False, **changes: Any) -> None:
        """`what` is the change's name in Undo. While `typing`, edits of one thing are one step."""
        character = self.character
        edited = replace(character, **changes)
        self.live.do(EditCharacter(character=edited, what=f"{what} ({character.name})", field=what if typing else ""))

    def put_sheet(self, what: str, sheet: AnySheet, *, typing: bool = False) -> None:
        self.edit_character(what, typing=typing, sheet=sheet)

    def edit(self, what: str, *, typing: bool = False, **changes: Any) -> None:
        self.put_sheet(what, replace(self.character.sheet, **changes), typing=typing)


TabBuilder = Callable[[LiveCampaign, Chosen, QWidget], CharacterPanel]
