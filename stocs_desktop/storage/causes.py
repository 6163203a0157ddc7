"""Why a file could not be read or written, in words for the referee."""

import errno
import math
import os
import sys
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from stocs_desktop.campaign.model.errors import Fault

if sys.platform != "win32":
    import resource


class Cause(NamedTuple):
    fault: Fault
    words: str


FULL = Cause("full", "the disk is full. Free some space and try again")
READ_ONLY = Cause("read-only", "the file or its folder is read-only. Use a folder that you can write to")
MISSING = Cause("missing", "the file or its folder cannot be reached. Check that its drive is plugged in")
REPLACED = Cause("replaced", "it was replaced by another program, perhaps a sync client")
BUSY = Cause("busy", "another program is using it. Close that program and try again")
FOREIGN = Cause("foreign", "it is not a STOCS campaign")
DAMAGED = Cause("damaged", "it is damaged or cut short")
USUAL_CAUSES = {cause.fault: cause for cause in (FULL, READ_ONLY, MISSING, REPLACED, BUSY, FOREIGN, DAMAGED)}

_TOO_LARGE = Cause(
    "full",
    "it would be larger than the file-size limit of its drive or your account. "
    "Use another drive, have the limit raised, or save a copy without history",
)
_OVER_QUOTA = Cause("full", "your disk quota is used up. Free some of your space, or use another drive")
_FORBIDDEN = Cause("missing", "you do not have permission to read it")
_DRIVE_FAILED = Cause("missing", "its drive reported an error. It may be unplugged or failing")
_WRITE_REFUSED = Cause("missing", "its drive refused the write. It may be failing, or have a quota or file-size limit")
_OFFLINE = Cause("missing", "its network drive is not answering. Check the connection")
_NO_LOCKS = Cause("missing", "its drive could not lock it, as some network drives cannot. Use another drive")
_JOURNAL_HELD = Cause("busy", "its journal file cannot be removed. A virus scanner or sync client may be holding it")
_LONG_NAME = Cause("other", "its name or its folder’s path is too long. Use a shorter one")
_FILE_IN_THE_WAY = Cause("other", "a file has the name of one of its folders")
_FOLDER_IN_THE_WAY = Cause("other", "a folder has that name")
_TOO_MANY_FILES = Cause("busy", "too many files are open on this computer. Close some programs and try again")
_NO_MEMORY = Cause("busy", "the computer is out of memory. Close some programs and try again")

_ERRNO_CAUSES: dict[int | None, Cause] = {
    errno.ENOSPC: FULL,
    errno.EFBIG: _TOO_LARGE,
    errno.EDQUOT: _OVER_QUOTA,
    errno.EROFS: READ_ONLY,
    errno.ENOENT: MISSING,
    errno.ENODEV: MISSING,
    errno.ENXIO: MISSING,
    errno.EIO: _DRIVE_FAILED,
    errno.ESTALE: _OFFLINE,
    errno.ENOTCONN: _OFFLINE,
    errno.EHOSTDOWN: _OFFLINE,
    errno.ETIMEDOUT: _OFFLINE,
    errno.ENOLCK: _NO_LOCKS,
    errno.EBUSY: BUSY,
    errno.ENAMETOOLONG: _LONG_NAME,
    errno.ENOTDIR: _FILE_IN_THE_WAY,
    errno.EISDIR: _FOLDER_IN_THE_WAY,
    errno.EMFILE: _TOO_MANY_FILES,
    errno.ENFILE: _TOO_MANY_FILES,
    errno.ENOMEM: _NO_MEMORY,
}
# Python reports the first two, a file held open by another program, as a lack of permission.
_WINDOWS_CAUSES = {32: BUSY, 33: BUSY, 21: MISSING, 206: _LONG_NAME, 223: _TOO_LARGE, 1295: _OVER_QUOTA}
# An extended code is looked up first, and then its family.
_SQLITE_CAUSES = {
    "SQLITE_FULL": FULL,
    "SQLITE_NOLFS": _TOO_LARGE,
    "SQLITE_READONLY": READ_ONLY,
    "SQLITE_READONLY_DBMOVED": MISSING,
    "SQLITE_PERM": READ_ONLY,
    "SQLITE_BUSY": BUSY,
    "SQLITE_NOTADB": DAMAGED,  # a foreign file is turned away before SQLite sees it
    "SQLITE_CORRUPT": DAMAGED,
    "SQLITE_IOERR": _DRIVE_FAILED,
    "SQLITE_IOERR_SHORT_READ": DAMAGED,
    "SQLITE_IOERR_NOMEM": _NO_MEMORY,
    "SQLITE_IOERR_DELETE": _JOURNAL_HELD,
    "SQLITE_IOERR_LOCK": _NO_LOCKS,
    "SQLITE_IOERR_RDLOCK": _NO_LOCKS,
    "SQLITE_IOERR_UNLOCK": _NO_LOCKS,
    "SQLITE_IOERR_CHECKRESERVEDLOCK": _NO_LOCKS,
}
_SQLITE_FAILED_WRITES = ("SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC", "SQLITE_IOERR_TRUNCATE")
_SQLITE_LONGEST_PATH = 504  # bytes, on Linux and macOS
_FAT32_LIMIT = 2**32 - 1
_TRIAL_BYTES = 1_000_000
_LARGEST_WRITE = 64_000_000


