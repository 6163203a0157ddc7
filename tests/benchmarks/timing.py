"""Timing a job through the real widgets, from its input to the end of the repaint."""

import os
import time
from collections import defaultdict
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from stocs_desktop.gui.shell.garbage import collect_garbage_between_actions
from tests.support.referee import Referee

REPEATS = 100
HEAVY_REPEATS = 20
PAUSE_MS = 40
Key = Qt.Key
CTRL = Qt.KeyboardModifier.ControlModifier

# CPU time leaves out the wait for the disk, but other programs hardly change it.
clock = time.thread_time if os.environ.get("STOCS_CLOCK") == "cpu" else time.perf_counter
times = defaultdict(list)


def pause():
    """As between two keys. Deferred work, such as the odds, is done in it."""
    loop = QEventLoop()
    QTimer.singleShot(PAUSE_MS, loop.quit)
    loop.exec()


@contextmanager
def timed(name):
    start = clock()
    yield
    QApplication.processEvents()
    times[name].append((clock() - start) * 1000)
    pause()


def key(name, *keys):
    with timed(name):
        QTest.keyClick(QApplication.focusWidget(), *keys)


@contextmanager
def changing(referee, name):
    """A key that changed nothing would be timed as a very quick edit."""
    commits = len(times["commit alone"])
    yield
    assert len(times["commit alone"]) > commits, f"{name} changed nothing"


def edit(referee, name, *keys):
    with changing(referee, name):
        key(name, *keys)


def time_commits(store):
    commit = store.commit

    def timed_commit(step):
        start = clock()
        commit(step)
        times["commit alone"].append((clock() - start) * 1000)

    store.commit = timed_commit


def sit_down(path):
    """The window is open, as the `stocs` command leaves it, and the backup on opening has finished."""
    referee = Referee(None, path.parent)
    referee.start(path)
    collect_garbage_between_actions(referee.window)
    QTest.qWait(600)
    while referee.window.guardian.busy:
        QTest.qWait(10)
    time_commits(referee.live.session.store)
    return referee
