"""Showing the forecast in place of the log and the timers. It is loaded and built when it is first wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QSplitter, QVBoxLayout

from stocs_desktop.gui.combat.tracker import Tracker
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.tab_order import tab_in_layout_order

if TYPE_CHECKING:
    from stocs_desktop.gui.forecast.panel import ForecastPanel

# In lines of text.
_HEIGHT = 24
_BRIEF_HEIGHT = 9
_ROOM_FOR_BOTH = 56
_LEAST_TABS = 8


class ForecastSwitch(QObject):
    """Starting the fight puts the forecast away, since the log is wanted then."""

    def __init__(self, screen: Tracker, menu: QMenu) -> None:
        super().__init__(screen)
        self._screen = screen
        self._built: ForecastPanel | None = None
        self._preparing = ""  # the fight on screen, while it has not started
        self._sizes = [2 * lines(_HEIGHT), lines(_HEIGHT)]
        self._tab = 0  # the one to go back to
        self._wants_tables = False  # even beside a map
        self.button = screen.form.child(QPushButton, "forecast")
        self.button.toggled.connect(self._show)
        screen.log.wanted.connect(self.put_away)
        screen.hosts_changed.connect(self._share_height)
        menu.addAction(command(screen, "Forecast this fight, or show the log", self.button.toggle, "Ctrl+Shift+F"))

    @property
    def panel(self) -> ForecastPanel:
        if not self._built:
            from stocs_desktop.gui.forecast.assumptions import AssumptionsPanel
            from stocs_desktop.gui.forecast.panel import ForecastPanel

            child = self._screen.form.child
            assumptions = AssumptionsPanel(child(QFrame, "side"))
            child(QVBoxLayout, "side_column").addWidget(assumptions)
            child(QVBoxLayout, "side_column").setStretch(0, 1)
            self._built = ForecastPanel(self._screen.live, assumptions, child(QSplitter, "rows"))
            self._built.show_assumptions.clicked.connect(self._open_notes)
            self._built.show_tables.clicked.connect(self._toggle_tables)
            self._screen.tabs.currentChanged.connect(self._place_assumptions)
            child(QFrame, "side").installEventFilter(self)
            tab_in_layout_order(self._screen.form.widget)
        return self._built

    def put_away(self) -> None:
        self.button.setChecked(False)

    def follow_fight(self) -> None:
        fight = self._screen.view.fight
        if fight and fight.round and fight.id == self._preparing:
            self.put_away()
        self._preparing = fight.id if fight and not fight.round else ""

    def _show(self, shown: bool) -> None:
        screen = self._screen
        rows = screen.form.child(QSplitter, "rows")
        if shown:
            upper, lower, *_ = rows.sizes()
            if lower:  # beside a map, the log has no height to go back to
                self._sizes = [upper, lower]
            self._tab = screen.tabs.currentIndex()
        for part in (screen.log, screen.timers):
            part.setVisible(not shown)
        self.panel.setVisible(shown)
        if shown:
            self._share_height()
        else:
            rows.setSizes([*self._sizes, 0])
        if shown and not self._is_tall():
            self._open_notes()
        elif not shown and self._is_on_notes():
            screen.tabs.setCurrentIndex(self._tab if screen.tabs.isTabVisible(self._tab) else 1)
        self._place_assumptions()
        if not screen.live.session.waiting:
            screen.field.setFocus()

    def _toggle_tables(self) -> None:
        self._wants_tables = not self._wants_tables
        self._share_height()

    def _share_height(self) -> None:
        """The tables would leave a map no room, so beside one they are folded away until they are asked for."""
        if not self.button.isChecked():
            return
        panel = self.panel
        is_crowded = self._screen.is_compact and not self._is_tall()
        has_tables = self._wants_tables or not is_crowded
        panel.set_tables_shown(has_tables)
        panel.show_tables.setVisible(is_crowded)
        rows = self._screen.form.child(QSplitter, "rows")
        height = lines(_HEIGHT if has_tables else _BRIEF_HEIGHT)
        rows.setSizes([rows.height() - height, 0, height])

    def _is_tall(self) -> bool:
        return self._screen.height() >= lines(_ROOM_FOR_BOTH)

    def _is_on_notes(self) -> bool:
        return self._screen.tabs.currentWidget() is self._screen.notes_tab

    def _open_notes(self) -> None:
        """Only to make room, so the keys stay with the fight."""
        screen = self._screen
        screen.tabs.setCurrentIndex(screen.tabs.count() - 1)
        screen.field.setFocus()

    def _place_assumptions(self) -> None:
        """They go under the side's tabs. In a low window, only the notes leave room for them."""
        is_wanted = self.button.isChecked() and (self._is_tall() or self._is_on_notes())
        self._screen.tabs.setMinimumHeight(lines(_LEAST_TABS) if is_wanted else 0)
        self.panel.assumptions.setVisible(is_wanted)
        self.panel.show_assumptions.setVisible(not is_wanted)

    def eventFilter(self, side: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place_assumptions()
        return False
