"""A connection to one SQLite file, whose faults come out as messages for the referee."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from stocs_desktop.campaign.errors import Fault, StoreError

_CAUSES: dict[Fault, str] = {
    "full": "the disk is full. Free some space and try again",
    "read-only": "the file or its folder is read-only. Use a folder that you can write to",
    "missing": "the file or its folder cannot be reached. Check that its drive is plugged in, and its permissions",
    "replaced": "it was replaced by another program, perhaps a sync client",
    "busy": "another program is using it. Close that program and try again",
    "foreign": "it is not a STOCS campaign",
    "damaged": "it is damaged or cut short",
}
_SQLITE_FAULTS: dict[int, Fault] = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_CANTOPEN: "missing",
    sqlite3.SQLITE_IOERR: "missing",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_NOTADB: "damaged",  # a foreign file is turned away before SQLite sees it
    sqlite3.SQLITE_CORRUPT: "damaged",
}
_SYSTEM_FAULTS: dict[int | None, Fault] = {
    errno.ENOSPC: "full",
    errno.EROFS: "read-only",
    errno.ENOENT: "missing",
    errno.EIO: "missing",
}


def failure(path: Path, verb: str, fault: Fault, cause: str = "") -> StoreError:
    return StoreError(f"Cannot {verb} {path.name}: {cause or _CAUSES[fault]}.", fault)


@contextmanager
def explained(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        fault = _SQLITE_FAULTS.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF, "other")
        raise failure(path, verb, fault, _CAUSES.get(fault, str(cause))) from error
    except PermissionError as error:
        raise failure(path, verb, "missing" if verb in ("open", "read") else "read-only") from error
    except OSError as error:
        fault = _SYSTEM_FAULTS.get(error.errno, "other")
        raise failure(path, verb, fault, _CAUSES.get(fault, error.strerror or str(error))) from error


def connect(path: Path) -> Connection:
    """Transactions are begun by hand: the driver's own would not cover a migration's DDL."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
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


def without_journal(connection: Connection) -> None:
    """For an unfinished file, which is flushed once at the end or thrown away."""
    connection.exec_driver_sql("PRAGMA synchronous=OFF")
    connection.exec_driver_sql("PRAGMA journal_mode=MEMORY")


def pragma(connection: Connection, name: str) -> int:
    return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    try:
        yield
        # As a statement: after its own commit has failed, SQLAlchemy would not roll back.
        connection.exec_driver_sql("COMMIT")
        connection.commit()
    except BaseException:
        connection.rollback()
        raise