def system_cause(error: OSError, *, reading: bool) -> Cause:
    if cause := _WINDOWS_CAUSES.get(getattr(error, "winerror", 0)):
        return cause
    if isinstance(error, PermissionError):
        return _FORBIDDEN if reading else READ_ONLY
    return _ERRNO_CAUSES.get(error.errno, Cause("other", error.strerror or str(error)))


def sqlite_cause(error: BaseException | None, path: Path, *, reading: bool) -> Cause:
    """SQLite does not pass on the system's reason for a failed write or open, so those are tried again by hand."""
    code = getattr(error, "sqlite_errorname", "")
    family = "_".join(code.split("_")[:2])
    if code in _SQLITE_FAILED_WRITES:
        return _why_not_written(path)
    if code == "SQLITE_IOERR" and not reading:  # all that VACUUM INTO says of a failed write
        return _why_not_written(path)
    if family == "SQLITE_CANTOPEN":
        return _why_not_opened(path, reading=reading)
    if str(error).startswith("Could not decode to UTF-8"):  # the driver's own error, which has no code
        return DAMAGED
    return _SQLITE_CAUSES.get(code) or _SQLITE_CAUSES.get(family) or Cause("other", str(error))


def _try_writing_beside(path: Path) -> None:
    with TemporaryFile(dir=path.parent) as trial:
        trial.write(bytes(_TRIAL_BYTES))
        trial.flush()
        os.fsync(trial.fileno())


def _process_size_limit() -> float:
    if sys.platform != "win32":
        limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
        if limit != resource.RLIM_INFINITY:
            return limit
    return math.inf


def must_be_within_size_limit(path: Path) -> None:
    """In a file that is already over it, a failed write could not be rolled back, and every read would then fail."""
    if path.stat().st_size > _process_size_limit():
        raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))


def _has_met_a_size_limit(path: Path) -> bool:
    """The failed write has been rolled back, so the file stops somewhat short of the limit."""
    if _process_size_limit() <= _FAT32_LIMIT:
        return True
    return path.exists() and 0 <= _FAT32_LIMIT - path.stat().st_size < _LARGEST_WRITE


def _why_not_written(path: Path) -> Cause:
    try:
        _try_writing_beside(path)
        if _has_met_a_size_limit(path):
            return _TOO_LARGE
    except OSError as error:
        return system_cause(error, reading=False)
    return _WRITE_REFUSED


def _why_not_opened(path: Path, *, reading: bool) -> Cause:
    """The file is never opened here: closing it again would drop SQLite's locks on it."""
    if sys.platform != "win32" and len(os.fsencode(path.absolute())) > _SQLITE_LONGEST_PATH:
        return _LONG_NAME
    try:
        Path(f"{path}-journal").exists()  # raises if that name is too long
        if path.exists() and not os.access(path, os.R_OK):
            return _FORBIDDEN
        if not reading:
            _try_writing_beside(path)
    except OSError as error:
        return system_cause(error, reading=reading)
    return MISSING
