"""Bringing an older file up to the present format."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from stocs_desktop.storage.database import pragma, transaction

Migration = Callable[[Connection], None]

# The first takes version 1 to 2, and so on. Each converts `steps.rows` and `log` as well as `entities`.
MIGRATIONS: tuple[Migration, ...] = ()
FORMAT_VERSION = 1 + len(MIGRATIONS)


def migrate(connection: Connection, migrations: Sequence[Migration] = MIGRATIONS) -> None:
    """All of them or none."""
    pending = migrations[pragma(connection, "user_version") - 1 :]
    if not pending:
        return
    with transaction(connection):
        for migration in pending:
            migration(connection)
        connection.exec_driver_sql(f"PRAGMA user_version={1 + len(migrations)}")
