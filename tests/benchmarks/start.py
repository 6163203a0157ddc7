"""Exits at the first paint of the app on a file or, with no argument, of a bare window."""

import os
import sys

if len(sys.argv) > 1:
    from pathlib import Path

    from stocs_desktop.__main__ import load_app

    gui = load_app()
    app = gui.application()
    window = gui.first_window(Path(sys.argv[1]), demo=False)
    assert window.page
else:
    import sqlalchemy  # noqa: F401
    from PySide6.QtWidgets import QApplication, QMainWindow

    app = QApplication([])
    window = QMainWindow()
    window.resize(1366, 768)

from PySide6.QtCore import QEvent, QObject, QTimer


class FirstPaint(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False


window.installEventFilter(FirstPaint(window))
window.show()
app.exec()
