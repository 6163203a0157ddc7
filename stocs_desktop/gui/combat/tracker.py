"""The parts of the combat screen: turn order, log and timers, with the attack, health and notes beside them."""

from collections.abc import Collection
from functools import partial
from typing import Protocol

from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QSplitter, QTabWidget, QVBoxLayout, QWidget

from stocs_desktop.campaign.engine.ruleset import ruleset_of
from stocs_desktop.campaign.maps.marks import AimMarks
from stocs_desktop.campaign.model.entities import Fight
from stocs_desktop.gui.combat.notes_panel import NotesPanel
from stocs_desktop.gui.combat.order_layout import OrderLayout
from stocs_desktop.gui.combat.order_model import OrderModel, Turn
from stocs_desktop.gui.combat.tally import Tally
from stocs_desktop.gui.game_ui import game_ui_of
from stocs_desktop.gui.health.care import Care, PatientPanel
from stocs_desktop.gui.live import LiveCampaign, Screen
from stocs_desktop.gui.log.panel import LogPanel
from stocs_desktop.gui.look.icons import set_icon
from stocs_desktop.gui.look.room import follow_room, room, set_width
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.timers.panel import TimersPanel
from stocs_desktop.gui.widgets.controls import KeyButton
from stocs_desktop.gui.widgets.lazy_tab import LazyTab
from stocs_desktop.gui.widgets.rows import RowView
from stocs_desktop.gui.widgets.text import caption

_COMPACT_WIDTH = 17
_LEAST_COMPACT_WIDTH = 15
_ANY_WIDTH = 16777215


class SetsUpAttacks(Protocol):
    """The attack panel, or the volley in its place."""

    def focus_range(self) -> None: ...
    def set_side_range(self) -> None: ...
    def add_modifier(self) -> None: ...


def _heading_and_verb(fight: Fight | None) -> tuple[str, str]:
    """How far the fight has come, and what Space would do next."""
    if not fight:
        return "No fight", "Start fight"
    if fight.ended:
        return "Ended", "Resume fight"
    if not fight.round:
        return "Preparing", "Start fight"
    return f"Round {fight.round}", "Next turn" if fight.actor else "Next round"


