import shutil

import pytest

from stocs_desktop.campaign.actions.fights import NewFight
from stocs_desktop.campaign.actions.notes import WriteNote
from stocs_desktop.campaign.actions.roster import SaveCharacter
from stocs_desktop.campaign.actions.time import AdvanceTime, RenameCampaign
from stocs_desktop.campaign.engine.session import Session, new_campaign
from stocs_desktop.campaign.model.errors import Refusal, StoreError
from stocs_desktop.storage.database import connect, pragma
from stocs_desktop.storage.migrations import FORMAT_VERSION, migrate
from stocs_desktop.storage.opening import create_campaign, open_campaign
from tests.support.faults import AWKWARD_NAMES, run_sql
from tests.support.table import Table, character, snapshot


def test_ten_thousand_steps_undo_after_a_restart(tmp_path):
    def play(store):
        session = Session(store)
        for n in range(10_001):
            session.perform(RenameCampaign(name=f"Name {n}"))

    create_campaign(tmp_path / "long.stocs", new_campaign("First"), play)
    table = Table(tmp_path / "long.stocs")
    table.store._connection.exec_driver_sql("PRAGMA synchronous=OFF")  # depth is under test here, not the disk
    table.store._connection.exec_driver_sql("PRAGMA journal_mode=MEMORY")
    for _ in range(10_001):
        table.session.undo()
    assert (table.view.campaign.name, table.store.undo_label()) == ("First", None)
    table.store.close()


def test_a_new_action_drops_what_was_undone(table):
    table.do(AdvanceTime(seconds=60))
    table.do(AdvanceTime(seconds=3600))
    table.session.undo()
    assert table.store.redo_label() == "advancing 1 hour"
    table.do(AdvanceTime(seconds=120))
    table.reopen()
    assert table.store.redo_label() is None
    assert [story.title for story in table.stories(9)] == ["Time passes: 2 minutes", "Time passes: 1 minute"]


def test_a_run_of_typing_is_one_step(table):
    table.do(NewFight(id="f"))
    for text in ("a", "ab", "abc"):
        table.do(WriteNote(owner="f", topic="referee", text=text, run="one"))
    table.session.undo()
    assert table.view.note("f", "referee") == ""
    table.session.redo()
    assert table.view.note("f", "referee") == "abc"


def test_a_row_that_would_not_load_is_never_written(table):
    before = snapshot(table.store)
    with pytest.raises(Refusal, match=r"name.*80"):
        table.do(SaveCharacter(character=character("x" * 81)))
    assert snapshot(table.store) == before
    table.reopen()
    assert snapshot(table.store) == before


def test_a_full_disk_loses_nothing(table):
    connection = table.store._connection
    table.do(NewFight(id="f"))
    before = snapshot(table.store)
    connection.exec_driver_sql(f"PRAGMA max_page_count={pragma(connection, 'page_count')}")
    with pytest.raises(StoreError, match="disk is full"):
        table.do(WriteNote(owner="f", topic="referee", text="x" * 90_000))
    assert snapshot(table.store) == before
    connection.exec_driver_sql("PRAGMA max_page_count=100000")
    table.do(WriteNote(owner="f", topic="referee", text="kept"))
    table.reopen()
    assert table.view.note("f", "referee") == "kept"


def test_commits_are_durable_and_leave_one_whole_file(table, tmp_path):
    table.do(RenameCampaign(name="Copied while open"))
    assert pragma(table.store._connection, "synchronous") == 3
    copy = Table(shutil.copy(table.path, tmp_path / "copy.stocs"))
    assert snapshot(copy.store) == snapshot(table.store)
    copy.store.close()


def test_a_file_changed_by_someone_else_is_not_written_to(table, tmp_path):
    table.do(RenameCampaign(name="Ours"))
    other = Table(shutil.copy(table.path, tmp_path / "other.stocs"))
    other.do(RenameCampaign(name="Theirs"))
    other.store.close()
    shutil.copyfile(other.path, table.path)
    with pytest.raises(StoreError, match="replaced by another program"):
        table.do(RenameCampaign(name="Lost"))
    assert table.path.read_bytes() == other.path.read_bytes()


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_awkward_file_names_open_the_right_file(tmp_path, name):
    table = Table(tmp_path / f"{name}.stocs")
    assert table.view.campaign.name == name
    table.store.close()
    assert [path.name for path in tmp_path.iterdir()] == [f"{name}.stocs"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: path.write_text("Dear diary, " * 100), "not a STOCS campaign"),
        (lambda path: path.write_bytes(path.read_bytes()[:-100]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "cut short"),
        (lambda path: run_sql(path, "PRAGMA application_id=7"), "not a STOCS campaign"),
        (lambda path: run_sql(path, "PRAGMA user_version=999"), "newer"),
        (lambda path: run_sql(path, "UPDATE entities SET body='{'"), "damaged"),
    ],
)
def test_a_refused_file_is_named_with_its_cause_and_left_alone(tmp_path, spoil, cause):
    path = Table.create(tmp_path / "bad.stocs")
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        open_campaign(path)
    assert path.read_bytes() == before


def test_creating_never_replaces_a_file(table):
    with pytest.raises(StoreError, match="already exists"):
        Table.create(table.path)


def test_migrations_run_all_or_not_at_all(tmp_path):
    def add_table(connection):
        connection.exec_driver_sql("CREATE TABLE added (x)")

    def fail(connection):
        raise RuntimeError

    earlier = [fail] * (FORMAT_VERSION - 1)
    with connect(Table.create(tmp_path / "old.stocs")) as connection:
        with pytest.raises(RuntimeError):
            migrate(connection, [*earlier, add_table, fail])
        assert pragma(connection, "user_version") == FORMAT_VERSION
        migrate(connection, [*earlier, add_table])
        assert pragma(connection, "user_version") == FORMAT_VERSION + 1
