"""Opens a window and exits at its first paint. With no argument, the window is a bare one."""

import os
import sys

import sqlalchemy  # noqa: F401

if len(sys.argv) > 1:
    import stocs_desktop.storage.opening  # noqa: F401  (in the order that the `stocs` command imports)

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


class FirstPaint(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False


if len(sys.argv) > 1:
    from pathlib import Path

    from stocs_desktop.gui.app import application, first_window

    app = application()
    window = first_window(Path(sys.argv[1]), demo=False, remember=False)
    assert window.page
else:
    app = QApplication([])
    window = QMainWindow()
    window.resize(1366, 768)
window.installEventFilter(watcher := FirstPaint())
window.show()
app.exec()
