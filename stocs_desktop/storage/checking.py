"""Looking for damage anywhere in a file, a little at a time."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Row

from stocs_desktop.storage.database import pragma

ROWS_AT_ONCE = 100
BYTES_AT_ONCE = 250_000
# SQLite's own check cannot be paused, so only a file that it finishes in a few milliseconds gets it as well.
QUICK_CHECK_BYTES = 8_000_000
_JSON_COLUMNS = {"entities": "body", "steps": "rows", "log": "body"}


def _next_batch(connection: Connection, query: str, after: int) -> list[Row[Any]]:
    """The cursor is closed before play goes on, since its read lock would hold up a commit."""
    batch = []
    size = 0
    with connection.exec_driver_sql(query, (after,)) as rows:
        for row in rows:
            batch.append(row)
            size += row.size or 0
            if size > BYTES_AT_ONCE:
                break
    return batch


def soundness(connection: Connection) -> Iterator[bool]:
    """A verdict on each part in turn. Every row is read, which finds garbled text that `quick_check` passes.

    The schema is taken from the file, which may be of an older format.
    """
    sql = connection.exec_driver_sql
    sql("PRAGMA cell_size_check=ON")
    for table in sql("SELECT name FROM sqlite_master WHERE type = 'table'").scalars().all():
        quote = connection.dialect.identifier_preparer.quote_identifier
        columns = sql("SELECT name FROM pragma_table_info(?)", (table,)).scalars().all()
        sizes = " + ".join(f"length({quote(column)})" for column in columns)
        valid = f"json_valid({quote(_JSON_COLUMNS[table])})" if table in _JSON_COLUMNS else "1"
        some = f"SELECT rowid AS n, {valid} AS valid, {sizes} AS size FROM {quote(table)} WHERE n > ? ORDER BY n"
        rows = 0
        last = 0
        while batch := _next_batch(connection, f"{some} LIMIT {ROWS_AT_ONCE}", last):
            yield batch[-1].n > last and all(row.valid for row in batch)
            rows += len(batch)
            last = batch[-1].n
        for index, partial in sql("SELECT name, partial FROM pragma_index_list(?)", (table,)).all():
            first = quote(sql("SELECT name FROM pragma_index_info(?)", (index,)).scalars().all()[0])
            entries = f"SELECT count({first}) FROM {quote(table)} INDEXED BY {quote(index)}"
            counted = sql(f"{entries} WHERE {first} IS NOT NULL" if partial else entries).scalar_one()
            yield bool(partial or counted == rows)
    if pragma(connection, "page_count") * pragma(connection, "page_size") <= QUICK_CHECK_BYTES:
        yield sql("PRAGMA quick_check(1)").scalars().all() == ["ok"]
