"""Things that go wrong with files."""

import ctypes
import os
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from stocs_desktop.campaign.actions.time import RenameCampaign
from tests.support.table import Table, snapshot

WINDOWS = sys.platform == "win32"
moves_an_open_file = pytest.mark.skipif(WINDOWS, reason="Windows lets nobody rename or delete an open file")
locks_a_folder = pytest.mark.skipif(WINDOWS, reason="on Windows, a folder's read-only flag does not stop writes")
AWKWARD_NAMES = [
    "a b",
    "100%20",
    "#1",
    "李雷 Łukasz",
    "it's [x] & <b>" if not WINDOWS else "it's [x] &",
    pytest.param("who?mode=ro", marks=pytest.mark.skipif(WINDOWS, reason="? is not legal in a Windows name")),
]


@contextmanager
def _bound_by_permissions():
    """Root ignores permissions, so this thread sets that power aside for a while."""
    if WINDOWS or os.geteuid():
        yield
        return
    if sys.platform != "linux":
        pytest.skip("only Linux lets root be bound by permissions")
    libc, header, sets = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, sets) == 0
    effective = sets[0]
    sets[0] &= ~0b10  # CAP_DAC_OVERRIDE
    assert libc.capset(header, sets) == 0
    try:
        yield
    finally:
        sets[0] = effective
        assert libc.capset(header, sets) == 0


@contextmanager
def read_only(path):
    mode = path.stat().st_mode
    path.chmod(mode & ~0o222)
    try:
        with _bound_by_permissions():
            with pytest.raises(PermissionError):
                (path / "probe" if path.is_dir() else path).open("ab").close()
                if WINDOWS and hasattr(ctypes.CDLL("ntdll"), "wine_get_version"):
                    pytest.skip("Wine, run as root, ignores the read-only flag")
            yield
    finally:
        path.chmod(mode)


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def spoil_page(path, name):
    """Overwrites the first page of a table or an index."""
    [[page]] = run_sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    [[size]] = run_sql(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)


def cut_short(path, size):
    path.write_bytes(path.read_bytes()[:size])


def garble_the_schema(path):
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE log", b"CREATE \xa5\xa5\xa5\xa5\xa5 log"))


DAMAGE = {
    "emptied": lambda path: cut_short(path, 0),
    "cut short": lambda path: cut_short(path, 5000),
    "last byte lost": lambda path: cut_short(path, -1),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "spoilt entities": lambda path: spoil_page(path, "entities"),
    "spoilt history": lambda path: spoil_page(path, "steps"),
    "spoilt index": lambda path: spoil_page(path, "log_by_fight"),
    "garbled schema": garble_the_schema,
}
each_damage = pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)


def fill_the_temporary_folder(store):
    """SQLite's own page limit gives the same error as a full disk."""
    store.trail._database.execute("PRAGMA max_page_count=1")


def contents(path):
    table = Table(path)
    with closing(table.store):
        return snapshot(table.store)


def their_version(path):
    """The same campaign, played on by someone else."""
    theirs = Table(shutil.copy(path, path.with_name("theirs.tmp")))
    theirs.do(RenameCampaign(name="Theirs"))
    theirs.store.close()
    return theirs.path