class Tracker(Screen):
    form_name = "combat/screen"
    has_map = True
    ignores_log = True

    def __init__(self, live: LiveCampaign, care: Care, parent: QWidget) -> None:
        super().__init__(live, self.form_name, parent)
        child = self.form.child
        self.game_ui = game_ui_of(self.view)
        self._turn: Turn | None = None
        self._selecting_group = False
        self.is_compact = False
        self.model = OrderModel(self.view, self)
        self.model.catch_up()
        self.order = child(RowView, "order")
        self.order_layout = OrderLayout(self.order, self.model, has_scores=ruleset_of(self.view).has_scores)
        self.tally = Tally(self)
        self.tally.hide()
        self.field: QWidget = self.order  # what has the keys: the turn order, or the map while that is in view
        self.log = LogPanel(live, child(QSplitter, "lower"))
        self.tabs = child(QTabWidget, "tabs")
        self.notes_tab: LazyTab[NotesPanel] | None = None
        set_width(child(QFrame, "side"), 20.5, least=18.5)
        self._lay_out(care)
        self.round = child(QLabel, "round")
        self.fights = child(QPushButton, "fights")
        self.add = child(KeyButton, "add")
        self.add.set_key("A")
        set_icon(self.add, "plus", size=14)
        self.next = child(KeyButton, "next")
        self.next.set_key("Space")
        self.drive = child(KeyButton, "drive")
        self.drive.hide()  # unless the game has vehicles
        follow_room(self, self._fit_keys)
        self.order.selectionModel().selectionChanged.connect(self._follow_selection)
        self.order.doubleClicked.connect(self._show_selected_health)
        self.attack.target_changed.connect(self._select_target)
        self.timers.picked.connect(self._show_patient)
        self.tabs.currentChanged.connect(self._follow_tab)

    def _fit_keys(self) -> None:
        for button in (self.add, self.next, self.drive):
            button.show_key(shown=not room().is_narrow)

    def take_focus(self) -> None:
        self._rest_focus().setFocus()

    def _lay_out(self, care: Care) -> None:
        lower = self.form.child(QSplitter, "lower")
        self.timers = TimersPanel(self.live, care, lower)
        self._add_tabs(care)
        self.notes_tab = LazyTab(self.tabs, "Notes", partial(NotesPanel, self.live))
        self.form.child(QVBoxLayout, "order_column").insertWidget(0, self.tally)
        self.tally.show()
        follow_room(self, self._fit_order)
        lower.setSizes([6200, 3400])
        self.form.child(QSplitter, "rows").setSizes([4560, 2440])

    def _add_tabs(self, care: Care) -> None:
        self._attack_tab = LazyTab(self.tabs, "Attack", partial(self.game_ui.attack_panel, self.live, self.model))
        self._health_tab = LazyTab(self.tabs, "Health", partial(self.game_ui.health_panel, self.live, care))
        self.attack = self._attack_tab.panel

    @property
    def marks(self) -> AimMarks | None:
        """What the map draws of the attack that is being set up."""
        return self.attack.marks if self._attack_tab.current else None

    @property
    def health(self) -> PatientPanel:
        return self._health_tab.panel

    def set_compact(self, compact: bool) -> None:
        """Narrow the turn order and the tally, to make room for a map."""
        self.order_layout.set_compact(compact)
        self.tally.set_compact(compact)
        self.is_compact = compact
        self._fit_order()
        self.hosts_changed.emit()

    def _fit_order(self) -> None:
        pane = self.form.child(QWidget, "order_pane")
        width = room().between(_LEAST_COMPACT_WIDTH, _COMPACT_WIDTH)
        pane.setMinimumWidth(width if self.is_compact else 0)
        pane.setMaximumWidth(width if self.is_compact else _ANY_WIDTH)

    @property
    def notice_host(self) -> QWidget:
        """Beside a map, cards keep to the turn order, so that they neither hide a token nor move the map."""
        return self.form.child(QWidget, "order_pane" if self.is_compact else "rows")

    def refresh(self) -> None:
        fight = self.view.fight
        self.model.catch_up(self.order.selected_keys())
        self.tally.show_sides(self.model.sides, self.model.dying)
        heading, verb = _heading_and_verb(fight)
        self.round.setText(heading)
        self.next.setText(verb)
        self.fights.setText(caption(fight.name, lines(14)) if fight else "Fights")
        self._mark_notes_tab(fight)
        turn = Turn(fight.id, fight.round, fight.actor) if fight else None
        if turn and turn != self._turn:
            self.order.reveal(turn.actor)
        self._turn = turn

    def _mark_notes_tab(self, fight: Fight | None) -> None:
        if not self.notes_tab:
            return
        place = self.tabs.indexOf(self.notes_tab)
        title = "Notes •" if fight and self.view.note(fight.id, "referee") else "Notes"
        if title != self.tabs.tabText(place):  # even the same text would repaint the whole side panel
            self.tabs.setTabText(place, title)

    def _follow_selection(self) -> None:
        who = None if self.model.changing else self.order.selected_key()
        if who:
            self.timers.prefer(who)
            if self._attack_tab.current and not self._selecting_group:
                self.attack.aim_at(who)
            elif self._health_tab.current:
                self.health.show_character(who)

    def pick(self, who: str) -> None:
        """As a click on their row does, even if it is selected already."""
        self.order.select(who)
        self._follow_selection()

    def select_group(self, ids: Collection[str]) -> None:
        """They are selected to be moved or marked, so the target stays as it is."""
        for who in ids:
            self.model.uncover(who)
        rows = QItemSelection()
        for place, key in enumerate(self.model.keys):
            if key in ids:
                rows.select(self.model.index(place, 0), self.model.index(place, self.model.columnCount() - 1))
        self._selecting_group = True
        self.order.selectionModel().select(rows, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._selecting_group = False

    def _select_target(self, who: str) -> None:
        """Being shot at does not put someone first in line for the medic."""
        self.order.select(who, scroll=False)
        self.timers.prefer("")

    def _follow_tab(self) -> None:
        if self._attack_tab.current:
            self._select_target(self.attack.target.value)
        else:
            self.model.set_target("")
            self._follow_selection()
        if not self.tabs.tabBar().hasFocus() and not self.live.session.waiting:
            self._rest_focus().setFocus()

    def _rest_focus(self) -> QWidget:
        return self.notes_tab.panel.notes if self.notes_tab and self.notes_tab.current else self.field

    def _show_patient(self, who: str) -> None:
        """Timers belong to characters, who need not be in this fight."""
        if who not in self.model.members or self._health_tab.current:
            self.show_health(who)

    def _show_selected_health(self) -> None:
        if who := self.order.selected_key():
            self.show_health(who)

    def show_health(self, who: str) -> None:
        self._health_tab.open().show_character(who)

    def press_enter(self) -> None:
        self._take_the_action()
        if not self.live.session.waiting:
            self.field.setFocus()

    def _take_the_action(self) -> None:
        """An attack is only made on a plan that is in view."""
        if self.attack.isVisible():
            self.attack.attack_by_key()
        else:
            self._attack_tab.open()

    def panel_for_attacks(self) -> SetsUpAttacks:
        """It is brought into view, since out of sight it may still hold the last attacker."""
        return self._attack_tab.open()

    def show_attack(self) -> None:
        self._attack_tab.open()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.order.reveal(self._turn.actor if self._turn else None)
