"""The 2D6 rules' side of the window's one interface to a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from stocs_desktop.campaign.actions.combatants import Arrival
from stocs_desktop.campaign.traveller.bodies import rules_of
from stocs_desktop.gui.combat.order_model import OrderModel
from stocs_desktop.gui.health.care import Care
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.traveller.attack import AssaultPanel
from stocs_desktop.gui.traveller.dialogs import InflictPopUp, QuickProfileDialog, ThrowDialog
from stocs_desktop.gui.traveller.health import TreatBox, VitalsPanel
from stocs_desktop.rules.common.values import narrowed

if TYPE_CHECKING:
    from stocs_desktop.gui.characters.screen import CharactersScreen
    from stocs_desktop.gui.combat.screen import CombatScreen
    from stocs_desktop.gui.game_ui import TabBuilder
    from stocs_desktop.gui.printing.pages import Page, Paper


class TravellerUi:
    def __init__(self, live: LiveCampaign) -> None:
        self._live = live
        self.screens: tuple[str, ...] = ("Characters", "Combat", "Rules")
        self.extras: tuple[str, ...] = ()
        self.column_widths = {0: 3.9, 2: 11.3, 5: 10.6}

    def attack_panel(self, order: OrderModel, parent: QWidget) -> AssaultPanel:
        return AssaultPanel(self._live, order, parent)

    def health_panel(self, care: Care, parent: QWidget) -> VitalsPanel:
        return VitalsPanel(self._live, care, parent)

    def medic_box(self, care: Care, parent: QWidget) -> TreatBox:
        return TreatBox(self._live, care, parent)

    def damage_pop_up(self, parent: QWidget, ids: tuple[str, ...]) -> InflictPopUp:
        return InflictPopUp(self._live, parent, ids)

    def quick_character(self, parent: QWidget, name: str, count: int, arrival: Arrival) -> QuickProfileDialog:
        return QuickProfileDialog(self._live, parent, name, count, arrival)

    def add_combat_commands(self, screen: CombatScreen) -> None:
        screen.commands.add_for_panel("Call the shot", narrowed(screen.attack, AssaultPanel).called.showPopup, "I")
        screen.commands.add_for_rows("Roll a skill…", lambda ids: ThrowDialog(self._live, screen, ids[0]).open(), "K")

    def sheet_tabs(self) -> dict[str, TabBuilder]:
        from stocs_desktop.gui.traveller.profile_tab import ProfileTab

        return {"Sheet": ProfileTab}

    def summary(self, screen: CharactersScreen) -> None:
        return None

    def add_sheet_commands(self, screen: CharactersScreen) -> None:
        pass

    def sheet_pages(self, who: str, paper: Paper, *, referee_notes: bool) -> list[Page]:
        from stocs_desktop.gui.traveller.pages import profile_pages

        return profile_pages(self._live.view, who, paper, referee_notes=referee_notes)

    def party_pages(self, paper: Paper, *, referee_notes: bool) -> list[Page]:
        from stocs_desktop.gui.stocs.printing.party import party_pages
        from stocs_desktop.gui.traveller.pages import digest

        return party_pages(self._live.view, paper, digest, referee_notes=referee_notes)

    def blank_pages(self, paper: Paper) -> list[Page]:
        from stocs_desktop.gui.traveller.pages import blank_profile_pages

        return blank_profile_pages(rules_of(self._live.view), paper)
