"""The menu bar."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from stocs_desktop import __version__
from stocs_desktop.campaign.actions.time import RenameCampaign
from stocs_desktop.gui.look.theme import Appearance, theme
from stocs_desktop.gui.shell.campaign_page import DICE_MODES, SCREENS, CampaignPage
from stocs_desktop.gui.timers.dialog import TimerDialog
from stocs_desktop.gui.widgets.keys import Keys, command
from stocs_desktop.gui.widgets.name_dialog import NameDialog
from stocs_desktop.gui.widgets.text import caption

if TYPE_CHECKING:
    from stocs_desktop.gui.shell.window import MainWindow

_Key = QKeySequence.StandardKey
_APPEARANCES: dict[Appearance, str] = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_ABOUT = (
    f"STOCS Desktop {__version__}\n\n"
    "An unofficial tool for STOCS lite, which is a trade mark of Wasteland Games. The book’s tables are not "
    "included: where one is needed, the values are our own.\n\n"
    "Built with Qt for Python. Inter is by Rasmus Andersson; the icons are from Lucide."
)


def _rename_campaign(page: CampaignPage) -> None:
    live = page.live
    NameDialog(page, "Rename campaign", live.view.campaign.name, lambda name: live.attempt(RenameCampaign(name))).open()


def _travel(page: CampaignPage) -> None:
    from stocs_desktop.gui.vehicles.garage_dialogs import TravelDialog

    TravelDialog(page.live, page).open()


class Menus:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._need_a_campaign: list[QAction] = []
        self._screen_menu: QAction | None = None
        bar = window.menuBar()
        file, edit, view, campaign, self._dice_menu, help = (
            bar.addMenu(title) for title in ("&File", "&Edit", "&View", "&Campaign", "&Dice", "&Help")
        )
        self._add(file, "New campaign…", window.ask_new, _Key.New)
        self._add(file, "Open…", window.ask_open, _Key.Open)
        self._recent = file.addMenu("Open recent")
        self._recent.aboutToShow.connect(self._list_recent)
        self._add(file, "Open the demo", window.open_demo)
        file.addSeparator()
        self._need_a_campaign.append(self._add(file, "Save a copy…", window.ask_copy, "Ctrl+Shift+S"))
        self._add(file, "Restore a backup…", window.ask_restore)
        file.addSeparator()
        self._need_a_campaign.append(self._add(file, "Close campaign", window.show_welcome, _Key.Close))
        self._add(file, "Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
        self.undo = self._add_for_page(edit, "Undo", lambda page: page.live.undo(), _Key.Undo)
        self.redo = self._add_for_page(edit, "Redo", lambda page: page.live.redo(), _Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
        for place, name in enumerate(SCREENS, 1):
            self._add_for_page(view, name, partial(CampaignPage.show_screen, name=name), f"Ctrl+{place}")
        view.addSeparator()
        self.appearances = {a: self._add(view, text, partial(self._look, a)) for a, text in _APPEARANCES.items()}
        self._add_for_page(campaign, "Advance time…", CampaignPage.advance_time, "Ctrl+T")
        self._add_for_page(campaign, "Add timer…", lambda page: TimerDialog(page.live, page).open(), "Ctrl+Shift+T")
        self._add_for_page(campaign, "Travel…", _travel)
        self._add_for_page(campaign, "Rename campaign…", _rename_campaign)
        self._dice = {
            mode: self._add_for_page(self._dice_menu, text, lambda page, mode=mode: page.live.set_dice_mode(mode))  # type: ignore[misc]
            for mode, (text, _) in DICE_MODES.items()
        }
        self._dice_menu.addSeparator()
        self.luck = self._add_for_page(
            self._dice_menu,
            "Stop to offer experience for death checks only",
            lambda page: page.live.offer_luck_for_death_only(self.luck.isChecked()),
        )
        self.luck.setCheckable(True)
        for choices in (self.appearances.values(), self._dice.values()):
            group = QActionGroup(window)
            for choice in choices:
                choice.setCheckable(True)
                group.addAction(choice)
        self.appearances[window.preferences.appearance].setChecked(True)
        about = self._add(help, "About STOCS Desktop", lambda: QMessageBox.about(window, "About STOCS Desktop", _ABOUT))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _add(self, menu: QMenu, text: str, run: Callable[[], object], *keys: Keys) -> QAction:
        action = command(self._window, text, run, *keys, local=False)
        menu.addAction(action)
        return action

    def _add_for_page(self, menu: QMenu, text: str, run: Callable[[CampaignPage], object], *keys: Keys) -> QAction:
        action = self._add(menu, text, lambda: self._window.page and run(self._window.page), *keys)
        self._need_a_campaign.append(action)
        return action

    def _look(self, appearance: Appearance) -> None:
        self._window.preferences.appearance = appearance
        theme().choose(appearance)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._window.preferences.recent:
            self._recent.addAction(caption(path.name), partial(self._window.try_open, path))

    def follow_page(self) -> None:
        """The screen in view lends its own menu to the bar."""
        page, bar = self._window.page, self._window.menuBar()
        if self._screen_menu:
            bar.removeAction(self._screen_menu)
        self._screen_menu = bar.insertMenu(self._dice_menu.menuAction(), page.current.menu) if page else None
        for action in self._need_a_campaign:
            action.setEnabled(page is not None)
        self.refresh()

    def refresh(self) -> None:
        session = self._window.page.live.session if self._window.page else None
        undo, redo = (session.store.undo_label(), session.store.redo_label()) if session else (None, None)
        if session and session.waiting:
            undo, redo = "the last typed roll", None
        for action, verb, label in ((self.undo, "Undo", undo), (self.redo, "Redo", redo)):
            action.setText(caption(f"{verb} {label}") if label else verb)
            action.setEnabled(label is not None)
        if session:
            self._dice[session.dice_mode].setChecked(True)
            self.luck.setChecked(session.luck_for_death_only)
