"""The runner for long work."""

import pytest
from PySide6.QtCore import QObject

from stocs_desktop.campaign.model.errors import StoreError
from stocs_desktop.gui.widgets.slices import Slices


@pytest.fixture
def slices(qapp):
    """Its slices are so short that each takes one step."""
    owner = QObject()
    yield Slices(owner, seconds=-1)


def counting(steps):
    for step in range(3):
        steps.append(step)
        yield


def failing():
    yield
    raise StoreError("The drive has gone.")


def test_a_job_is_paused_after_each_slice_until_it_is_done(slices, qtbot):
    steps = []
    slices.paused.connect(lambda: steps.append("paused"))
    with qtbot.waitSignal(slices.done):
        slices.start(counting(steps))
    assert steps == [0, "paused", 1, "paused", 2, "paused"]
    assert not slices.busy


def test_a_storage_fault_goes_to_whoever_listens(slices, qtbot):
    with qtbot.waitSignal(slices.failed), qtbot.assertNotEmitted(slices.done):
        slices.start(failing())
    assert not slices.busy


def test_a_storage_fault_that_nobody_listens_for_is_raised(slices):
    slices.start(failing())
    slices.run_slice()
    with pytest.raises(StoreError):
        slices.run_slice()
    assert not slices.busy
