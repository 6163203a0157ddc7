"""The tracker's commands, with their keys and menus."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.actions.chases import FightOnFoot
from stocs_desktop.campaign.actions.combatants import (
    BringIn,
    Leave,
    SetHidden,
    SetStance,
    SetSurprised,
    Shelter,
)
from stocs_desktop.campaign.actions.fights import DeleteFight, EndFight, OpenFight, RenameFight, ResumeFight, spent_npcs
from stocs_desktop.campaign.actions.roster import Delete
from stocs_desktop.campaign.actions.turns import ActNow, Delay, NextRound, NextTurn, SwapTie
from stocs_desktop.campaign.entities import Combatant, Fight, Vehicle
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.stocs.fighters import as_fighter
from stocs_desktop.campaign.turns import is_surprised
from stocs_desktop.gui.chase.start_dialog import StartChaseDialog
from stocs_desktop.gui.combat.add_dialog import AddDialog
from stocs_desktop.gui.combat.attack_options import screen_choices
from stocs_desktop.gui.combat.damage_dialog import DamageDialog
from stocs_desktop.gui.combat.fight_dialogs import EndFightDialog, NewFightDialog, PlaceDialog
from stocs_desktop.gui.combat.hazard_dialogs import DemolitionDialog, ExplosionDialog, FallDialog
from stocs_desktop.gui.vehicles.commands import vehicle_menu
from stocs_desktop.gui.widgets.keys import command, keep_letters
from stocs_desktop.gui.widgets.name_dialog import NameDialog
from stocs_desktop.gui.widgets.text import caption
from stocs_desktop.rules.combat.attack import Stance
from stocs_desktop.rules.explosives.smoke import Screen

if TYPE_CHECKING:
    from stocs_desktop.gui.combat.screen import CombatScreen

Ids = tuple[str, ...]


class Commands:
    def __init__(self, screen: CombatScreen) -> None:
        self._screen, self._live, self._view = screen, screen.live, screen.view
        self._toggles: list[tuple[QAction, Callable[[Combatant], bool]]] = []
        self.fights_menu = QMenu("&Fights", screen)
        self.fights_menu.aboutToShow.connect(self._list_fights)
        self.row_menu = QMenu("&Selected", screen)
        self.menu = QMenu("C&ombat", screen)
        self._new_fight = command(
            screen, "New fight…", lambda: NewFightDialog(self._live, screen).open(), "Ctrl+Shift+N"
        )
        keep_letters(self.menu, self.row_menu, self.fights_menu)
        self._add_turn_commands()
        self._add_row_commands()
        self.menu.addSeparator()
        self.menu.addMenu(self.row_menu)
        self.vehicle_menu = vehicle_menu(screen)
        self.menu.addMenu(self.vehicle_menu)
        self.row_menu.insertMenu(self.smoke_menu.menuAction(), self.vehicle_menu)
        self.menu.addMenu(self.fights_menu)
        self.start_chase = command(
            screen, "Start a chase…", lambda: StartChaseDialog(self._live, screen).open(), "Shift+C"
        )
        self.menu.addActions(
            [self.start_chase, command(screen, "Fight on foot", lambda: self._live.do(FightOnFoot()), "Shift+F")]
        )
        self.row_menu.aboutToShow.connect(self._tick_toggles)
        screen.order.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        screen.order.customContextMenuRequested.connect(self._offer_row_menu)
        for digit in "123456789":
            command(screen.order, "", self._on_selection(lambda ids, d=digit: self._damage(ids, d)), digit)  # type: ignore[misc]

    def _add_turn_commands(self) -> None:
        screen, panel = self._screen, self._screen.attack

        def on_panel(run: Callable[[], None]) -> Callable[[], None]:
            """Out of sight, the panel may still hold the last attacker."""

            def shown_first() -> None:
                screen.show_attack()
                run()

            return shown_first

        self.next_turn = command(screen, "Next turn", self._next_turn, "Space")
        self.add = command(screen, "Add combatant…", lambda: AddDialog(self._live, screen).open(), "A")
        attack = command(screen, "Attack", screen.press_enter, "Return", "Enter")
        attack.setAutoRepeat(False)
        self.next_turn.setAutoRepeat(False)
        self.menu.addActions(
            [
                self.next_turn,
                command(screen, "Next round", lambda: self._live.do(NextRound()), "Shift+N"),
                command(screen, "Delay", lambda: self._live.do(Delay()), "W"),
                self.add,
                attack,
                command(screen, "Aim", on_panel(panel.toggle_aim), "I"),
                command(screen, "Set the range", on_panel(panel.focus_range), "G"),
                command(screen, "Add a modifier", on_panel(panel.add_modifier), "+", "="),
                command(screen, "Reload", on_panel(panel.reload_weapon), "R"),
            ]
        )

    def _add_row_commands(self) -> None:
        screen, menu, do = self._screen, self.row_menu, self._live.do

        def add(text: str, run: Callable[[Ids], object], *keys: str) -> None:
            # Delete must not reach the fight while a timer or a wound has the focus.
            owner = screen.order if {"Del", "F2"} & set(keys) else screen
            menu.addAction(command(owner, text, self._on_selection(run), *keys))

        add("Apply damage…", self._damage, "D")
        add("Health", lambda ids: screen.show_health(ids[0]), "H")
        add("Stabilise", lambda ids: screen.timers.stabilise(ids[0]), "S")
        add("Act now", lambda ids: do(ActNow(ids[0])), "N")
        add("Explosion here…", lambda ids: ExplosionDialog(self._live, screen, ids[0]).open(), "Shift+E")
        add("Demolition…", lambda ids: self._for_a_person(DemolitionDialog, ids), "Shift+D")
        add("Ride or fall…", lambda ids: self._for_a_person(FallDialog, ids), "F")
        menu.addSeparator()
        self._add_toggle("Prone", "P", lambda c: c.stance.prone, lambda ids, on: SetStance(ids, "prone", on))
        self._add_toggle("In cover", "C", lambda c: c.stance.cover, lambda ids, on: SetStance(ids, "cover", on))
        self._add_toggle("Moving", "M", lambda c: c.stance.moving, lambda ids, on: SetStance(ids, "moving", on))
        self._add_toggle("On horseback", "O", lambda c: c.stance.mounted, lambda ids, on: SetStance(ids, "mounted", on))
        self.smoke_menu = menu.addMenu("Smoke")
        self.smoke_menu.aboutToShow.connect(self._list_smoke)
        self._add_toggle("Surprised", "U", self._is_surprised, SetSurprised)
        self._add_toggle("Hidden from players", "V", lambda c: c.hidden, SetHidden)
        menu.addSeparator()
        add("Surprise their whole side", self._surprise_side, "Shift+U")
        add("Bring in reinforcement", lambda ids: do(BringIn(ids)), "B")
        add("Earlier among ties", lambda ids: do(SwapTie(ids[0], earlier=True)), "Ctrl+Up")
        add("Later among ties", lambda ids: do(SwapTie(ids[0], earlier=False)), "Ctrl+Down")
        add("Side and place…", lambda ids: PlaceDialog(self._live, screen, screen.model.members[ids[0]]).open(), "F2")
        add("Edit…", self._edit, "E")
        menu.addSeparator()
        add("Leave the fight", lambda ids: do(Leave(ids)), "Del", "Backspace")
        add("Delete from the campaign", lambda ids: do(Delete(ids)))

    def _on_selection(self, run: Callable[[Ids], object]) -> Callable[[], None]:
        def guarded() -> None:
            if ids := tuple(self._screen.order.selected_keys()):
                run(ids)
            else:
                self._live.refused.emit(Refusal("Select someone in the turn order first."))

        return guarded

    def _all_are(self, holds: Callable[[Combatant], bool]) -> bool:
        ids = self._screen.order.selected_keys()
        return bool(ids) and all(holds(self._screen.model.members[who]) for who in ids)

    def _add_toggle(
        self, text: str, key: str, holds: Callable[[Combatant], bool], action: Callable[[Ids, bool], Action]
    ) -> None:
        flip = self._on_selection(lambda ids: self._live.do(action(ids, not self._all_are(holds))))
        toggle = command(self._screen, text, flip, key)
        toggle.setCheckable(True)
        self.row_menu.addAction(toggle)
        self._toggles.append((toggle, holds))

    def _tick_toggles(self) -> None:
        for toggle, holds in self._toggles:
            toggle.setChecked(self._all_are(holds))

    def _for_a_person(self, dialog: type[DemolitionDialog] | type[FallDialog], ids: Ids) -> None:
        if self._view.find(Vehicle, ids[0]):
            self._live.refused.emit(Refusal("Select a person, not a vehicle."))
        else:
            dialog(self._live, self._screen, ids[0]).open()

    def _list_smoke(self) -> None:
        self.smoke_menu.clear()
        for screen, text in screen_choices(self._view):
            place = self._on_selection(partial(self._place_in_smoke, screen))
            self.smoke_menu.addAction(caption(text), place)

    def _place_in_smoke(self, screens: tuple[Screen, ...], ids: Ids) -> None:
        self._live.do(Shelter(ids, "screens", Stance(screens=screens)))

    def _is_surprised(self, combatant: Combatant) -> bool:
        return is_surprised(self._view.get(Fight, combatant.fight), combatant)

    def _surprise_side(self, ids: Ids) -> None:
        members = self._screen.model.members
        side = tuple(who for who, c in members.items() if c.side == members[ids[0]].side)
        self._live.do(SetSurprised(side, not self._all_are(self._is_surprised)))

    def _offer_row_menu(self, point: QPoint) -> None:
        if self._screen.order.indexAt(point).isValid():
            self.row_menu.popup(self._screen.order.viewport().mapToGlobal(point))

    def _next_turn(self) -> None:
        fight = self._view.fight
        self._live.do(ResumeFight() if fight and fight.ended else NextTurn())

    def _damage(self, ids: Ids, typed: str = "") -> None:
        view, weapon = self._view, None
        actor = view.combatant(view.fight.actor) if view.fight and view.fight.running else None
        if actor and not actor.vehicle and actor.who not in ids:
            weapon = as_fighter(view, actor.who).weapon
        # Bare hands are everyone's fallback, so they say little about where table damage came from.
        weapon = None if weapon == view.rulebook.unarmed else weapon
        order = self._screen.order
        beside = QPoint(order.columnViewportPosition(3), max(0, order.visualRect(order.currentIndex()).bottom()))
        DamageDialog(self._live, self._screen, ids, weapon).pop_up(order.viewport().mapToGlobal(beside), typed)

    def _edit(self, ids: Ids) -> None:
        self._screen.sheet_wanted.emit(ids[0])

    def _list_fights(self) -> None:
        menu, screen, live, current = self.fights_menu, self._screen, self._live, self._view.fight
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        fights = sorted(self._view.records.listings(Fight), key=lambda row: row.group, reverse=True)
        ended = QMenu("Ended fights", menu)
        for row in fights:
            item = (ended if row.shelf == "ended" else menu).addAction(f"{caption(row.name)}\t{row.shelf}")
            item.setCheckable(True)
            item.setChecked(current is not None and row.id == current.id)
            item.triggered.connect(lambda _=False, id=row.id: live.do(OpenFight(id)))
        if not ended.isEmpty():
            menu.addMenu(ended)
        menu.addSeparator()
        menu.addAction(self._new_fight)
        if current:
            menu.addAction(
                "Rename fight…",
                lambda: NameDialog(screen, "Rename fight", current.name, lambda n: live.attempt(RenameFight(n))).open(),
            )
            if not current.ended:
                menu.addAction("End fight…", lambda: self._end_fight(current))
            menu.addAction("Delete fight", lambda: live.do(DeleteFight()))

    def _end_fight(self, fight: Fight) -> None:
        if npcs := spent_npcs(self._view, fight):
            EndFightDialog(self._live, self._screen, npcs).open()
        else:
            self._live.do(EndFight())
