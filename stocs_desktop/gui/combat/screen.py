"""The combat screen: turn order, log and timers, with the attack, health and notes beside them."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QLabel, QPushButton, QSplitter, QTabWidget, QWidget

from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import tactics_of
from stocs_desktop.campaign.stocs.vehicles.crew import cannot_drive
from stocs_desktop.gui.combat.commands import Commands
from stocs_desktop.gui.combat.notes_panel import NotesPanel
from stocs_desktop.gui.combat.order_model import OrderModel
from stocs_desktop.gui.health.care import Care, PatientPanel
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.log.panel import LogPanel
from stocs_desktop.gui.look.icons import set_icon
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.timers.panel import TimersPanel
from stocs_desktop.gui.widgets.controls import KeyButton
from stocs_desktop.gui.widgets.lazy_tab import LazyTab
from stocs_desktop.gui.widgets.rows import RowView
from stocs_desktop.gui.widgets.text import caption


class CombatScreen(Panel):
    form_name = "combat/screen"
    sheet_wanted = Signal(str)

    def __init__(self, live: LiveCampaign, care: Care, parent: QWidget) -> None:
        super().__init__(live, self.form_name, parent)
        child = self.form.child
        self._turn: tuple[str, int, str] | None = None
        self.model = OrderModel(self.view, self)
        self.model.catch_up()
        self.order = child(RowView, "order")
        self._set_up_order()
        self.log = LogPanel(live, child(QSplitter, "lower"))
        self.tabs = child(QTabWidget, "tabs")
        self.notes_tab: LazyTab[NotesPanel] | None = None
        child(QFrame, "side").setFixedWidth(lines(20.5))
        self._lay_out(care)
        self.commands = Commands(self)
        self.menu = self.commands.menu
        live.game_ui.add_combat_commands(self)
        self.round = child(QLabel, "round")
        self.fights = child(QPushButton, "fights")
        self.fights.setMenu(self.commands.fights_menu)
        self.add = child(KeyButton, "add")
        self.next = child(KeyButton, "next")
        self.drive = child(KeyButton, "drive")
        self.drive.set_key("Enter")
        self.drive.clicked.connect(self._drive)
        set_icon(self.add, "plus", size=14)
        for button, key, action in ((self.add, "A", self.commands.add), (self.next, "Space", self.commands.next_turn)):
            button.set_key(key)
            button.clicked.connect(action.trigger)
        self.order.selectionModel().selectionChanged.connect(self._follow_selection)
        self.order.doubleClicked.connect(lambda index: self.show_health(self.model.keys[index.row()]))
        self.attack.target_changed.connect(self._select_target)
        self.timers.picked.connect(self._show_patient)
        self.tabs.currentChanged.connect(self._follow_tab)

    def take_focus(self) -> None:
        self._rest_focus().setFocus()

    def _lay_out(self, care: Care) -> None:
        lower = self.form.child(QSplitter, "lower")
        self.timers = TimersPanel(self.live, care, lower)
        self._add_tabs(care)
        self.notes_tab = LazyTab(self.tabs, "Notes", partial(NotesPanel, self.live))
        lower.setSizes([6200, 3400])
        self.form.child(QSplitter, "rows").setSizes([4060, 2940])

    def _add_tabs(self, care: Care) -> None:
        self._attack_tab = LazyTab(self.tabs, "Attack", partial(self.live.game_ui.attack_panel, self.model))
        self._health_tab = LazyTab(self.tabs, "Health", partial(self.live.game_ui.health_panel, care))
        self.attack = self._attack_tab.panel

    def _vehicle_to_drive(self) -> str:
        """The one whose turn it is, if it has yet to move. In a chase, the roll for position is its movement."""
        fight = self.view.fight
        actor = self.model.members.get(fight.actor) if fight and fight.running else None
        if (
            not fight
            or not actor
            or not actor.vehicle
            or actor.attacked == fight.round
            or (fight.is_chase and tactics_of(actor).group)
        ):
            return ""
        return "" if cannot_drive(self.view, self.view.get(Vehicle, actor.who)) else actor.who

    def _drive(self) -> None:
        from stocs_desktop.gui.stocs.vehicles.driving_dialogs import DriveDialog

        DriveDialog(self.live, self, self._vehicle_to_drive()).open()

    @property
    def health(self) -> PatientPanel:
        return self._health_tab.panel

    def _set_up_order(self) -> None:
        order = self.order
        order.selected_backdrop = "hover"
        order.attach(self.model, "Nobody is here yet. Press A to add a combatant.")
        order.setSelectionMode(RowView.SelectionMode.ExtendedSelection)
        header = order.horizontalHeader()
        header.show()
        for column, width in self.live.game_ui.column_widths.items():
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(column, lines(width))

    def refresh(self) -> None:
        fight = self.view.fight
        self.model.catch_up()
        if not fight:
            heading = "No fight"
            verb = "Start fight"
        elif fight.ended:
            heading = "Ended"
            verb = "Resume fight"
        elif not fight.round:
            heading = "Preparing"
            verb = "Start fight"
        else:
            heading = f"Round {fight.round}"
            verb = "Next turn" if fight.actor else "Next round"
        self.round.setText(heading)
        self.next.setText(verb)
        self.fights.setText(caption(fight.name, lines(14)) if fight else "Fights")
        self.drive.setVisible(bool(self._vehicle_to_drive()))
        if self.notes_tab and (
            notes := "Notes •" if fight and self.view.note(fight.id, "referee") else "Notes"
        ) != self.tabs.tabText(2):
            self.tabs.setTabText(2, notes)  # even the same text would repaint the whole side panel
        turn = (fight.id, fight.round, fight.actor) if fight else None
        if turn and turn != self._turn:
            self.order.reveal(turn[2])
        self._turn = turn

    def _follow_selection(self) -> None:
        who = None if self.model.changing else self.order.selected_key()
        if who:
            self.timers.prefer(who)
            if self._attack_tab.current:
                self.attack.aim_at(who)
            elif self._health_tab.current:
                self.health.show_character(who)

    def _select_target(self, who: str) -> None:
        """Being shot at does not put someone first in line for the medic."""
        self.order.select(who, scroll=False)
        self.timers.prefer("")

    def _follow_tab(self) -> None:
        if self._attack_tab.current:
            self.attack.redraw()
            self._select_target(self.attack.target.value)
        else:
            self.model.set_target("")
            self._follow_selection()
        if not self.tabs.tabBar().hasFocus():
            self._rest_focus().setFocus()

    def _rest_focus(self) -> QWidget:
        return self.notes_tab.panel.notes if self.notes_tab and self.notes_tab.current else self.order

    def _show_patient(self, who: str) -> None:
        """Timers belong to characters, who need not be in this fight."""
        if who not in self.model.members or self._health_tab.current:
            self.show_health(who)

    def show_health(self, who: str) -> None:
        self._health_tab.open().show_character(who)

    def press_enter(self) -> None:
        """An attack is only made on a plan that is in view."""
        if self._vehicle_to_drive():
            self._drive()
        elif self.attack.isVisible():
            self.attack.attack_by_key()
        else:
            self._attack_tab.open()
        if not self.live.session.waiting:
            self.order.setFocus()

    def show_attack(self) -> None:
        self._attack_tab.open()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.order.reveal(self._turn[2] if self._turn else None)
