"""Getting the text of a file that came from anywhere."""

from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from stocs_desktop.campaign.errors import Refusal

FILE_LIMIT = 5_000_000  # bytes
UNICODE = ("utf_8", "utf_16")
CODE_PAGES = {
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "mac_roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
    "utf_8": "Unicode (UTF-8)",
}
# The more there are to guess among, the more often a short file is guessed wrongly.
_GUESSED = [*UNICODE, "cp1252", "cp1250", "cp1251", "mac_roman"]


class Decoded(NamedTuple):
    text: str
    encoding: str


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


def decode(data: bytes) -> Decoded:
    match = from_bytes(data, cp_isolation=_GUESSED, threshold=1.0).best()
    if match is None or "\x00" in str(match):
        raise Refusal("That is not a text file. Save it as CSV or plain text, in UTF-8.")
    return Decoded(str(match), match.encoding)


def decode_text(data: bytes) -> str:
    return decode(data).text
