import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import pytest

from stocs_desktop.campaign.actions.fights import NewFight
from stocs_desktop.campaign.actions.sheets import SetPortrait
from stocs_desktop.campaign.actions.time import AdvanceTime, RenameCampaign
from stocs_desktop.campaign.model.errors import StoreError
from stocs_desktop.storage import backups as module
from stocs_desktop.storage import checking
from stocs_desktop.storage.backups import Backup, Backups, backed_up, surplus
from stocs_desktop.storage.opening import open_campaign
from tests.support.faults import contents, run_sql, spoil_page, their_version
from tests.support.table import Table, character, snapshot


@pytest.fixture
def backups(table, home):
    return Backups(home, table.path)


def take(backups, table, occasion="played"):
    for _ in backups.take(table.store, occasion):
        pass


def test_play_goes_on_during_a_backup_which_is_still_of_one_moment(table, backups, monkeypatch):
    monkeypatch.setattr(module, "CHUNK", 4096)
    table.join(character("Ana"))
    job = backups.take(table.store, "played")
    for n in range(5):
        assert len(list(islice(job, 7))) == 7 and not backups.all()
        table.do(SetPortrait(who="Ana", jpeg=bytes([n]) * 9000))
    list(job)
    [backup] = backups.all()
    assert backup.path.read_bytes() == table.path.read_bytes()


def test_an_abandoned_backup_leaves_nothing(table, backups):
    job = backups.take(table.store, "played")
    next(job)
    job.close()
    assert [path.name for path in backups.folder.iterdir()] == ["campaign.txt"]


def test_namesakes_in_different_folders_do_not_mix(tmp_path, home):
    paths = [tmp_path / folder / "Game.stocs" for folder in "ab"]
    for path in paths:
        path.parent.mkdir()
        table = Table(path)
        table.do(RenameCampaign(name=path.parent.name))
        take(Backups(home, path), table)
        table.store.close()
    assert backed_up(home) == paths
    for path in paths:
        [backup] = Backups(home, path).all()
        assert contents(backup.path) == contents(path)


def test_three_years_of_weekly_evenings_thin_out_by_age():
    kept, start = [], datetime(2024, 1, 5, 19, tzinfo=UTC)
    for week in range(156):
        for minutes in range(0, 240, 10):
            now = start + timedelta(weeks=week, minutes=minutes)
            kept.insert(0, Backup(now, "played", week in (10, 150) and not minutes, Path(), 0))
            spare = surplus(kept, now)
            kept = [backup for backup in kept if backup not in spare]
    ages = [now - backup.taken for backup in kept]
    assert [age // timedelta(minutes=1) for age in ages[:8]] == [0, 10, 20, 30, 40, 60, 120, 180]
    assert [age.days for age in ages[8:12]] == [7, 14, 21, 28]
    assert len({(backup.taken.year, backup.taken.month) for backup in kept}) >= 13
    assert {backup.taken.year for backup in kept} == {2024, 2025, 2026} and len(kept) <= 27
    assert [(now - backup.taken).days for backup in kept if backup.pinned] == [35]


def test_thinning_deletes_only_its_own_files_and_survives_a_clock_put_back(table, backups):
    take(backups, table)
    [first] = backups.all()
    first.path.rename(first.path.with_name("2099-01-01T000000.000000Z played.stocs"))
    (mine := backups.folder / "mine.stocs").write_text("put here by the referee")
    for _ in range(8):
        table.do(AdvanceTime(seconds=60))
        take(backups, table)
    assert len(backups.all()) == 5 and backups.holds(table.store.stamp) and mine.exists()


def test_the_last_backup_before_a_change_made_elsewhere_is_not_thinned(table, backups):
    table.do(RenameCampaign(name="Ours"))
    take(backups, table, "closed")
    ours = snapshot(table.store)
    table.store.close()
    their_version(table.path).replace(table.path)
    table.reopen()
    take(backups, table, "opened")
    for _ in range(8):
        table.do(AdvanceTime(seconds=60))
        take(backups, table)
    assert contents(backups.all()[-1].path) == ours


def garble_the_log(path):
    body = run_sql(path, "SELECT body FROM log")[0][0].encode()
    path.write_bytes(path.read_bytes().replace(body, b"\x01" * len(body)))


@pytest.mark.parametrize("quick_check", [True, False], ids=["small", "large"])
@pytest.mark.parametrize(
    "spoil", [lambda p: spoil_page(p, "steps"), lambda p: spoil_page(p, "log_by_fight"), garble_the_log]
)
def test_a_damaged_file_never_displaces_a_backup(table, backups, spoil, quick_check, monkeypatch):
    monkeypatch.setattr(checking, "QUICK_CHECK_BYTES", 10**9 * quick_check)
    for _ in range(6):
        table.do(AdvanceTime(seconds=60))
        take(backups, table)
    good = backups.all()
    table.do(AdvanceTime(seconds=60))
    spoil(table.path)
    with pytest.raises(StoreError, match="damaged"):
        take(backups, table)
    assert backups.all() == good and len(list(backups.folder.iterdir())) == len(good) + 1


def test_a_backup_leaves_room_for_the_campaign(table, backups, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1_000_000))
    with pytest.raises(StoreError, match="disk is full"):
        take(backups, table)
    assert not backups.all()


