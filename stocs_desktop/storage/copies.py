"""Copies of a campaign, as new files."""

from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import Connection, delete

from stocs_desktop.storage.campaign_file import Write, renew_revision
from stocs_desktop.storage.database import connect, explained, transaction, without_journal
from stocs_desktop.storage.new_file import new_file
from stocs_desktop.storage.schema import SUPERSEDED, log

# Step 0 is before the history, so the log's entries stand for good. Those of undone steps go.
_FORGET_HISTORY = (
    "DELETE FROM log WHERE step > coalesce((SELECT CAST(value AS INTEGER) FROM settings WHERE key = 'head'), 0)",
    "UPDATE log SET step = 0",
    "DELETE FROM steps",
    "DELETE FROM entities WHERE kind = 'Correction'",
    "DELETE FROM settings WHERE key IN ('head', 'top')",
)


def write_copy(source: Connection, path: Path, *, history: bool = True, then: Iterable[Write] = ()) -> None:
    """`then` are writes that the source has not had."""
    with new_file(path) as unfinished:
        source.exec_driver_sql("VACUUM INTO ?", (str(unfinished),))
        with connect(unfinished) as copy:
            without_journal(copy)
            with transaction(copy):
                for statement, values in then:
                    copy.exec_driver_sql(statement, values)
                if not history:
                    copy.execute(delete(log).where(SUPERSEDED))
                    for statement in _FORGET_HISTORY:
                        copy.exec_driver_sql(statement)
                    renew_revision(copy)
            if not history:
                copy.exec_driver_sql("VACUUM")  # or the deleted rows could still be read in the file's free pages


def copy_file(source: Path, path: Path, *, history: bool = True, then: Iterable[Write] = ()) -> None:
    with explained(source, "read"), connect(source) as connection:
        write_copy(connection, path, history=history, then=then)
