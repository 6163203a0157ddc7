"""Making a file that appears whole or not at all, and never in another's place."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from stocs_desktop.campaign.model.errors import StoreError
from stocs_desktop.storage.database import explained

SUFFIX = ".stocs"
UNFINISHED = ".unfinished"


def with_suffix(path: Path) -> Path:
    if path.suffix.lower() == SUFFIX:
        return path
    return path.with_name(path.name + SUFFIX)


def unused_path(folder: Path, stem: str) -> Path:
    path = folder / f"{stem}{SUFFIX}"
    number = 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem} {number}{SUFFIX}"
    return path


def _must_be_free(path: Path) -> None:
    if path.exists():
        raise StoreError(f"{path.name} already exists, and is never replaced. Choose another name.")
    if Path(f"{path}-journal").exists():  # SQLite would roll the old file's pages back into the new one
        raise StoreError(f"Part of an earlier {path.name} is still in that folder. Choose another name.")


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Gives an empty file beside `path`, which takes that name once it is filled and flushed."""
    unfinished = path.absolute().with_name(f".{secrets.token_hex(4)}{UNFINISHED}")
    with explained(path, "create"):
        _must_be_free(path)
        unfinished.touch(0o666, exist_ok=False)
        try:
            yield unfinished
            _flush(unfinished, os.O_RDWR)
            _must_be_free(path)
            unfinished.rename(path)
        finally:
            unfinished.unlink(missing_ok=True)
    if sys.platform != "win32":
        with suppress(OSError):  # not every file system can flush a folder
            _flush(path.parent, os.O_RDONLY)
