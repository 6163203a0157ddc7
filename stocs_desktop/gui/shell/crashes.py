"""Unexpected exceptions: each is logged and shown, and play goes on."""

import platform
import traceback
from collections import Counter
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, QUrl, qVersion
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialogButtonBox, QLabel, QPlainTextEdit

from stocs_desktop import __version__
from stocs_desktop.campaign.model.errors import Refusal, StoreError
from stocs_desktop.gui.shell.preferences import data_folder
from stocs_desktop.gui.shell.window import MainWindow
from stocs_desktop.gui.widgets.dialog import FormDialog

LOG_LIMIT = 1_000_000  # bytes; one older log is kept
REPEATS_TOLD = 3


def write_log(details: str) -> Path | None:
    """None if it cannot be written."""
    path = data_folder() / "Logs" / "errors.log"
    system = f"{platform.platform()}, Python {platform.python_version()}, Qt {qVersion()}"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > LOG_LIMIT:
            path.replace(path.with_stem("errors-older"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z}  {__version__}, {system}\n{details}\n")
        return path
    return None


class CrashDialog(FormDialog):
    def __init__(self, window: MainWindow, details: str, log: Path | None) -> None:
        super().__init__(window, "shell/crash", "Something went wrong", "Carry on", 42)
        self.details = self.form.child(QPlainTextEdit, "details")
        self.where = self.form.child(QLabel, "where")
        self.details.setPlainText(details)
        self.where.setText(f"The details are in {log}." if log else "The log could not be written. Copy the details.")
        self.cancel.hide()
        role = QDialogButtonBox.ButtonRole.ActionRole
        if log:
            folder = QUrl.fromLocalFile(log.parent)
            self.buttons.addButton("Show the log", role).clicked.connect(lambda: QDesktopServices.openUrl(folder))
        if file := window.file:
            self.reopen = self.buttons.addButton("Reopen the campaign", role)
            self.reopen.clicked.connect(lambda: window.try_open(file.path), Qt.ConnectionType.QueuedConnection)
        self.ok.setFocus()

    def submit(self) -> None:
        """There is nothing to act on."""


class Crashes(QObject):
    """A failing paint event fails again whenever a dialog uncovers it, so each fault gets one dialog in a run."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._seen: Counter[tuple[object, ...]] = Counter()

    def report(self, error: BaseException) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        place = (type(error), *((frame.filename, frame.lineno) for frame in frames[-1:]))
        repeats = self._seen[place]
        self._seen[place] += 1
        if repeats > REPEATS_TOLD:
            return
        details = "".join(traceback.format_exception(error))
        log = write_log(details)
        expected = error.with_traceback(None) if isinstance(error, Refusal | StoreError) else None
        # Later, since this may be the middle of a paint event. No frame is kept: one may hold an active painter.
        QTimer.singleShot(0, self, lambda: self._show(expected, details, log, repeats))

    def _show(self, expected: Exception | None, details: str, log: Path | None, repeats: int) -> None:
        window = self._window
        if isinstance(expected, StoreError) and window.page:
            window.guardian.report(expected)
        elif expected and window.page:
            window.page.cards.tell(str(expected), "warning")
        elif shown := [dialog for dialog in window.findChildren(CrashDialog) if dialog.isVisible()]:
            if not repeats:
                shown[0].details.appendPlainText(details)
        elif not repeats:
            CrashDialog(window, details, log).open()
        elif window.page:
            window.page.cards.tell(f"The same thing went wrong again: {details.splitlines()[-1][:200]}", "danger")
