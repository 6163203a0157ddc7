"""All that the window knows of a game: the panels, dialogs and pages that differ between the two."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from stocs_desktop.campaign.actions.combatants import Arrival
    from stocs_desktop.gui.characters.screen import CharactersScreen
    from stocs_desktop.gui.characters.sheet_panel import CharacterPanel, Chosen
    from stocs_desktop.gui.combat.attack_panel import AttackPanel
    from stocs_desktop.gui.combat.entry_dialogs import DamagePopUp, QuickDialog
    from stocs_desktop.gui.combat.order_model import OrderModel
    from stocs_desktop.gui.combat.screen import CombatScreen
    from stocs_desktop.gui.health.care import Care, MedicBox, PatientPanel
    from stocs_desktop.gui.live import LiveCampaign
    from stocs_desktop.gui.printing.pages import Page, Paper

    TabBuilder = Callable[[LiveCampaign, Chosen, QWidget], CharacterPanel]


class GameUi(Protocol):
    """Each part is imported when it is first asked for, which keeps it off the path to the first paint."""

    screens: tuple[str, ...]
    extras: tuple[str, ...]  # the optional buttons and menu items that the game has a use for
    column_widths: dict[int, float]  # in the turn order, in lines; the other columns share what is left

    def attack_panel(self, order: OrderModel, parent: QWidget) -> AttackPanel: ...

    def health_panel(self, care: Care, parent: QWidget) -> PatientPanel: ...

    def medic_box(self, care: Care, parent: QWidget) -> MedicBox:
        """The small one, under the timers."""

    def damage_pop_up(self, parent: QWidget, ids: tuple[str, ...]) -> DamagePopUp: ...

    def quick_character(self, parent: QWidget, name: str, count: int, arrival: Arrival) -> QuickDialog: ...

    def add_combat_commands(self, screen: CombatScreen) -> None: ...

    def sheet_tabs(self) -> dict[str, TabBuilder]: ...

    def summary(self, screen: CharactersScreen) -> QWidget | None: ...

    def add_sheet_commands(self, screen: CharactersScreen) -> None: ...

    def sheet_pages(self, who: str, paper: Paper, *, referee_notes: bool) -> list[Page]: ...

    def party_pages(self, paper: Paper, *, referee_notes: bool) -> list[Page]: ...

    def blank_pages(self, paper: Paper) -> list[Page]: ...


def game_ui_for(live: LiveCampaign) -> GameUi:
    if live.view.game == "traveller":
        from stocs_desktop.gui.traveller.game_ui import TravellerUi

        return TravellerUi(live)
    from stocs_desktop.gui.stocs.game_ui import StocsUi

    return StocsUi(live)
