"""Creating and opening campaign files. A file that is refused is left exactly as it was."""

import secrets
from collections.abc import Callable, Iterable
from pathlib import Path

from sqlalchemy import Connection

from stocs_desktop.campaign.entities import CAMPAIGN_ID, Campaign, Entity
from stocs_desktop.campaign.errors import StoreError
from stocs_desktop.campaign.store import Store
from stocs_desktop.storage.campaign_file import CampaignFile
from stocs_desktop.storage.database import connect, explained, make_durable, pragma, transaction
from stocs_desktop.storage.entity_rows import EntityRows
from stocs_desktop.storage.migrations import FORMAT_VERSION, migrate
from stocs_desktop.storage.schema import APPLICATION_ID, metadata

SUFFIX = ".stocs"


def create_campaign(path: Path, entities: Iterable[Entity], fill: Callable[[Store], None] | None = None) -> None:
    """Built under another name and then renamed, so that half a campaign never appears."""
    if path.exists():
        raise StoreError(f"{path.name} already exists. Open it, or choose another name.")
    unfinished = path.with_name(f".{secrets.token_hex(4)}.unfinished")
    with explained(path, "create"):
        try:
            with connect(unfinished, create=True) as connection:
                connection.exec_driver_sql("PRAGMA synchronous=OFF")
                connection.exec_driver_sql("PRAGMA journal_mode=MEMORY")
                with transaction(connection):
                    metadata.create_all(connection, checkfirst=False)
                    EntityRows(connection).write({(type(entity), entity.id): entity for entity in entities})
                if fill:
                    fill(CampaignFile(unfinished, connection))
                make_durable(connection)  # this last commit flushes all that came before it
                with transaction(connection):
                    connection.exec_driver_sql(f"PRAGMA application_id={APPLICATION_ID}")
                    connection.exec_driver_sql(f"PRAGMA user_version={FORMAT_VERSION}")
            unfinished.rename(path)
        finally:
            unfinished.unlink(missing_ok=True)


def _objection(path: Path, connection: Connection) -> str:
    if not path.stat().st_size:
        return "the file is empty"
    version = pragma(connection, "user_version")
    if pragma(connection, "application_id") != APPLICATION_ID or version < 1:
        return "it is not a STOCS campaign"
    if version > FORMAT_VERSION:
        return f"it was made by a newer STOCS Desktop (format {version}). Update the app to open it"
    if path.stat().st_size < pragma(connection, "page_count") * pragma(connection, "page_size"):
        return "it is damaged or cut short"
    return ""


def open_campaign(path: Path) -> CampaignFile:
    with explained(path, "open"):
        if not path.is_file():
            raise StoreError(f"Cannot open {path.name}: there is no such file in {path.parent}.")
        connection = connect(path)
        try:
            if objection := _objection(path, connection):
                raise StoreError(f"Cannot open {path.name}: {objection}.")
            make_durable(connection)
            migrate(connection)
            campaign = CampaignFile(path, connection)
            campaign.rulebook()
            if not campaign.find(Campaign, CAMPAIGN_ID):
                raise StoreError(f"Cannot open {path.name}: it is damaged or cut short.")
        except BaseException:
            connection.close()
            raise
    return campaign
