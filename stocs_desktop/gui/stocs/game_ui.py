"""The window's parts for STOCS lite."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from stocs_desktop.campaign.actions.combatants import Arrival
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.gui.live import LiveCampaign

if TYPE_CHECKING:
    from stocs_desktop.gui.characters.screen import CharactersScreen
    from stocs_desktop.gui.combat.attack_panel import AttackPanel
    from stocs_desktop.gui.combat.entry_dialogs import DamagePopUp, QuickDialog
    from stocs_desktop.gui.combat.order_model import OrderModel
    from stocs_desktop.gui.combat.screen import CombatScreen
    from stocs_desktop.gui.game_ui import TabBuilder
    from stocs_desktop.gui.health.care import Care, MedicBox, PatientPanel
    from stocs_desktop.gui.printing.pages import Page, Paper


class StocsUi:
    def __init__(self, live: LiveCampaign) -> None:
        self._live = live
        self.screens: tuple[str, ...] = ("Characters", "Combat", "Vehicles", "Chase", "Tasks", "Rules")
        self.extras: tuple[str, ...] = ("npcs", "new_vehicle", "travel", "luck", "prone")
        self.column_widths = {0: 3.75, 2: 5.6}

    def attack_panel(self, order: OrderModel, parent: QWidget) -> AttackPanel:
        from stocs_desktop.gui.stocs.combat.attack_panel import StocsAttackPanel

        return StocsAttackPanel(self._live, order, parent)

    def health_panel(self, care: Care, parent: QWidget) -> PatientPanel:
        from stocs_desktop.gui.stocs.health.panel import HealthPanel

        return HealthPanel(self._live, care, parent)

    def medic_box(self, care: Care, parent: QWidget) -> MedicBox:
        from stocs_desktop.gui.stocs.health.treatment import TreatmentBox

        return TreatmentBox(self._live, care, parent, compact=True)

    def damage_pop_up(self, parent: QWidget, ids: tuple[str, ...]) -> DamagePopUp:
        from stocs_desktop.gui.stocs.combat.damage_dialog import DamageDialog

        return DamageDialog(self._live, parent, ids)

    def quick_character(self, parent: QWidget, name: str, count: int, arrival: Arrival) -> QuickDialog:
        from stocs_desktop.gui.stocs.combat.quick_forms import QuickCharacterDialog

        return QuickCharacterDialog(self._live, parent, name, count, arrival)

    def add_combat_commands(self, screen: CombatScreen) -> None:
        from stocs_desktop.gui.stocs.combat.commands import add_stocs_commands

        add_stocs_commands(screen)

    def sheet_tabs(self) -> dict[str, TabBuilder]:
        from stocs_desktop.gui.stocs.characters.parts import TABS

        return TABS

    def summary(self, screen: CharactersScreen) -> QWidget:
        from stocs_desktop.gui.stocs.characters.summary import Summary

        summary = Summary(self._live, screen.chosen, screen.form.widget)
        summary.fix_wanted.connect(screen.go_to_fix)
        return summary

    def add_sheet_commands(self, screen: CharactersScreen) -> None:
        from stocs_desktop.gui.stocs.characters.parts import add_commands

        add_commands(screen)

    def sheet_pages(self, who: str, paper: Paper, *, referee_notes: bool) -> list[Page]:
        from stocs_desktop.gui.stocs.printing.sheet import sheet_pages

        return sheet_pages(self._live.view, who, paper, referee_notes=referee_notes)

    def party_pages(self, paper: Paper, *, referee_notes: bool) -> list[Page]:
        from stocs_desktop.gui.stocs.printing.party import party_pages

        return party_pages(self._live.view, paper, referee_notes=referee_notes)

    def blank_pages(self, paper: Paper) -> list[Page]:
        from stocs_desktop.gui.stocs.printing.sheet import blank_pages

        return blank_pages(rules_of(self._live.view), paper)
