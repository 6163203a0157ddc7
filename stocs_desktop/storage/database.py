"""A connection to one SQLite file, whose faults come out as messages for the referee."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from stocs_desktop.campaign.errors import StoreError

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space and try again",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only. Copy it somewhere you can write to",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder cannot be reached. Check the drive and its permissions",
    sqlite3.SQLITE_IOERR: "the drive reported an error. Check that it is still plugged in",
    sqlite3.SQLITE_BUSY: "another program is using it. Close that program and try again",
    sqlite3.SQLITE_NOTADB: "it is not a STOCS campaign",
    sqlite3.SQLITE_CORRUPT: "it is damaged or cut short",
}


@contextmanager
def explained(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        fault = error.orig if isinstance(error, DBAPIError) else error
        cause = _CAUSES.get(getattr(fault, "sqlite_errorcode", 0) & 0xFF, str(fault))
        raise StoreError(f"Cannot {verb} {path.name}: {cause}.") from error
    except OSError as error:
        raise StoreError(f"Cannot {verb} {path.name}: {error.strerror or error}.") from error


def connect(path: Path, *, create: bool = False) -> Connection:
    """Transactions are begun by hand: the driver's own would not cover a migration's DDL."""
    uri = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
    # SQLite refuses a host in the URI, which is how Python spells a Windows network share.
    uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(uri, uri=True, timeout=1, isolation_level=None),
        poolclass=NullPool,
    )
    return engine.connect()


def make_durable(connection: Connection) -> None:
    """The journal stays a rollback journal, not WAL: people copy the one file, and it must be whole."""
    connection.exec_driver_sql("PRAGMA synchronous=EXTRA")
    connection.exec_driver_sql("PRAGMA fullfsync=ON")


def pragma(connection: Connection, name: str) -> int:
    return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    try:
        yield
        connection.commit()
    except BaseException:
        connection.rollback()
        raise
