"""Holding a campaign file open, and making new ones."""

from itertools import count
from pathlib import Path

from PySide6.QtCore import QLockFile

from stocs_desktop.campaign.demo import DEMO_NAME, play_demo
from stocs_desktop.campaign.errors import StoreError
from stocs_desktop.campaign.session import Session, new_campaign
from stocs_desktop.rules.values import NAME_LIMIT
from stocs_desktop.storage.database import explained
from stocs_desktop.storage.opening import SUFFIX, create_campaign, open_campaign


class OpenFile:
    """The lock keeps a second window off the file. SQLite's own exclusive lock would hide a sync client's swap."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(f"{path}.lock")
        self._lock.setStaleLockTime(0)
        if not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            raise StoreError(f"Cannot open {path.name}: it is open in another window. Close it there first.")
        try:
            store = open_campaign(path)
        except StoreError:
            self._lock.unlock()
            raise
        self.session = Session(store)

    def close(self) -> None:
        self.session.store.close()
        self._lock.unlock()


def create_empty(path: Path) -> Path:
    path = path if path.suffix.lower() == SUFFIX else path.with_name(path.name + SUFFIX)
    create_campaign(path, new_campaign(path.stem[:NAME_LIMIT]))
    return path


def create_demo(folder: Path) -> Path:
    """Always a fresh copy: an earlier one may have been played in."""
    names = (f"{DEMO_NAME}{f' {n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    path = next(folder / name for name in names if not (folder / name).exists())
    with explained(path, "create"):
        folder.mkdir(parents=True, exist_ok=True)
    create_campaign(path, new_campaign(DEMO_NAME), play_demo)
    return path
