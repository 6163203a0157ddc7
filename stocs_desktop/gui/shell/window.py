"""The main window: a campaign's window with its menu bar, which also takes the files that are dropped on it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent

from stocs_desktop.gui.shell.campaign_window import CampaignWindow
from stocs_desktop.gui.shell.menus import Menus

DROP_LIMIT = 20


class MainWindow(CampaignWindow):
    def __init__(self, *, remember: bool = True) -> None:
        super().__init__(remember=remember)
        self.menus = Menus(self)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        for path in paths[:DROP_LIMIT]:
            QTimer.singleShot(0, self, partial(self.take_file, path))  # the dragging program waits until this returns
