"""Backups, copies and each fault of the file, through the window."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog, QPushButton

from stocs_desktop.campaign.actions.sheets import SetPortrait
from stocs_desktop.campaign.actions.time import AdvanceTime, RenameCampaign
from stocs_desktop.gui.shell.files import create_demo
from stocs_desktop.gui.widgets.slices import Slices
from stocs_desktop.storage import opening
from stocs_desktop.storage.database import pragma
from tests.support.faults import (
    AWKWARD_NAMES,
    DAMAGE,
    contents,
    fill_the_temporary_folder,
    locks_a_folder,
    moves_an_open_file,
    read_only,
    run_sql,
    spoil_page,
    their_version,
)
from tests.support.referee import Referee
from tests.support.table import Table, snapshot


class Careful(Referee):
    path = property(lambda self: self.window.file.path)
    store = property(lambda self: self.window.file.store)
    shown = property(lambda self: snapshot(self.store))
    occasions = property(lambda self: [backup.occasion for backup in self.window.file.backups.all()])

    def start(self, path=None, demo=False):
        super().start(path, demo)
        self.finish_backup()

    def finish_backup(self):
        if self.page:
            if self.window.first_backup.isActive():
                self.window.first_backup.start(0)
            self.qtbot.waitUntil(lambda: not self.window.first_backup.isActive() and not self.window.guardian.busy)
            self.settle()

    def ten_minutes_pass(self):
        assert self.window.guardian.schedule.isActive()
        self.window.guardian.schedule.timeout.emit()
        self.finish_backup()

    @property
    def problem(self):
        if not self.page:
            return self.window.welcome.problem.text()
        bar = self.window.guardian.fault_bar
        return bar.message.text() if bar and bar.isVisible() else ""

    def take_way(self, text):
        buttons = (self.window.guardian.fault_bar if self.page else self.window.welcome).findChildren(QPushButton)
        self.click(next(button for button in buttons if button.text().startswith(text)))
        self.finish_backup()

    def file_menu(self, text):
        self.menu(self.window.menuBar().actions()[0].menu(), text)

    def will_save_as(self, path):
        self.monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *a, **k: (str(path), ""))
        return path

    def fails_to_end_the_turn(self, cause):
        actor, undo, order = self.view.fight.actor, self.page.undo.text(), self.texts(self.combat.order, 1)
        self.page.take_focus()
        self.press("Space")
        assert (self.view.fight.actor, self.page.undo.text(), self.texts(self.combat.order, 1)) == (actor, undo, order)
        assert cause in self.problem and "not saved" in self.page.saved.text()

    def carries_on_in_a_copy(self, expected):
        copy = self.will_save_as(self.folder / "Elsewhere.stocs")
        self.take_way("Carry on in a copy")
        assert (self.path, self.shown, self.problem) == (copy, expected, "")
        self.press("Space")
        assert contents(copy) == self.shown != expected

    def restores(self):
        restored = self.will_save_as(self.folder / "Restored.stocs")
        self.click(self.dialog.ok)
        assert self.path == restored and not self.dialog


@pytest.fixture
def gm(qtbot, tmp_path, monkeypatch):
    """A window on the demo, in a folder of its own, backed up once."""
    gm = Careful(qtbot, tmp_path.resolve())
    gm.monkeypatch = monkeypatch
    gm.start(create_demo(gm.folder / "stick"))
    yield gm
    gm.quit()


def test_backups_follow_the_first_paint_and_only_a_change(gm):
    assert gm.occasions == ["opened"]
    gm.ten_minutes_pass()
    gm.restart()
    assert gm.occasions == ["opened"]
    gm.press("Space")
    gm.ten_minutes_pass()
    gm.press("Space")
    gm.restart()
    assert gm.occasions == ["closed", "played", "opened"]
    path = gm.path
    gm.window.show_welcome()
    their_version(path).replace(path)
    gm.window.open(path)
    assert len(gm.occasions) == 3
    gm.finish_backup()
    assert len(gm.occasions) == 4 and contents(gm.window.file.backups.all()[0].path) == gm.shown


@pytest.fixture
def upgrade(monkeypatch):
    """Makes today's format an old one."""

    def release():
        monkeypatch.setattr(opening, "FORMAT_VERSION", version := opening.FORMAT_VERSION + 1)
        monkeypatch.setattr(opening, "migrate", lambda file: file.exec_driver_sql(f"PRAGMA user_version={version}"))

    return release


