"""What is dropped is freed, but never by a full search in the middle of an action."""

import gc
import weakref
from random import Random

import pytest
from PySide6.QtCore import QObject, QTimer

from stocs_desktop.campaign.engine.trials import throwaway_draft
from stocs_desktop.gui.shell.garbage import collect_garbage_between_actions


@pytest.fixture
def owner(qapp):
    thresholds = gc.get_threshold()
    owner = QObject()
    collect_garbage_between_actions(owner)
    yield owner
    owner.findChild(QTimer).stop()
    gc.set_threshold(*thresholds)
    gc.unfreeze()


class Ring:
    def __init__(self):
        self.itself = self


def test_old_garbage_waits_for_a_pause_and_then_goes(owner, qtbot):
    ring = Ring()
    watch = weakref.ref(ring)
    gc.collect()  # which makes it old
    del ring
    busy_action = [[] for _ in range(600_000)]
    assert watch() is not None
    del busy_action
    qtbot.waitUntil(lambda: watch() is None)


def test_a_draft_is_freed_as_soon_as_it_is_dropped(table):
    draft = throwaway_draft(table.view, Random(0))
    watch = weakref.ref(draft)
    del draft
    assert watch() is None