def test_an_overwritten_campaign_is_rebuilt_with_its_history(table, backups, tmp_path):
    theirs = their_version(table.path)
    table.join(character("Ana"))
    take(backups, table)
    for action in (
        AdvanceTime(seconds=5),
        SetPortrait(who="Ana", jpeg=b"a"),
        NewFight(id="f"),
        SetPortrait(who="Ana", jpeg=b""),
        AdvanceTime(seconds=7),
    ):
        table.do(action)
    table.session.undo()
    table.do(RenameCampaign(name="Ours"))
    table.session.undo()
    table.session.set_dice_mode("table")
    ours = shutil.copy(table.path, tmp_path / "ours.stocs")
    shutil.copyfile(theirs, table.path)
    backups.save_copy(table.store, tmp_path / "rebuilt.stocs")
    for name in ("entities", "steps", "log", "settings", "sqlite_sequence"):
        rows = f"SELECT * FROM {name} ORDER BY 1, 2"
        assert run_sql(tmp_path / "rebuilt.stocs", rows) == run_sql(ours, rows)


def test_their_version_is_never_passed_off_as_ours(table, backups, tmp_path):
    shutil.copyfile(their_version(table.path), table.path)
    with pytest.raises(StoreError, match="overwritten before it had been backed up"):
        backups.save_copy(table.store, tmp_path / "copy.stocs")
    assert not (tmp_path / "copy.stocs").exists()


def test_a_commit_held_up_by_a_reader_is_rolled_back_and_the_next_one_works(table):
    table.store.connection.exec_driver_sql("PRAGMA busy_timeout=1")
    with closing(sqlite3.connect(table.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM settings").fetchall()
        with pytest.raises(StoreError, match="another program is using it"):
            table.do(RenameCampaign(name="Held up"))
    table.do(AdvanceTime(seconds=60))
    table.reopen()
    assert (table.view.campaign.name, table.store.undo_label()) == ("test", "advancing 1 minute")


def test_another_programs_database_keeps_its_write_ahead_log(tmp_path):
    with closing(sqlite3.connect(tmp_path / "live.db", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE t (x)")
        files = [shutil.copy(tmp_path / f"live.db{end}", tmp_path / f"x.stocs{end}") for end in ("", "-wal")]
    before = [file.read_bytes() for file in files]
    with pytest.raises(StoreError, match="not a STOCS campaign"):
        open_campaign(files[0])
    assert [file.read_bytes() for file in files] == before


def test_a_new_file_does_not_inherit_an_old_journal(tmp_path):
    (tmp_path / "x.stocs-journal").write_text("pages of an earlier campaign")
    with pytest.raises(StoreError, match="Part of an earlier"):
        Table.create(tmp_path / "x.stocs")
