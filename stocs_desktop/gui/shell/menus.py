"""The menu bar."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from stocs_desktop import __version__
from stocs_desktop.campaign.actions.time import RenameCampaign
from stocs_desktop.gui.look.theme import TEXT_SIZES, Appearance, theme
from stocs_desktop.gui.shell.campaign_page import DICE_MODES, SCREENS, CampaignPage
from stocs_desktop.gui.widgets.keys import Keys, command
from stocs_desktop.gui.widgets.name_dialog import NameDialog
from stocs_desktop.gui.widgets.text import caption

if TYPE_CHECKING:
    from stocs_desktop.gui.shell.window import MainWindow

_Key = QKeySequence.StandardKey
_APPEARANCES: dict[Appearance, str] = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_ABOUT = (
    f"STOCS Desktop {__version__}\n\n"
    "An unofficial tool for STOCS lite, which is a trade mark of Wasteland Games. Traveller is a trade mark of "
    "Mongoose Publishing. Neither endorses it. The book’s tables are not "
    "included: where one is needed, the values are our own.\n\n"
    "Built with Qt for Python. Inter is by Rasmus Andersson; the icons are from Lucide."
)


def _rename_campaign(page: CampaignPage) -> None:
    live = page.live
    NameDialog(
        page, "Rename campaign", live.view.campaign.name, lambda name: live.attempt(RenameCampaign(name=name))
    ).open()


def _travel(page: CampaignPage) -> None:
    from stocs_desktop.gui.stocs.vehicles.garage_dialogs import TravelDialog

    TravelDialog(page.live, page).open()


def _roll_dice(page: CampaignPage) -> None:
    from stocs_desktop.gui.shell.dice_dialog import DiceDialog

    DiceDialog(page.live, page).open()


def _add_timer(page: CampaignPage) -> None:
    from stocs_desktop.gui.timers.dialog import TimerDialog

    TimerDialog(page.live, page).open()


def _export_log(page: CampaignPage, *, for_players: bool) -> None:
    from stocs_desktop.gui.log.export import export_log

    page.live.guarded(lambda: export_log(page.live, page, for_players=for_players))


def _find(window: MainWindow, *, keys_only: bool) -> None:
    from stocs_desktop.gui.shell.palette import KeySheet, Palette

    (KeySheet if keys_only else Palette)(window).open()


class Menus:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._need_a_campaign: list[QAction] = []
        self._screen_menu: QAction | None = None
        self.own = [
            window.menuBar().addMenu(title) for title in ("&File", "&Edit", "&View", "&Campaign", "&Dice", "&Help")
        ]
        file, edit, view, campaign, self._dice_menu, help = self.own
        self._fill_file(file)
        self._fill_edit(edit)
        self._fill_view(view)
        self._add_for_page(campaign, "Advance time…", CampaignPage.advance_time, "Ctrl+T")
        self._add_for_page(campaign, "Add timer…", _add_timer, "Ctrl+Shift+T")
        self._extras = {"travel": self._add_for_page(campaign, "Travel…", _travel)}
        self._add_for_page(campaign, "Rename campaign…", _rename_campaign)
        self._fill_dice(self._dice_menu)
        self._add(help, "Manual", window.show_manual, "F1", _Key.HelpContents)
        self._add(help, "Keyboard shortcuts", partial(_find, window, keys_only=True), "Ctrl+/", "Shift+F1")
        about = self._add(help, "About STOCS Desktop", lambda: QMessageBox.about(window, "About STOCS Desktop", _ABOUT))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _fill_file(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "New campaign…", window.ask_new, _Key.New)
        self._add(menu, "Open…", window.ask_open, _Key.Open)
        self._recent = menu.addMenu("Open recent")
        self._recent.aboutToShow.connect(self._list_recent)
        self._add(menu, "Build a character…", window.ask_build)
        self._add(menu, "Open the demo", window.open_demo)
        self._add(menu, "Open the 2D6 demo", partial(window.open_demo, "traveller"))
        menu.addSeparator()
        self._need_a_campaign.append(self._add(menu, "Save a copy…", window.ask_copy, "Ctrl+Shift+S"))
        self._add(menu, "Restore a backup…", window.ask_restore)
        menu.addSeparator()
        self._add_for_page(menu, "Import a character…", CampaignPage.import_character)
        self._add_for_page(menu, "Export the log…", partial(_export_log, for_players=False))
        self._add_for_page(menu, "Export the log for players…", partial(_export_log, for_players=True))
        menu.addSeparator()
        self._need_a_campaign.append(self._add(menu, "Close campaign", window.show_welcome, _Key.Close))
        self._add(menu, "Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit(self, menu: QMenu) -> None:
        self.undo = self._add_for_page(menu, "Undo", lambda page: page.live.undo(), _Key.Undo)
        self.redo = self._add_for_page(menu, "Redo", lambda page: page.live.redo(), _Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self._of_the_log = [
            self._add_for_page(
                menu, "Correct the selected log entry…", lambda page: page.show_log().correct(), "Ctrl+Shift+K"
            ),
            self._add_for_page(menu, "Search the log", lambda page: page.show_log().start_search(), "Ctrl+L"),
        ]
        menu.addSeparator()
        self._add(menu, "Find anything…", partial(_find, self._window, keys_only=False), "Ctrl+K")

    def _fill_view(self, menu: QMenu) -> None:
        window = self._window
        self._screens = {
            name: self._add_for_page(menu, name, partial(CampaignPage.show_screen, name=name), f"Ctrl+{place}")
            for place, name in enumerate(SCREENS, 1)
        }
        menu.addSeparator()
        self._add_for_page(menu, "Player screen", CampaignPage.toggle_player_screen, "Ctrl+Shift+P")
        menu.addSeparator()
        self.appearances = {a: self._add(menu, text, partial(self._look, a)) for a, text in _APPEARANCES.items()}
        self._choose_among(self.appearances, window.preferences.appearance)
        menu.addSeparator()
        self._add(menu, "Larger text", partial(self._step_text, 1), _Key.ZoomIn, "Ctrl+=")
        self._add(menu, "Smaller text", partial(self._step_text, -1), _Key.ZoomOut)
        self._add(menu, "Usual text size", partial(window.set_text_size, 100), "Ctrl+0")

    def _fill_dice(self, menu: QMenu) -> None:
        self._dice = {
            mode: self._add_for_page(menu, text, lambda page, mode=mode: page.live.set_dice_mode(mode))  # type: ignore[misc]
            for mode, (text, _) in DICE_MODES.items()
        }
        self._choose_among(self._dice, "app")
        menu.addSeparator()
        self._add_for_page(menu, "Roll any dice…", _roll_dice, "Ctrl+R")
        self.luck = self._extras["luck"] = self._add_for_page(
            menu,
            "Stop to offer experience for death checks only",
            lambda page: page.live.offer_luck_for_death_only(self.luck.isChecked()),
        )
        self.luck.setCheckable(True)

    def _choose_among(self, choices: Mapping[Any, QAction], first: object) -> None:
        group = QActionGroup(self._window)
        for choice in choices.values():
            choice.setCheckable(True)
            group.addAction(choice)
        choices[first].setChecked(True)

    def _step_text(self, change: int) -> None:
        place = TEXT_SIZES.index(self._window.preferences.text_size) + change
        if 0 <= place < len(TEXT_SIZES):
            self._window.set_text_size(TEXT_SIZES[place])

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
        page = self._window.page
        bar = self._window.menuBar()
        if self._screen_menu:
            bar.removeAction(self._screen_menu)
        self._screen_menu = bar.insertMenu(self._dice_menu.menuAction(), page.current.menu) if page else None
        for action in self._need_a_campaign:
            action.setEnabled(page is not None)
        for name, action in self._screens.items():
            action.setVisible(not page or name in page.rail)
        for name, action in self._extras.items():
            action.setVisible(not page or name in page.live.game_ui.extras)
        for action in self._of_the_log:
            action.setVisible(not page or not page.workbench)
        self.refresh()

    def refresh(self) -> None:
        session = self._window.page.live.session if self._window.page else None
        undo, redo = (session.store.undo_label(), session.store.redo_label()) if session else (None, None)
        if session and session.waiting:
            undo = "the last typed roll"
            redo = None
        for action, verb, label in ((self.undo, "Undo", undo), (self.redo, "Redo", redo)):
            action.setText(caption(f"{verb} {label}") if label else verb)
            action.setEnabled(label is not None)
        if session:
            self._dice[session.dice_mode].setChecked(True)
            self.luck.setChecked(session.luck_for_death_only)