def test_a_file_is_backed_up_before_it_is_upgraded(gm, upgrade):
    path, before = gm.path, gm.path.read_bytes()
    upgrade()
    gm.restart()
    assert gm.occasions == ["opened", "upgraded", "opened"]
    assert gm.window.file.backups.all()[1].path.read_bytes() == before != path.read_bytes()


def test_a_damaged_file_is_not_upgraded(gm, upgrade):
    path = gm.path
    gm.quit()
    spoil_page(path, "steps")
    before = path.read_bytes()
    upgrade()
    gm.start()
    assert "damaged" in gm.problem and not gm.page and path.read_bytes() == before


def test_a_read_only_file_of_an_old_format_opens_as_a_copy(gm, upgrade):
    path, expected = gm.path, gm.shown
    upgrade()
    with read_only(path):
        gm.restart()
        assert "read-only" in gm.problem and not gm.page
        copy = gm.will_save_as(gm.folder / "Mine.stocs")
        gm.take_way("Open a copy elsewhere")
    assert (gm.path, gm.shown) == (copy, expected)


def test_a_failed_backup_is_told_once_and_play_goes_on(gm, home):
    shutil.rmtree(home / "Backups")
    (home / "Backups").write_text("in the way")
    gm.ten_minutes_pass()
    assert "could not be backed up" in gm.problem and str(home) in gm.problem
    gm.press("Space")
    assert contents(gm.path) == gm.shown and gm.view.fight.actor == "kessler" and gm.problem
    gm.click(gm.window.guardian.fault_bar.findChild(QPushButton, "close"))
    gm.ten_minutes_pass()
    assert not gm.problem
    (home / "Backups").unlink()
    gm.ten_minutes_pass()
    assert gm.occasions == ["played"]


def test_restoring_lists_by_date_and_never_overwrites(gm, qtmodeltester):
    path, earlier = gm.path, gm.shown
    gm.press("Space")
    gm.ten_minutes_pass()
    present = path.read_bytes()
    gm.file_menu("Restore a backup")
    qtmodeltester.check(gm.dialog.model)
    newest, oldest = gm.texts(gm.dialog.backups)
    assert "During play" in newest and "On opening" in oldest
    assert str(gm.dialog.model.keys[0].taken.astimezone().year) in newest
    gm.click_row(gm.dialog.backups, "On opening")
    gm.will_save_as("")
    gm.click(gm.dialog.ok)
    gm.will_save_as(path)
    gm.click(gm.dialog.ok)
    assert "already exists" in gm.dialog.error.text()
    gm.restores()
    assert gm.shown == earlier and gm.store.undo_label() and path.read_bytes() == present


def damage_the_newest_of_two_backups(gm, damage):
    earlier = gm.shown
    gm.press("Space")
    gm.ten_minutes_pass()
    DAMAGE[damage](gm.window.file.backups.all()[0].path)
    return earlier


@pytest.mark.parametrize("damage", ["cut short", "spoilt history"])
def test_restoring_marks_a_damaged_backup_and_passes_over_it(gm, damage):
    earlier = damage_the_newest_of_two_backups(gm, damage)
    gm.file_menu("Restore a backup")
    gm.qtbot.waitUntil(lambda: "newest backup is damaged" in gm.dialog.passed_over.text())
    assert ["Damaged" in row for row in gm.texts(gm.dialog.backups)] == [True, False]
    assert gm.dialog.backups.selected_key().occasion == "opened"
    gm.click_row(gm.dialog.backups, "Damaged")
    gm.click(gm.dialog.ok)
    assert gm.dialog.error.text() == "That backup is damaged. Choose another."
    gm.click_row(gm.dialog.backups, "On opening")
    gm.restores()
    assert gm.shown == earlier


