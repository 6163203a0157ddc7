"""Each failure is told with its real cause, and each limit in plain words."""

import errno
import os
import sqlite3
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from stocs_desktop.campaign.actions.sheets import SetPortrait
from stocs_desktop.campaign.model.errors import Refusal, StoreError
from stocs_desktop.storage import causes
from stocs_desktop.storage.database import explained
from stocs_desktop.storage.entity_rows import encode_checked
from tests.support.faults import WINDOWS, contents
from tests.support.table import Table, character, snapshot

UNDER_A_SIZE_LIMIT = """
import resource, sys
from pathlib import Path
from stocs_desktop.campaign.actions.sheets import SetPortrait
from stocs_desktop.campaign.model.errors import StoreError
from stocs_desktop.storage.backups import Backups, finish
from tests.support.table import Table

def tell(job):
    try:
        job()
    except StoreError as error:
        print(error)

table = Table(Path(sys.argv[1]))
backups = Backups(table.path.parent / "Backups", table.path)
size = table.path.stat().st_size
resource.setrlimit(resource.RLIMIT_FSIZE, (size + 10_000,) * 2)
tell(lambda: table.do(SetPortrait(who="Ana", jpeg=bytes(2 * size))))
assert table.store.is_intact() and table.path.stat().st_size == size
resource.setrlimit(resource.RLIMIT_FSIZE, (size // 2,) * 2)
tell(lambda: table.do(SetPortrait(who="Ana", jpeg=b"small")))
assert table.store.is_intact()
assert table.store.history(1)
tell(lambda: backups.save_copy(table.store, table.path.with_name("copy.stocs")))
tell(lambda: finish(backups.take(table.store, "played")))
"""


@pytest.mark.skipif(WINDOWS, reason="Windows has no limit on a process's files")
@pytest.mark.parametrize("portrait_bytes", [10, 1_500_000])
def test_a_file_size_limit_is_named_for_an_action_a_copy_and_a_backup(table, portrait_bytes):
    table.join(character("Ana"))
    table.do(SetPortrait(who="Ana", jpeg=bytes(portrait_bytes)))
    before = snapshot(table.store)
    command = [sys.executable, "-B", "-c", UNDER_A_SIZE_LIMIT, table.path]
    told = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True).splitlines()
    assert ["larger than the file-size limit" in line for line in told] == [True] * 4
    assert contents(table.path) == before


def told(path, error, verb="save to"):
    with pytest.raises(StoreError) as caught, explained(path, verb):
        raise error
    return str(caught.value)


def sqlite_error(code):
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorname = f"SQLITE_{code}"
    return error


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        (errno.EFBIG, "file-size limit"),
        (errno.EDQUOT, "quota is used up"),
        (errno.ENOSPC, "disk is full"),
        (errno.EIO, "drive reported an error"),
        (errno.ESTALE, "network drive"),
        (errno.EMFILE, "too many files"),
        (errno.EROFS, "read-only"),
    ],
)
def test_the_systems_reason_is_told_even_when_sqlite_hides_it(tmp_path, monkeypatch, number, cause):
    error = OSError(number, "the system's words")

    def fail(descriptor):
        raise error

    monkeypatch.setattr(os, "fsync", fail)
    for reported in (error, sqlite_error("IOERR_WRITE"), sqlite_error("IOERR_FSYNC"), sqlite_error("CANTOPEN")):
        assert cause in told(tmp_path / "a.stocs", reported)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("IOERR_LOCK", "could not lock"),
        ("IOERR_READ", "drive reported an error"),
        ("IOERR_SHORT_READ", "cut short"),
        ("IOERR_DELETE", "journal"),
        ("IOERR_WRITE", "refused the write"),
        ("READONLY_DBMOVED", "cannot be reached"),
        ("READONLY_DIRECTORY", "read-only"),
    ],
)
def test_sqlites_own_reasons(tmp_path, code, cause):
    assert cause in told(tmp_path / "a.stocs", sqlite_error(code))


def test_a_file_near_the_limit_of_fat32(table, monkeypatch):
    monkeypatch.setattr(causes, "_FAT32_LIMIT", table.path.stat().st_size + 5000)
    assert "larger than the file-size limit" in told(table.path, sqlite_error("IOERR_WRITE"))


def test_a_file_that_may_not_be_read(tmp_path):
    assert "permission to read" in told(tmp_path / "a.stocs", PermissionError(errno.EACCES, "no"), "open")


@pytest.mark.skipif(WINDOWS, reason="Windows has other limits")
def test_a_path_too_long_for_sqlite_or_for_its_journal(tmp_path):
    deep = tmp_path.joinpath(*["d" * 200] * 3)
    deep.mkdir(parents=True)
    with pytest.raises(StoreError, match="too long"):
        Table(deep / "a.stocs")
    assert "too long" in told(tmp_path / f"{'n' * 248}.stocs", sqlite_error("CANTOPEN"))


class Note(Struct):
    text: Annotated[str, Meta(max_length=100_000)] = ""
    name: Annotated[str, Meta(min_length=1)] = "a"
    referee_notes: Annotated[str, Meta(max_length=5)] = ""
    cash: Annotated[int, Meta(ge=-1000, le=1_000_000_000)] = 0
    weight: Annotated[float, Meta(ge=0.5)] = 1
    skills: dict[Annotated[str, Meta(min_length=1)], Annotated[int, Meta(le=9)]] = {}
    rings: Annotated[tuple[int, ...], Meta(min_length=2)] = (1, 2)
    role: Literal["npc"] = "npc"


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"text": "x" * 100_001}, "That note is too long: the most is 100,000 characters."),
        ({"referee_notes": "x" * 6}, "Those referee notes are too long: the most is 5 characters."),
        ({"name": ""}, "That name is empty, and must be filled in."),
        ({"cash": 10**10}, "That cash is too large: the most is 1,000,000,000."),
        ({"cash": 10**30}, "That cash is too large: the most is 1,000,000,000."),
        ({"cash": -1001}, "That cash is too small: the least is -1,000."),
        ({"weight": 0.1}, "That weight is too small: the least is 0.5."),
        ({"weight": float("inf")}, "That weight is not of a kind that can be kept."),
        ({"skills": {"Drive": 10}}, "An entry under “skills” is too large: the most is 9."),
        ({"skills": {"": 1}}, "A name under “skills” is empty, and must be filled in."),
        ({"rings": (1,)}, "Those rings are too short: the least is 2 entries."),
        ({"role": "cat"}, "That role is not one of the choices."),
        ({"text": "\ud800"}, "That note has a broken character in it. Type it again."),
    ],
)
def test_a_value_beyond_its_limit_is_refused_in_plain_words(values, words):
    with pytest.raises(Refusal) as caught:
        encode_checked(Note(**values))
    assert str(caught.value) == words
