"""Getting the text of a file that came from anywhere."""

import locale
from pathlib import Path

from stocs_desktop.campaign.errors import Refusal

FILE_LIMIT = 5_000_000  # bytes


def read_limited(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():  # a pipe or a device might never end
            raise Refusal(f"{path.name} is not a file.")
        with path.open("rb") as file:
            data = file.read(FILE_LIMIT + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path.name}: {error.strerror}.") from error
    if len(data) > FILE_LIMIT:
        raise Refusal(f"{path.name} is over the limit of {FILE_LIMIT // 1_000_000} MB.")
    return data


def decode_text(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to load, and seldom needed

    # A short table gives little to go on, so the choice is Unicode, else this computer's code page, else Western.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", locale.getencoding(), "cp1252"], threshold=1.0)
    match = min(
        matches, key=lambda match: (not match.encoding.startswith("utf"), match.encoding == "cp1252"), default=None
    )
    if match is None or "\x00" in str(match):
        raise Refusal("That is not a text file. Save it as CSV or plain text, in UTF-8.")
    return str(match)
