import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer

from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.actions.turns import NextTurn
from stocs_desktop.gui.app import report_crashes
from stocs_desktop.gui.shell.crashes import LOG_LIMIT
from tests.support.faults import contents
from tests.support.table import Table, snapshot

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture
def buggy(demo, monkeypatch):
    """Next turn fails half way, in a build that has no stderr."""

    def fail(action, draft):
        AdvanceTime(seconds=600).apply(draft)
        raise ZeroDivisionError("<b>李雷</b>")

    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(NextTurn, "apply", fail)
    report_crashes(demo.window)

    def press_space():
        with monkeypatch.context() as windowed:
            windowed.setattr(sys, "stderr", None)
            demo.press("Space")

    return press_space


def test_a_bug_is_logged_and_shown_and_play_goes_on(demo, buggy, home):
    before = snapshot(demo.window.file.store)
    buggy()
    log = home / "Logs" / "errors.log"
    assert "ZeroDivisionError: <b>李雷</b>" in log.read_text(encoding="utf-8")
    assert "<b>李雷</b>" in demo.dialog.details.toPlainText() and str(log) in demo.dialog.where.text()
    demo.press("Return")
    assert not demo.dialog and snapshot(demo.window.file.store) == before
    buggy()
    assert not demo.dialog and "went wrong again" in demo.page.cards.notice.message.text()
    demo.press("Ctrl+Z")
    assert contents(demo.window.file.path) == snapshot(demo.window.file.store) != before


def test_the_dialog_reopens_the_campaign_even_with_no_log(demo, buggy, home):
    (home / "Logs").write_text("in the way")
    page = demo.page
    buggy()
    assert "could not be written" in demo.dialog.where.text()
    demo.click(demo.dialog.reopen)
    assert demo.page not in (page, None) and not demo.dialog


def test_the_log_does_not_grow_for_ever(demo, buggy, home):
    (home / "Logs").mkdir()
    (home / "Logs" / "errors.log").write_bytes(b"x" * (LOG_LIMIT + 1))
    buggy()
    assert (home / "Logs" / "errors.log").stat().st_size < 9000 and (home / "Logs" / "errors-older.log").exists()


def test_an_uncaught_fault_of_the_file_is_not_called_a_bug(demo, buggy):
    demo.window.file.store.connection.exec_driver_sql("PRAGMA query_only=ON")
    QTimer.singleShot(0, lambda: demo.live.attempt(AdvanceTime(seconds=60)))
    demo.settle()
    assert not demo.dialog and "read-only" in demo.window.guardian.fault_bar.message.text()


def run_app(before, during, *arguments):
    """The real start and event loop, in a process of their own. `during` yields to let events through."""
    script = f"""
import os, sys, traceback
from pathlib import Path
from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QDialog
from stocs_desktop.gui import app as gui
{before}
app = gui.application()
def steps():
    [window] = [widget for widget in app.topLevelWidgets() if isinstance(widget, gui.MainWindow)]
    dialogs = lambda: [dialog for dialog in window.findChildren(QDialog) if dialog.isVisible()]
    yield
{during}
    window.close()
job = steps()
def step():
    try:
        next(job, None)
    except Exception:
        traceback.print_exc()
        os._exit(3)
timer = QTimer(interval=20, timeout=step)
timer.start()
sys.exit(gui.run(None, demo=True))
"""
    result = subprocess.run([sys.executable, "-c", script, *map(str, arguments)], capture_output=True, timeout=120)
    assert result.returncode == 0, result.stderr.decode(errors="replace")[-2000:]


def test_a_failing_paint_event_gives_one_dialog(home):
    before = """
from stocs_desktop.gui.widgets.rows import CellDelegate
CellDelegate.paint = lambda *arguments: 1 / 0
"""
    during = """
    yield
    [dialog] = dialogs()
    dialog.accept()
    head = window.file.store.setting("head")
    for _ in range(5):
        window.page.live.undo()
        window.update()
        yield
        assert not dialogs()
    assert int(window.file.store.setting("head")) == int(head) - 5
"""
    run_app(before, during)
    assert 1 <= (home / "Logs" / "errors.log").read_text(encoding="utf-8").count("ZeroDivisionError") <= 4


def test_a_bug_in_opening_the_first_campaign_gives_the_welcome_page():
    before = """
from stocs_desktop.gui.shell.campaign_page import CampaignPage
CampaignPage._refresh = lambda page: 1 / 0
"""
    during = """
    assert window.welcome.isVisible() and len(dialogs()) == 1 and not window.findChildren(CampaignPage)
"""
    run_app(before, during)


def test_a_document_opened_from_finder(tmp_path):
    during = """
    window.page.advance_time()
    path = Path(sys.argv[1]).resolve()
    app.sendEvent(app, QFileOpenEvent(QUrl.fromLocalFile(path)))
    yield
    assert window.file.path == path and not dialogs()
    page = window.page
    app.sendEvent(app, QFileOpenEvent(QUrl.fromLocalFile(path)))
    assert window.page is page
"""
    run_app("", during, Table.create(tmp_path / "100%20 #1 李雷.stocs"))
