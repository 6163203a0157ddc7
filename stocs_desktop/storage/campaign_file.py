"""An open campaign file: its entities, its history and its log."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import Connection, Executable, bindparam, delete, insert, select, update

from stocs_desktop.campaign.entities import Changes
from stocs_desktop.campaign.errors import StoreError
from stocs_desktop.campaign.events import Entry
from stocs_desktop.campaign.session import PENDING
from stocs_desktop.campaign.store import Step
from stocs_desktop.storage.database import explained, transaction
from stocs_desktop.storage.entity_rows import KIND_NAMED, EntityRows, decode_entity, encode_checked
from stocs_desktop.storage.schema import log, settings, steps

_SETTINGS = select(settings.c.key, settings.c.value)
_REVISION = select(settings.c.value).where(settings.c.key == "revision")
_SET = insert(settings).prefix_with("OR REPLACE")
_STEP = steps.c.id == bindparam("step")
_LABEL = select(steps.c.label).where(_STEP)
_ROWS = select(steps.c["rows"]).where(_STEP)
_SWAP = update(steps).where(_STEP).values(rows=bindparam("other"))
_PUT_STEP = insert(steps).prefix_with("OR REPLACE")
_DROP_UNDONE = (
    delete(steps).where(steps.c.id > bindparam("head")),
    delete(log).where(log.c.step > bindparam("head")),
)
_APPEND = insert(log)
# The log's ids rise with its steps, so the newest entry that stands bounds a page.
_NEWEST = select(log.c.id).where(log.c.step <= bindparam("head")).order_by(log.c.step.desc(), log.c.id.desc())
_NEWEST = _NEWEST.limit(1)
_PAGE = select(log.c.id, log.c.body).where(log.c.id < bindparam("before")).order_by(log.c.id.desc())
_PAGE = _PAGE.limit(bindparam("limit"))
_FIGHT_PAGE = _PAGE.where(log.c.fight == bindparam("fight"))

_ENTRY = msgspec.json.Decoder(Entry)
_OTHER_ROWS = msgspec.json.Decoder(list[tuple[str, str, msgspec.Raw]])


def _encode_rows(rows: Changes) -> str:
    return msgspec.json.encode([(kind.__name__, id, entity) for (kind, id), entity in rows.items()]).decode()


class CampaignFile(EntityRows):
    """Undo and redo swap a step's rows with the present ones, so no action needs an inverse."""

    def __init__(self, path: Path, connection: Connection) -> None:
        super().__init__(connection)
        self.path = path
        self._settings: dict[str, str] = dict(self._read(_SETTINGS))
        self._identity = self._stat()
        self._merge_key = ""
        self._labels: dict[int, str] = {}

    def _read(self, statement: Executable, **values: object) -> list[Any]:
        with explained(self.path, "read"):
            return super()._read(statement, **values)

    def _stat(self) -> tuple[int, int]:
        stat = self.path.stat()
        return stat.st_dev, stat.st_ino

    @property
    def _head(self) -> int:
        return int(self.setting("head") or 0)

    @contextmanager
    def _writing(self, **new_settings: str) -> Iterator[None]:
        """One transaction, refused if this is no longer the file that was opened."""
        name = self.path.name
        replaced = StoreError(f"{name} was replaced by another program, perhaps a sync client. Open it again.")
        new_settings["revision"] = secrets.token_hex(8)
        with explained(self.path, "save to"):
            if not self.path.exists():
                raise StoreError(f"Cannot save to {name}: it has been moved, or its drive is unplugged.")
            if self._stat() != self._identity:
                raise replaced
            with transaction(self._connection):
                if self._connection.execute(_REVISION).scalar() != self._settings.get("revision"):
                    raise replaced
                yield
                self._connection.execute(_SET, [{"key": k, "value": v} for k, v in new_settings.items()])
        self._settings |= new_settings

    def _other_rows(self, step: int) -> Changes:
        [[rows]] = self._read(_ROWS, step=step)
        return {
            (KIND_NAMED[kind], id): None if bytes(body) == b"null" else decode_entity(KIND_NAMED[kind], body)
            for kind, id, body in _OTHER_ROWS.decode(rows)
        }

    def commit(self, step: Step) -> None:
        old: Changes = {key: self.find(*key) for key in step.changes}
        merging = bool(step.merge_key) and step.merge_key == self._merge_key
        if merging:
            old |= self._other_rows(self._head)
        number = self._head + (not merging)
        with self._writing(head=str(number), top=str(number), **{PENDING: ""}):
            self.write(step.changes)
            if self.redo_label() is not None:
                for statement in _DROP_UNDONE:
                    self._connection.execute(statement, {"head": self._head})
            row = {
                "id": number,
                "label": step.label,
                "recipe": step.recipe.decode(),
                "rows": _encode_rows(old),
            }
            self._connection.execute(_PUT_STEP, row)
            if step.entries:
                lines = [
                    {"step": number, "fight": entry.fight, "body": encode_checked(entry)} for entry in step.entries
                ]
                self._connection.execute(_APPEND, lines)
        self.remember(step.changes)
        self._merge_key, self._labels = step.merge_key, {number: step.label}

    def _swap(self, step: int, head: int) -> Changes:
        other = self._other_rows(step)
        present: Changes = {key: self.find(*key) for key in other}
        with self._writing(head=str(head)):
            self.write(other)
            self._connection.execute(_SWAP, {"step": step, "other": _encode_rows(present)})
        self.remember(other)
        self._merge_key = ""
        return other

    def undo(self) -> Changes:
        return self._swap(self._head, self._head - 1) if self._head else {}

    def redo(self) -> Changes:
        return {} if self.redo_label() is None else self._swap(self._head + 1, self._head + 1)

    def _label(self, step: int) -> str | None:
        if not 0 < step <= int(self.setting("top") or 0):
            return None
        if step not in self._labels:
            self._labels[step] = self._read(_LABEL, step=step)[0][0]
        return self._labels[step]

    def undo_label(self) -> str | None:
        return self._label(self._head)

    def redo_label(self) -> str | None:
        return self._label(self._head + 1)

    def newest_entry(self) -> int:
        newest = self._read(_NEWEST, head=self._head)
        return int(newest[0][0]) if newest else 0

    def log(self, limit: int, before: int | None = None, fight: str = "") -> list[tuple[int, Entry]]:
        before = self.newest_entry() + 1 if before is None else before
        page = self._read(_FIGHT_PAGE if fight else _PAGE, before=before, limit=limit, fight=fight)
        try:
            return [(id, _ENTRY.decode(body)) for id, body in page]
        except msgspec.DecodeError as error:
            raise StoreError(f"The log in {self.path.name} is damaged: {error}.") from error

    def setting(self, key: str) -> str:
        return self._settings.get(key, "")

    def set_setting(self, key: str, value: str) -> None:
        if value != self.setting(key):
            with self._writing(**{key: value}):
                pass

    def close(self) -> None:
        self._connection.close()
