"""Finding people by a few typed letters."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from stocs_desktop.campaign.entities import Listing

_COUNT_FIRST = re.compile(r"([0-9]{1,6})\s*(?:[x×*]\s|[×*]|\s|$)\s*(.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.*?)(?:\s[x×*]|[×*])\s*([0-9]{1,6})", re.IGNORECASE)
# Marks go, and so do the letters and quotes that a keyboard may lack and Unicode does not take apart.
_PLAIN = dict.fromkeys(range(0x300, 0x370), "") | {ord(a): b for a, b in zip("łøđ’", "lod'", strict=True)}


def fold(text: str) -> str:
    return unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN)


folded = lru_cache(maxsize=32768)(fold)  # for names, which are short and searched again and again


@lru_cache(maxsize=32768)
def natural(text: str) -> str:
    """A sort key that puts Thug 2 before Thug 10."""
    stem, _, last = folded(text).rpartition(" ")
    return f"{stem} {last:0>6}" if last.isdigit() else folded(text)


def matching(listings: Iterable[Listing], text: str) -> list[Listing]:
    """Those whose name or group holds every typed word."""
    found = list(listings)
    for word in folded(text).split():
        found = [row for row in found if word in folded(row.name) or word in folded(row.group)]
    return found


def split_count(text: str) -> tuple[int, str]:
    """`5 thug` and `thug x5` are five of "thug". `Thug 5` is one, of that name."""
    text = text.strip()
    if match := _COUNT_FIRST.fullmatch(text):
        return int(match[1]), match[2]
    if match := _COUNT_LAST.fullmatch(text):
        return int(match[2]), match[1].strip()
    return 1, text
