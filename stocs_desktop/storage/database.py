"""A connection to one SQLite file, whose faults come out as messages for the referee."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from stocs_desktop.campaign.model.errors import Fault, StoreError
from stocs_desktop.storage.causes import USUAL_CAUSES, sqlite_cause, system_cause


def failure(path: Path, verb: str, fault: Fault, cause: str = "") -> StoreError:
    return StoreError(f"Cannot {verb} {path.name}: {cause or USUAL_CAUSES[fault].words}.", fault)


@contextmanager
def explained(path: Path, verb: str) -> Iterator[None]:
    reading = verb in ("open", "read")
    try:
        yield
    except DBAPIError as error:
        raise failure(path, verb, *sqlite_cause(error.orig, path, reading=reading)) from error
    except sqlite3.Error as error:
        raise failure(path, verb, *sqlite_cause(error, path, reading=reading)) from error
    except UnicodeDecodeError as error:  # SQLite's message quotes a garbled schema
        raise failure(path, verb, "damaged") from error
    except OSError as error:
        raise failure(path, verb, *system_cause(error, reading=reading)) from error


def connect(path: Path) -> Connection:
    """Transactions are begun by hand: the driver's own would not cover a migration's DDL."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
    # SQLite refuses a host in the URI, which is how Python spells a Windows network share.
    if not uri.startswith("file:///"):
        uri = uri.replace("file://", "file:////", 1)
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


def full_size(connection: Connection) -> int:
    """In bytes, by the file's own header. A shorter file has been cut short."""
    return pragma(connection, "page_count") * pragma(connection, "page_size")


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
