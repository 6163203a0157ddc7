import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer, qWarning

from stocs_desktop.gui import self_test
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.widgets.lazy_tab import LazyTab


def stocs(folder, *arguments, first="pass"):
    """The command, after a line of Python that breaks something."""
    code = f"import sys; {first}; from stocs_desktop.__main__ import main; sys.exit(main())"
    environment = {**os.environ, "TMPDIR": str(folder)}
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=240, env=environment)


def broken(*_):
    raise ValueError("broken on purpose")


def test_it_passes_and_leaves_nothing_behind(tmp_path):
    result = stocs(tmp_path, "--self-test")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "reopened and undone" in result.stdout and result.stdout.endswith("The self-test passed.\n")
    assert not list(tmp_path.iterdir())  # which holds both the user's data folder and the temporary one


def test_without_a_console_the_cause_goes_to_a_file_even_if_qt_cannot_load(tmp_path):
    result = stocs(tmp_path, "--self-test", first="sys.stdout = sys.stderr = sys.modules['PySide6.QtSvg'] = None")
    assert result.returncode == 1
    assert "PySide6.QtSvg" in (tmp_path / "stocs-self-test.txt").read_text()


def test_a_missing_manual_fails_it_and_is_named_in_the_report(tmp_path):
    lose = "import stocs_desktop.bundle as bundle; bundle.DOCS /= 'gone'"
    assert stocs(tmp_path, "--self-test", "--report", tmp_path / "out.txt", first=lose).returncode == 1
    report = (tmp_path / "out.txt").read_text()
    assert "The manual is missing" in report and report.endswith("The self-test failed.\n")


def test_a_hang_ends_it_and_shows_where(tmp_path):
    hang = (
        "import time, stocs_desktop.__main__ as command, stocs_desktop.gui.self_test as test; "
        "command.SELF_TEST_SECONDS = 0.1; test.run = lambda: time.sleep(200)"
    )
    result = stocs(tmp_path, "--self-test", first=hang)
    assert result.returncode == 1 and "Timeout" in result.stderr and "in self_test" in result.stderr


@pytest.mark.parametrize("arguments", [("--self-test", "{}"), ("--report", "{}"), ("--self-test", "--report", "{}")])
def test_a_campaign_is_never_taken_for_the_report(tmp_path, arguments):
    (campaign := tmp_path / "Mine.stocs").write_text("years of play")
    assert stocs(tmp_path, *(argument.format(campaign) for argument in arguments)).returncode == 2
    assert campaign.read_text() == "years of play"


def test_it_builds_every_screen_and_tab(demo):
    self_test.visit_screens(demo.page)
    assert demo.page.screens.count() == len(demo.page.rail)
    tabs = demo.page.findChildren(LazyTab)
    assert len(tabs) > 10 and all(tab.findChild(Panel) for tab in tabs)


def test_an_exception_in_a_paint_event_fails_it(tmp_path):
    # In a process of its own, since a widget keeps a paint method after a patch has been taken back.
    spoil = "from stocs_desktop.gui.stocs.chase.board import Board; Board.paintEvent = lambda *_: {}['spoilt']"
    result = stocs(tmp_path, "--self-test", first=spoil)
    assert result.returncode == 1 and "KeyError" in result.stdout and "spoilt" in result.stdout


def test_an_exception_in_a_slot_is_a_fault(qtbot):
    with self_test.watching() as faults:
        QTimer.singleShot(0, broken)
        qtbot.waitUntil(lambda: bool(faults))
    assert "broken on purpose" in faults[0]


def test_a_warning_is_a_fault_unless_it_is_about_the_platform(qapp):
    with self_test.watching() as faults:
        qWarning("This plugin does not support raise()")
        qWarning("QPainter::end: Painter not active")
    assert faults == ["Qt warns: QPainter::end: Painter not active"]


@pytest.mark.parametrize(
    ("method", "cause"), [("undo", "Undo did not take the fight back"), ("do", "The attack changed nothing")]
)
def test_a_command_that_does_nothing_is_a_fault(demo, monkeypatch, method, cause):
    monkeypatch.setattr(LiveCampaign, method, lambda *_: None)
    monkeypatch.setattr(self_test, "_visit_tabs", lambda _: None)  # slow, and tested above
    with pytest.raises(self_test.Fault, match=cause):
        self_test.play(demo.window, demo.window.file.path)
