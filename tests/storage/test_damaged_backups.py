"""A damaged backup is never relied on."""

import shutil

import pytest

from stocs_desktop.campaign.actions.sheets import SetPortrait
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.model.errors import StoreError
from stocs_desktop.storage.backups import Backups, finish
from stocs_desktop.storage.copies import copy_file
from tests.support.faults import DAMAGE, contents, each_damage, spoil_page, their_version
from tests.support.table import character, snapshot


@pytest.fixture
def backups(table, home):
    return Backups(home, table.path)


def play_and_back_up(backups, table):
    table.do(AdvanceTime(seconds=60))
    finish(backups.take(table.store, "played"))
    return backups.all()[0]


@each_damage
@pytest.mark.parametrize("occasion", ["opened", "played"])
def test_a_sound_backup_replaces_a_damaged_newest_one(table, backups, damage, occasion):
    damage(play_and_back_up(backups, table).path)
    assert not backups.holds(table.store.stamp)
    finish(backups.take(table.store, occasion))
    assert [finish(backup.check()) for backup in backups.all()] == [True, False]
    assert contents(backups.all()[0].path) == snapshot(table.store)


@each_damage
def test_a_rescue_rebuilds_from_the_backup_before_a_damaged_one(table, backups, damage):
    theirs = their_version(table.path)
    play_and_back_up(backups, table)
    damage(play_and_back_up(backups, table).path)
    ours = snapshot(table.store)
    shutil.copyfile(theirs, table.path)
    backups.rescue(table.store)
    assert backups.all()[0].occasion == "rescued"
    assert contents(backups.all()[0].path) == ours


def test_a_damaged_backup_promises_no_rebuilding(table, backups):
    backup = play_and_back_up(backups, table)
    assert backups.can_rebuild(table.store)
    spoil_page(backup.path, "steps")
    assert not backups.can_rebuild(table.store)


def test_a_damaged_backup_from_before_an_upgrade_is_taken_again(table, backups):
    for _ in range(2):
        backups.take_before_upgrade(table.store.stamp)
    [backup] = backups.all()
    spoil_page(backup.path, "steps")
    backups.take_before_upgrade(table.store.stamp)
    assert [finish(backup.check()) for backup in backups.all()] == [True, False]


def test_thinning_keeps_five_sound_backups_and_drops_damaged_ones_in_their_turn(table, backups):
    taken = [play_and_back_up(backups, table) for _ in range(5)]
    for backup in taken[2:]:
        spoil_page(backup.path, "steps")
    for _ in range(3):
        play_and_back_up(backups, table)
    assert taken[0].path.exists() and taken[1].path.exists()
    assert sum(finish(backup.check()) for backup in backups.all()) == 5


def test_thinning_keeps_the_last_sound_backup_of_an_old_year(table, backups):
    sound, damaged, *_ = [play_and_back_up(backups, table) for _ in range(5)]
    spoil_page(damaged.path, "steps")
    kept = sound.path.rename(backups.folder / "2001-01-01T000000.000000Z played.stocs")
    damaged.path.rename(backups.folder / "2001-06-01T000000.000000Z played.stocs")
    for _ in range(5):
        play_and_back_up(backups, table)
    assert kept.exists()


def test_the_last_sound_backup_before_a_change_made_elsewhere_is_pinned(table, backups):
    play_and_back_up(backups, table)
    ours = snapshot(table.store)
    spoil_page(play_and_back_up(backups, table).path, "steps")
    table.store.close()
    their_version(table.path).replace(table.path)
    table.reopen()
    finish(backups.take(table.store, "opened"))
    oldest = backups.all()[-1]
    assert oldest.pinned and contents(oldest.path) == ours


@pytest.mark.parametrize("damage", ["cut short", "zeroed", "spoilt history", "garbled schema"])
def test_a_failed_copy_blames_its_damaged_source(table, backups, damage, tmp_path):
    backup = play_and_back_up(backups, table)
    DAMAGE[damage](backup.path)
    with pytest.raises(StoreError, match=f"{backup.path.name}: it is damaged"):
        copy_file(backup.path, tmp_path / "Back.stocs")
    assert not (tmp_path / "Back.stocs").exists()


def test_large_rows_are_checked_a_few_at_a_time(table, backups):
    table.join(character("Ana"))
    steps_before = len(list(play_and_back_up(backups, table).check()))
    for shade in range(12):
        table.do(SetPortrait(who="Ana", jpeg=bytes([shade]) * 200_000))
    assert len(list(play_and_back_up(backups, table).check())) >= steps_before + 10
