"""Starting the app."""

import gc
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from stocs_desktop.campaign.errors import StoreError
from stocs_desktop.gui.shell.files import create_demo
from stocs_desktop.gui.shell.window import APP_NAME, MainWindow

TITLE_BAR = 32  # its true height is not known until the window is shown
SETTLE_MS = 60  # long enough for the odds, which follow the first paint


def application() -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = QApplication(sys.argv[:1])
    app.setApplicationName(APP_NAME)
    return app


def first_window(file: Path | None, *, demo: bool, remember: bool = True) -> MainWindow:
    window = MainWindow(remember=remember)
    if demo:
        window.open_demo()
    elif path := file or next(iter(window.preferences.recent), None):
        window.try_open(path)
    else:
        window.show_welcome()
    return window


def collect_only_new_garbage() -> None:
    """What start-up made lives to the end. Going through it all again would cost an action tens of milliseconds."""
    gc.freeze()
    gc.enable()


def run(file: Path | None, *, demo: bool) -> int:
    app = application()
    window = first_window(file, demo=demo)
    room = window.screen().availableGeometry()
    if window.width() >= room.width() or window.height() + TITLE_BAR >= room.height():
        window.showMaximized()
    else:
        window.show()
    collect_only_new_garbage()
    return app.exec()


def screenshot(file: Path | None, out: Path, *, demo: bool) -> int:
    application()
    with TemporaryDirectory() as folder:
        window = MainWindow(remember=False) if demo or file else first_window(None, demo=False, remember=False)
        try:
            if path := create_demo(Path(folder)) if demo else file:
                window.open(path)
            window.show()
            loop = QEventLoop()
            QTimer.singleShot(SETTLE_MS, loop.quit)
            loop.exec()
            if not window.grab().save(str(out), "PNG"):
                raise StoreError(f"Cannot write the screenshot to {out}.")
        except StoreError as error:
            print(error, file=sys.stderr)
            return 1
        finally:
            window.close()
    return 0
