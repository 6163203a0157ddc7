"""An open campaign: the header with its clock and undo, and the rail of screens."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QLabel,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from stocs_desktop.campaign.engine.session import WORKBENCH, Session
from stocs_desktop.campaign.engine.table_dice import DiceMode
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.text.wording import time_text
from stocs_desktop.gui.health.care import Care
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.look.icons import set_icon
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.shell.advance_dialog import AdvanceDialog
from stocs_desktop.gui.shell.cards import Cards
from stocs_desktop.gui.widgets.controls import ElidedLabel
from stocs_desktop.gui.widgets.forms import Form
from stocs_desktop.gui.widgets.keys import share_keys
from stocs_desktop.gui.widgets.text import caption, tooltip

if TYPE_CHECKING:
    from stocs_desktop.campaign.house_rules.layout import Layout
    from stocs_desktop.gui.characters.screen import CharactersScreen
    from stocs_desktop.gui.combat.screen import CombatScreen
    from stocs_desktop.gui.log.panel import LogPanel
    from stocs_desktop.gui.players.window import PlayerWindow
    from stocs_desktop.gui.rulebook.screen import RulesScreen
    from stocs_desktop.gui.stocs.chase.screen import ChaseScreen
    from stocs_desktop.gui.stocs.tasks.screen import TasksScreen
    from stocs_desktop.gui.stocs.vehicles.screen import GarageScreen

    AnyScreen = CharactersScreen | CombatScreen | GarageScreen | TasksScreen | RulesScreen

DICE_MODES: dict[DiceMode, tuple[str, str]] = {
    "app": ("App rolls", "The app rolls every die."),
    "mixed": ("Mixed", "You type the player characters’ dice; the app rolls for NPCs."),
    "table": ("Table rolls", "You type every die as it falls on the table."),
}
SCREENS = {
    "Characters": "user",
    "Combat": "crosshair",
    "Vehicles": "car",
    "Chase": "route",
    "Tasks": "flask-conical",
    "Rules": "book-open",
}

_WORKBENCH_SCREENS = ("Characters", "Rules")


class CampaignPage(QWidget):
    screen_changed = Signal()

    def __init__(self, session: Session, parent: QWidget, screen: str, splits: dict[str, QByteArray]) -> None:
        super().__init__(parent)
        self._splits = splits
        self.players: PlayerWindow | None = None
        self.workbench = bool(session.store.setting(WORKBENCH))
        self.live = live = LiveCampaign(session, self)
        self._care = Care(self)
        self._form = Form("shell/campaign", self)
        child = self._form.child
        self.screens = child(QStackedWidget, "screens")
        self.clock = child(QLabel, "clock")
        self.saved = child(QLabel, "saved")
        self.undo = child(QPushButton, "undo")
        self.redo = child(QPushButton, "redo")
        self.undo.setFixedWidth(lines(12.5))  # a changing label must not shift the buttons beside it
        self.dice = {mode: child(QPushButton, f"dice_{mode}") for mode in DICE_MODES}
        offered = _WORKBENCH_SCREENS if self.workbench else live.game_ui.screens
        self.rail = {name: self._rail_button(name, SCREENS[name]) for name in offered}
        for name in ("clock", "clock_icon", "advance") * self.workbench:
            child(QWidget, name).hide()
        share_keys(self)
        set_icon(child(QLabel, "clock_icon"), "clock")
        set_icon(self.undo, "undo-2", size=14)
        set_icon(self.redo, "redo-2", size=14)
        for mode, button in self.dice.items():
            button.setToolTip(DICE_MODES[mode][1])
            button.clicked.connect(lambda _=False, mode=mode: live.set_dice_mode(mode))
        self.undo.clicked.connect(live.undo)
        self.redo.clicked.connect(live.redo)
        child(QPushButton, "advance").clicked.connect(self.advance_time)
        self.cards = Cards(self)
        self._chasing: tuple[str, bool] | None = None
        live.changed.connect(self._refresh)
        live.changed.connect(self._follow_the_fight)
        self._follow_the_fight()

        usual = "Chase" if self._chasing and self._chasing[1] else "Combat"
        self.show_screen(next(name for name in (screen, usual, "Characters") if name in self.rail))
        self._refresh()
        if session.waiting:
            self.cards.ask()

    def _rail_button(self, name: str, icon: str) -> QToolButton:
        button = QToolButton(self)
        button.setCheckable(True)
        button.setAutoExclusive(True)
        button.setText(name)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        set_icon(button, icon, size=20)
        button.clicked.connect(lambda: self.show_screen(name))
        layout = self._form.child(QVBoxLayout, "rail_buttons")
        layout.insertWidget(layout.count() - 1, button)
        return button

    @cached_property
    def combat(self) -> "CombatScreen":
        from stocs_desktop.gui.combat.screen import CombatScreen

        screen = CombatScreen(self.live, self._care, self.screens)
        screen.sheet_wanted.connect(self.show_sheet)
        return screen

    @cached_property
    def characters(self) -> "CharactersScreen":
        from stocs_desktop.gui.characters.screen import CharactersScreen

        return CharactersScreen(self.live, self._care, self.screens)

    @cached_property
    def vehicles(self) -> "GarageScreen":
        from stocs_desktop.gui.stocs.vehicles.screen import GarageScreen

        return GarageScreen(self.live, self.screens)

    @cached_property
    def chase(self) -> "ChaseScreen":
        from stocs_desktop.gui.stocs.chase.screen import ChaseScreen

        screen = ChaseScreen(self.live, self._care, self.screens)
        screen.sheet_wanted.connect(self.show_sheet)
        return screen

    @cached_property
    def tasks(self) -> "TasksScreen":
        from stocs_desktop.gui.stocs.tasks.screen import TasksScreen

        return TasksScreen(self.live, self.screens)

    @cached_property
    def rules(self) -> "RulesScreen":
        from stocs_desktop.gui.rulebook.screen import RulesScreen

        return RulesScreen(self.live, self.screens)

    def show_rule(self, key: str) -> None:
        self.show_screen("Rules")
        self.rules.show_rule(key)

    @property
    def _has_shown_rules(self) -> bool:
        return "rules" in vars(self)

    def finish_typing(self) -> None:
        if self._has_shown_rules:
            self.rules.editor.finish_typing()

    def unsaved_rules(self) -> "list[Layout]":
        return self.rules.editor.unsaved_rules() if self._has_shown_rules else []

    def discard_unsaved_rules(self) -> None:
        self.rules.editor.unsaved.clear()
        self.rules.redraw()

    def take_over_rules(self, earlier: "CampaignPage") -> None:
        """From the page that showed this campaign until now: the open rule, and the edits that are not saved yet."""
        if not earlier._has_shown_rules or earlier.rules.editor.rule.game != self.live.view.game:
            return
        self.screen_named("Rules")
        self.rules.editor.unsaved = earlier.rules.editor.unsaved
        self.rules.show_rule(earlier.rules.editor.rule.key)

    def show_log(self) -> "LogPanel":
        if not hasattr(self.current, "log"):
            self.show_screen("Combat")
        return cast("CombatScreen", self.current).log

    def take_file(self, path: Path) -> None:
        if path.suffix.lower() == ".toml":
            self.show_screen("Rules")
            self.rules.import_rulebook(path)
        else:
            self.import_character(path)

    def import_character(self, path: Path | None = None) -> None:
        self.show_screen("Characters")
        self.characters.import_character(path)

    def toggle_player_screen(self) -> None:
        from stocs_desktop.gui.players.window import PlayerWindow

        self.players = self.players or PlayerWindow(self.live, self)
        if self.players.isVisible():
            self.players.hide()
        else:
            self.players.present()

    def close_player_screen(self) -> None:
        if self.players:
            self.players.hide()

    def _splitters(self, name: str, screen: QWidget) -> dict[str, QSplitter]:
        return {f"{name} {splitter.objectName()}": splitter for splitter in screen.findChildren(QSplitter)}

    def splits(self) -> dict[str, QByteArray]:
        built = {name: self.screen_named(name) for name in self.rail if name.lower() in vars(self)}
        return {
            key: part.saveState()
            for name, screen in built.items()
            for key, part in self._splitters(name, screen).items()
        }

    def show_sheet(self, who: str) -> None:
        if self.live.view.find(Vehicle, who):
            self.show_screen("Vehicles")
            self.vehicles.choose(who)
        else:
            self.show_screen("Characters")
            self.characters.roster.choose(who)

    def _follow_the_fight(self) -> None:
        """A fight that becomes a chase moves to the board, and back again, also on undo."""
        fight = self.live.view.fight
        chasing = (fight.id, fight.is_chase) if fight else ("", False)
        before = self._chasing
        self._chasing = chasing
        if before and chasing != before and (chasing[1] or before[1]) and self.screen_name in ("Combat", "Chase"):
            self.show_screen("Chase" if chasing[1] else "Combat")

    def screen_named(self, name: str) -> "AnyScreen":
        """Each screen is imported and built when it is first wanted."""
        screen: AnyScreen = getattr(self, name.lower())
        if self.screens.indexOf(screen) < 0:
            self.screens.addWidget(screen)
            for key, splitter in self._splitters(name, screen).items() if self._splits else ():
                splitter.restoreState(self._splits.get(key, QByteArray()))
        return screen

    def show_screen(self, name: str) -> None:
        self.current = self.screen_named(name)
        self.screen_name = name
        self.screens.setCurrentWidget(self.current)
        self.rail[name].setChecked(True)
        self.take_focus()
        self.screen_changed.emit()

    def take_focus(self) -> None:
        if self.live.session.waiting:
            self.cards.prompt.setFocus()
        else:
            self.current.take_focus()

    def advance_time(self) -> None:
        AdvanceDialog(self.live, self).open()

    def _refresh(self) -> None:
        session = self.live.session
        view = self.live.view
        self._form.child(ElidedLabel, "campaign_name").setText(view.campaign.name)
        self.clock.setText(time_text(view.now))
        self.dice[session.dice_mode].setChecked(True)
        undo = session.store.undo_label()
        redo = session.store.redo_label()
        self.undo.setText(caption(f"Undo {undo or ''}".strip(), lines(9.4)))
        self.undo.setToolTip(tooltip([f"Undo {undo}"] if undo else []))
        self.undo.setEnabled(undo is not None)
        self.redo.setToolTip(tooltip([f"Redo {redo}"] if redo else []))
        self.redo.setEnabled(redo is not None)
        self.saved.setText("✓ Saved")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.cards.place()