def test_restoring_before_the_checks_have_run_still_passes_over_damage(gm, monkeypatch):
    earlier = damage_the_newest_of_two_backups(gm, "spoilt history")
    monkeypatch.setattr(Slices, "start", lambda self, job: None)
    gm.file_menu("Restore a backup")
    gm.restores()
    assert gm.shown == earlier


def test_restoring_says_when_every_backup_is_damaged(gm):
    DAMAGE["emptied"](gm.window.file.backups.all()[0].path)
    gm.file_menu("Restore a backup")
    gm.qtbot.waitUntil(lambda: "Every backup" in gm.dialog.passed_over.text())
    assert not gm.dialog.ok.isEnabled()


def test_a_backup_damaged_during_play_is_replaced_with_no_new_action(gm):
    damage_the_newest_of_two_backups(gm, "spoilt entities")
    gm.ten_minutes_pass()
    assert len(gm.occasions) == 3 and contents(gm.window.file.backups.all()[0].path) == gm.shown


def test_a_full_temporary_folder_fails_no_action_and_brings_a_backup_forward(gm):
    fill_the_temporary_folder(gm.store)
    gm.live.do(SetPortrait(who="kessler", jpeg=bytes(90_000)))
    gm.qtbot.waitUntil(lambda: gm.occasions == ["played", "opened"])
    assert not gm.problem and "✓" in gm.page.saved.text()
    assert contents(gm.window.file.backups.all()[0].path) == gm.shown


def test_the_backups_of_a_moved_campaign_can_be_found(gm):
    path, expected = gm.path, gm.shown
    gm.window.open(Table.create(gm.folder / "Other.stocs"))
    path.unlink()
    gm.file_menu("Restore a backup")
    assert not gm.dialog.ok.isEnabled()
    gm.choose(gm.dialog.campaign, "Cold Harbour")
    gm.restores()
    assert gm.shown == expected


@pytest.mark.parametrize("history", [True, False])
def test_save_a_copy(gm, history):
    path = gm.path
    gm.live.do(RenameCampaign(name="A secret name"))
    gm.live.do(RenameCampaign(name="Plain"))
    gm.live.do(AdvanceTime(seconds=3))
    gm.press("Ctrl+Z")
    expected = gm.shown
    gm.file_menu("Save a copy")
    gm.click(gm.dialog.whole if history else gm.dialog.bare)
    copy = gm.will_save_as(gm.folder / "Copy").with_suffix(".stocs")
    gm.click(gm.dialog.ok)
    assert gm.path == path and str(copy) in gm.page.cards.notice.message.text()
    assert (b"A secret name" in copy.read_bytes()) == history
    gm.window.open(copy)
    assert gm.shown == expected and len(expected[1]) > 10
    assert (gm.page.undo.isEnabled(), gm.page.redo.isEnabled()) == (history, history)
    gm.live.do(AdvanceTime(seconds=3))
    gm.live.undo()
    assert gm.shown == expected


def test_new_never_replaces_a_campaign(gm):
    other = Table.create(gm.folder / "Other.stocs")
    before = other.read_bytes()
    gm.will_save_as(other.with_suffix(""))
    gm.file_menu("New campaign")
    gm.press("Return")
    assert "already exists" in gm.page.cards.notice.message.text() and other.read_bytes() == before


def fill_the_disk(gm):
    """SQLite's own page limit gives the same error as a full disk."""
    connection = gm.store.connection
    connection.exec_driver_sql(f"PRAGMA max_page_count={pragma(connection, 'page_count')}")
    before = gm.shown
    gm.live.do(SetPortrait(who="kessler", jpeg=bytes(90_000)))
    gm.settle()
    assert "disk is full" in gm.problem and "not saved" in gm.page.saved.text()
    assert contents(gm.path) == gm.shown == before


def test_a_full_disk_and_a_copy_elsewhere(gm):
    fill_the_disk(gm)
    gm.carries_on_in_a_copy(gm.shown)


