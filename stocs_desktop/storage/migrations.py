"""Bringing an older file up to the present format."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from stocs_desktop.campaign.entities import RuleEntry
from stocs_desktop.campaign.session import new_campaign
from stocs_desktop.storage.database import pragma, transaction
from stocs_desktop.storage.entity_rows import EntityRows

Migration = Callable[[Connection], None]


def _add_new_rules(connection: Connection) -> None:
    """Format 2 only adds: optional fields, kinds of row, and rules, which start at their defaults.

    Every format 1 campaign is STOCS, and its history holds no rule that is new.
    """
    rows = EntityRows(connection)
    missing = (entity for entity in new_campaign("-") if not rows.find(type(entity), entity.id))
    rows.write({(type(entity), entity.id): entity for entity in missing if isinstance(entity, RuleEntry)})


# The first takes version 1 to 2, and so on. Each must convert `steps` and `log` as well as `entities`.
MIGRATIONS: tuple[Migration, ...] = (_add_new_rules,)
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
