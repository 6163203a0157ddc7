"""The latest writes to a campaign. On top of a backup, they give it back when its file is gone or overwritten."""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from stocs_desktop.campaign.model.errors import StoreError

Write = tuple[str, list[tuple[Any, ...]]]  # a statement and each set of its values, as the driver got them

_WRITES = msgspec.msgpack.Decoder(list[Write])
# Without a journal a failed write spoils the database, which is then thrown away.
_SET_UP = """
    PRAGMA temp_store=FILE;
    PRAGMA cache_size=-500;
    PRAGMA journal_mode=OFF;
    PRAGMA secure_delete=OFF;
    CREATE TABLE trail (id INTEGER PRIMARY KEY, stamp TEXT UNIQUE, writes BLOB);
"""
_FIRST_ID = "(SELECT id FROM trail WHERE stamp = ?)"


def _temporary_database() -> sqlite3.Connection:
    """SQLite keeps 0.5 MB of a nameless database in memory, and the rest in a temporary file that goes with it."""
    database = sqlite3.connect("", isolation_level=None)
    database.executescript(_SET_UP)
    return database


class Trail:
    """Each transaction, with the stamp that it started from. There is never a gap between the first and the present."""

    def __init__(self, stamp: str) -> None:
        self.on_loss: Callable[[], None] = lambda: None
        self._present = stamp
        self._database = _temporary_database()

    def add(self, writes: list[Write], new_stamp: str) -> None:
        """Never fails, since these writes have already been committed."""
        old_stamp = self._present
        self._present = new_stamp
        self._run("INSERT INTO trail (stamp, writes) VALUES (?, ?)", old_stamp, msgspec.msgpack.encode(writes))

    def reaches(self, stamp: str) -> bool:
        """Whether a file with this stamp can be brought up to date."""
        return stamp == self._present or bool(self._run("SELECT id FROM trail WHERE stamp = ?", stamp))

    def writes_since(self, stamp: str) -> Iterator[Write]:
        """For a stamp that it reaches. One transaction is in memory at a time."""
        query = f"SELECT writes FROM trail WHERE id >= {_FIRST_ID} ORDER BY id"
        try:
            for [writes] in self._database.execute(query, (stamp,)):
                yield from _WRITES.decode(writes)
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise StoreError("The latest actions cannot be read back from the temporary folder.") from error

    def forget_before(self, stamp: str) -> Iterator[None]:
        """In short steps."""
        if stamp == self._present:
            stale = self._run("SELECT id FROM trail ORDER BY id")
        else:
            stale = self._run(f"SELECT id FROM trail WHERE id < {_FIRST_ID} ORDER BY id", stamp)
        database = self._database
        for [id] in stale:
            if self._database is not database:
                return  # it has started afresh meanwhile, and the ids mean other rows
            self._run("DELETE FROM trail WHERE id = ?", id)
            yield

    def _run(self, statement: str, *values: object) -> list[Any]:
        """If the temporary folder is full or fails, the trail starts afresh from the present."""
        try:
            return self._database.execute(statement, values).fetchall()
        except sqlite3.Error:
            self._database.close()
            self._database = _temporary_database()
            self.on_loss()
            return []

    def close(self) -> None:
        self._database.close()