def test_a_full_disk_and_room_made(gm):
    fill_the_disk(gm)
    gm.store.connection.exec_driver_sql("PRAGMA max_page_count=100000")
    gm.press("Space")
    assert not gm.problem and "✓" in gm.page.saved.text()


def test_a_fault_inside_a_dialog_keeps_what_was_typed_and_offers_a_way_on(gm):
    gm.store.connection.exec_driver_sql("PRAGMA query_only=ON")
    gm.press("Ctrl+T")
    gm.type("2 h")
    gm.press("Return")
    assert "read-only" in gm.dialog.error.text() and "read-only" in gm.problem


@pytest.mark.parametrize("what", ["file", pytest.param("folder", marks=locks_a_folder)])
def test_read_only_is_told_on_opening_and_at_each_action(gm, what):
    path, before = gm.path, gm.path.read_bytes()
    gm.window.show_welcome()
    with read_only(path if what == "file" else path.parent):
        gm.restart()
        assert "read-only" in gm.problem
        gm.fails_to_end_the_turn("read-only")
        gm.carries_on_in_a_copy(gm.shown)
    assert path.read_bytes() == before


@locks_a_folder
def test_a_copy_into_a_read_only_folder_names_the_cause(gm):
    gm.will_save_as(gm.path.with_name("Copy.stocs"))
    gm.file_menu("Save a copy")
    with read_only(gm.path.parent):
        gm.click(gm.dialog.ok)
    assert "Cannot create Copy.stocs: the file or its folder is read-only" in gm.dialog.error.text()


@moves_an_open_file
def test_an_unplugged_drive_loses_nothing(gm):
    gm.press("Space")
    expected, path = gm.shown, gm.path
    path.write_bytes(b"")  # so that the open connection cannot reach the data either
    shutil.rmtree(path.parent)
    gm.fails_to_end_the_turn("unplugged")
    gm.carries_on_in_a_copy(expected)
    assert not path.parent.exists()


@moves_an_open_file
def test_a_drive_plugged_in_again(gm):
    path = gm.path
    away = path.parent.rename(gm.folder / "away")
    gm.fails_to_end_the_turn("unplugged")
    away.rename(path.parent)
    gm.take_way("Open it again")
    gm.press("Space")
    assert (gm.path, gm.view.fight.actor, gm.problem) == (path, "kessler", "")


@moves_an_open_file
def test_the_campaign_can_still_be_read_with_its_drive_unplugged(gm):
    path, expected = gm.path, contents(gm.path)
    path.write_bytes(b"")
    shutil.rmtree(path.parent)
    gm.page.show_screen("Characters")
    gm.settle()
    assert gm.shown == expected and "unplugged" in gm.problem


def test_a_drive_that_is_missing_at_the_start(gm):
    gm.press("Space")
    path, expected = gm.path, gm.shown
    gm.quit()
    away = path.parent.rename(gm.folder / "away")
    gm.start()
    assert "unplugged" in gm.problem
    gm.take_way("Restore a backup")
    gm.restores()
    assert gm.shown == expected and not path.parent.exists()
    gm.window.try_open(path)
    away.rename(path.parent)
    gm.take_way("Try again")
    assert gm.path == path


def test_a_second_window_waits_for_the_first(gm, qtbot):
    second = Careful(qtbot, gm.folder)
    second.start(path := gm.path)
    assert "open in another window" in second.problem and not second.page
    gm.window.show_welcome()
    second.take_way("Try again")
    assert second.path == path
    second.quit()


def test_a_lock_left_by_another_computer_can_be_broken(gm):
    path = gm.path
    gm.quit()
    Path(f"{path}.lock").write_bytes(b"4242\nstocs\nattic-laptop\n")
    gm.start()
    assert "open on attic-laptop" in gm.problem
    gm.take_way("Open it here anyway")
    assert gm.path == path


