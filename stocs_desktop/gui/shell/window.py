"""The main window, which shows the welcome page or one open campaign."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow

from stocs_desktop.campaign.errors import StoreError
from stocs_desktop.gui.look.icons import icon, recolour_icons
from stocs_desktop.gui.look.theme import theme
from stocs_desktop.gui.shell.campaign_page import CampaignPage
from stocs_desktop.gui.shell.files import OpenFile, create_demo, create_empty
from stocs_desktop.gui.shell.menus import Menus
from stocs_desktop.gui.shell.preferences import Preferences, data_folder
from stocs_desktop.gui.shell.welcome import WelcomePage
from stocs_desktop.storage.opening import SUFFIX

APP_NAME = "STOCS Desktop"
_FILTER = f"STOCS campaigns (*{SUFFIX});;All files (*)"


class MainWindow(QMainWindow):
    def __init__(self, *, remember: bool = True) -> None:
        """Without `remember`, it leaves no trace in the preferences."""
        super().__init__()
        self.preferences = Preferences()
        self._remember = remember
        theme().choose(self.preferences.appearance)
        theme().changed.connect(self._recolour)
        self.page: CampaignPage | None = None
        self.file: OpenFile | None = None
        self.menus = Menus(self)
        self.setWindowIcon(icon("crosshair", "accent", 64))
        self.resize(1366, 768)
        if remember:
            self.restoreGeometry(self.preferences.geometry)

    def _recolour(self) -> None:
        recolour_icons(self)

    def open(self, path: Path) -> None:
        """The campaign in the window stays there unless the new one opens."""
        path = path.resolve()
        if self.file and self.file.path == path:
            self.show_welcome()  # opening it again rereads it, as is needed after a sync client's swap
        opened = OpenFile(path)
        try:
            page = CampaignPage(opened.session, self, self.preferences.screen_left_on(path))
        except StoreError:
            opened.close()
            raise
        self._release()
        self.file, self.page = opened, page
        self.setCentralWidget(page)
        self.setWindowTitle(f"{path.name} – {APP_NAME}")
        page.live.changed.connect(self.menus.refresh)
        page.live.waiting_changed.connect(self.menus.refresh)
        page.screen_changed.connect(self.menus.follow_page)
        self.menus.follow_page()
        page.take_focus()
        if self._remember:
            self.preferences.note_opened(path)

    def try_open(self, path: Path) -> None:
        self._open_or_explain(lambda: path)

    def open_demo(self) -> None:
        self._open_or_explain(lambda: create_demo(data_folder() / "Demos"))

    def _open_or_explain(self, find: Callable[[], Path]) -> None:
        try:
            self.open(find())
        except StoreError as error:
            if self.page:
                self.page.tell(str(error), "danger")
            else:
                self.show_welcome(str(error))

    def show_welcome(self, problem: str = "") -> None:
        self._release()
        self.welcome = WelcomePage(self.preferences.recent, problem)
        self.welcome.new.clicked.connect(self.ask_new)
        self.welcome.open.clicked.connect(self.ask_open)
        self.welcome.demo.clicked.connect(self.open_demo)
        self.welcome.recent_chosen.connect(self.try_open)
        self.setCentralWidget(self.welcome)
        self.setWindowTitle(APP_NAME)
        self.menus.follow_page()
        self.welcome.setFocus()

    def _usual_folder(self) -> Path:
        own = [path.parent for path in self.preferences.recent if data_folder().resolve() not in path.parents]
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        return own[0] if own else Path(documents)

    def ask_new(self) -> None:
        suggestion = self._usual_folder() / f"New campaign{SUFFIX}"
        # An existing campaign is never replaced, so the dialog must not offer to.
        options = QFileDialog.Option.DontConfirmOverwrite
        if name := QFileDialog.getSaveFileName(self, "New campaign", str(suggestion), _FILTER, options=options)[0]:
            self._open_or_explain(lambda: create_empty(Path(name)))

    def ask_open(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open campaign", str(self._usual_folder()), _FILTER)[0]:
            self.try_open(Path(name))

    def _release(self) -> None:
        if self.page:
            self.page.hide()  # while the file is open: a field that loses the focus may still have a value to store
        if self.file and self.page and self._remember:
            self.preferences.note_left(self.file.path, self.page.screen_name)
        if self.file:
            self.file.close()
        self.file = self.page = None

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._remember:
            self.preferences.geometry = self.saveGeometry()
        self._release()
