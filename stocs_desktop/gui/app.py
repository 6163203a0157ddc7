"""Starting the app."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from types import TracebackType

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from stocs_desktop.campaign.model.errors import StoreError
from stocs_desktop.gui.shell.campaign_window import APP_NAME
from stocs_desktop.gui.shell.files import create_demo
from stocs_desktop.gui.shell.garbage import collect_garbage_between_actions
from stocs_desktop.gui.shell.window import MainWindow

TITLE_BAR = 32  # its true height is not known until the window is shown
SETTLE_MS = 80  # long enough for the odds, which follow the first paint


class Application(QApplication):
    """Finder names a document by an event, not an argument. Unlike a filter, this sees no widget's events."""

    document_chosen = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.document_chosen.emit(Path(event.file()))
            return True
        return super().event(event)


def application() -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = Application(sys.argv[:1])
    app.setApplicationName(APP_NAME)
    return app


def _show_first(window: MainWindow, file: Path | None, *, demo: bool) -> None:
    if demo:
        window.open_demo()
    elif path := file or next(iter(window.preferences.recent), None):
        window.try_open(path)
    else:
        window.show_welcome()


def first_window(file: Path | None, *, demo: bool, remember: bool = True) -> MainWindow:
    window = MainWindow(remember=remember)
    _show_first(window, file, demo=demo)
    return window


def report_crashes(window: MainWindow) -> None:
    """A windowed build has no stderr, so an exception would otherwise leave no trace at all."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        from stocs_desktop.gui.shell.crashes import Crashes

        if sys.stderr:
            sys.__excepthook__(kind, error, trace)
        if isinstance(error, KeyboardInterrupt):
            QApplication.quit()
        else:
            (window.findChild(Crashes) or Crashes(window)).report(error)
        # Python keeps these for a debugger. Their frames may hold a painter that must end with its paint event.
        for name in ("last_exc", "last_type", "last_value", "last_traceback"):
            vars(sys).pop(name, None)

    sys.excepthook = report


def _open_document(window: MainWindow, path: Path) -> None:
    if not window.file or window.file.path != path.resolve():
        window.take_file(path)
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.activateWindow()


def run(file: Path | None, *, demo: bool) -> int:
    app = application()
    window = MainWindow()
    report_crashes(window)
    try:
        _show_first(window, file, demo=demo)
    except Exception as error:  # or a campaign that trips a bug would stop the app at every start
        window.show_welcome()
        sys.excepthook(type(error), error, error.__traceback__)
    if isinstance(app, Application):
        app.document_chosen.connect(lambda path: _open_document(window, path))
    room = window.screen().availableGeometry()
    if window.width() >= room.width() or window.height() + TITLE_BAR >= room.height():
        window.showMaximized()
    else:
        window.show()
    collect_garbage_between_actions(window)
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