@pytest.mark.parametrize("swap", [shutil.copyfile, pytest.param(Path.replace, marks=moves_an_open_file)])
@pytest.mark.parametrize("choice", ["mine", "theirs", "quit"])
def test_a_sync_clients_swap_loses_neither_version(gm, swap, choice):
    path, other = gm.path, their_version(gm.path)
    theirs = other.read_bytes()
    gm.press("Space")  # one write on each side, so that SQLite's own change counter cannot tell them apart
    mine = gm.shown
    swap(other, path)
    if choice == "quit":
        gm.restart()  # with no action since the swap
    else:
        gm.fails_to_end_the_turn("replaced by another program")
        assert gm.shown == mine
    if choice == "mine":
        gm.carries_on_in_a_copy(mine)
    else:
        if choice == "theirs":
            gm.take_way("Open the other version")
        assert gm.view.campaign.name == "Theirs"
        gm.file_menu("Restore a backup")
        gm.click_row(gm.dialog.backups, "was replaced")
        gm.restores()
        assert gm.shown == mine
    assert path.read_bytes() == theirs


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: path.write_bytes(path.read_bytes()[:40]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "cut short"),
        (lambda path: path.write_text("Dear diary, " * 100), "not a STOCS campaign"),
        (lambda path: run_sql(path, "PRAGMA user_version=999"), "newer STOCS Desktop"),
        (lambda path: spoil_page(path, "entities"), "damaged"),
        (lambda path: spoil_page(path, "steps"), "damaged"),
    ],
)
def test_a_last_campaign_that_will_not_open_offers_its_backups(gm, spoil, cause):
    path, expected = gm.path, gm.shown
    gm.quit()
    spoil(path)
    before = path.read_bytes()
    gm.start()
    assert cause in gm.problem and not gm.page
    gm.take_way("Restore a backup")
    gm.restores()
    assert gm.shown == expected
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_a_bad_file_does_not_close_the_open_campaign(gm):
    path = gm.path
    (bad := gm.folder / "Bad.stocs").write_bytes(b"")
    gm.window.try_open(bad)
    assert "the file is empty" in gm.problem and gm.path == path


def garble_the_first_step(path):
    [[rows]] = run_sql(path, "SELECT rows FROM steps WHERE id = 1")
    whole = path.read_bytes()
    assert rows.encode() in whole
    path.write_bytes(whole.replace(rows.encode(), b"\x01" * len(rows.encode())))


def test_deep_damage_is_noticed_and_mended_from_a_backup(gm):
    path, expected = gm.path, gm.shown
    gm.quit()
    garble_the_first_step(path)
    gm.start()
    assert "damaged" in gm.problem and gm.page and gm.occasions == ["opened"]
    gm.carries_on_in_a_copy(expected)
    assert run_sql(gm.path, "SELECT min(json_valid(rows)) FROM steps") == [(1,)]


def test_a_damaged_file_from_elsewhere_is_never_backed_up(gm):
    path, expected = gm.path, gm.shown
    gm.quit()
    their_version(path).replace(path)
    garble_the_first_step(path)
    gm.start()
    gm.press("Space")
    gm.ten_minutes_pass()
    gm.restart()
    assert "earlier backups are kept" in gm.problem and gm.occasions == ["opened"]
    gm.take_way("Restore a backup")
    gm.restores()
    assert gm.shown == expected


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_awkward_names_for_the_campaign_its_folder_backups_and_copies(gm, name, monkeypatch):
    gm.quit()
    (folder := gm.folder / name).mkdir()
    monkeypatch.setenv("STOCS_HOME", str(folder / f"home {name}"))
    gm.start()
    gm.will_save_as(folder / name)
    gm.click(gm.window.welcome.new)
    gm.press("Return")
    gm.live.do(AdvanceTime(seconds=60))
    gm.restart()
    expected = gm.shown
    assert gm.view.campaign.name == name and gm.occasions[0] == "closed"
    for command, stem in (("Save a copy", f"copy {name}"), ("Restore a backup", f"restored {name}")):
        made = gm.will_save_as(folder / f"{stem}.stocs")
        gm.file_menu(command)
        gm.click(gm.dialog.ok)
        assert made.exists() and contents(made) == expected
    gm.window.show_welcome()
    names = {f"home {name}", f"{name}.stocs", f"copy {name}.stocs", f"restored {name}.stocs"}
    assert {path.name for path in folder.iterdir()} == names
