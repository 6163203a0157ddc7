import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from stocs_desktop.campaign.actions.sheets import SetPortrait
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.storage.backups import Backups, finish
from tests.support.faults import contents, fill_the_temporary_folder, their_version
from tests.support.table import character, snapshot


@pytest.fixture
def backups(table, home):
    table.join(character("Ana"))
    backups = Backups(home, table.path)
    finish(backups.take(table.store, "opened"))
    return backups


def rebuilds(backups, table):
    ours = snapshot(table.store)
    shutil.copyfile(their_version(table.path), table.path)
    backups.save_copy(table.store, rebuilt := table.path.with_name("rebuilt.stocs"))
    return contents(rebuilt) == ours


@pytest.mark.skipif(sys.platform != "linux", reason="memory is read from /proc")
def test_memory_stays_flat_while_50_megabytes_are_written():
    command = [sys.executable, "-m", "tests.benchmarks.trail", "200"]
    said = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert float(said.split()[0]) < 15


def test_a_trail_too_long_for_memory_still_rebuilds(table, backups):
    for shade in range(20):
        table.do(SetPortrait(who="Ana", jpeg=bytes([shade]) * 200_000))
    table.session.undo()
    assert rebuilds(backups, table)


def test_the_trail_reaches_back_two_backups(table, backups):
    for _ in range(2):
        table.do(AdvanceTime(seconds=60))
        finish(backups.take(table.store, "played"))
    assert [table.store.trail.reaches(backup.stamp()) for backup in backups.all()] == [True, True, False]


def test_a_trail_with_a_write_missing_is_not_used_and_the_next_backup_mends_it(table, backups):
    fill_the_temporary_folder(table.store)
    table.do(SetPortrait(who="Ana", jpeg=bytes(90_000)))
    table.do(AdvanceTime(seconds=60))
    assert contents(table.path) == snapshot(table.store)
    assert table.store.has_unbacked_writes and not backups.can_rebuild(table.store)
    finish(backups.take(table.store, "played"))
    table.do(AdvanceTime(seconds=60))
    assert rebuilds(backups, table)
