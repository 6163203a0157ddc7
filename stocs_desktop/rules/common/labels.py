"""Making up names that tell things apart. A number is part of the name, so it never shifts."""

import re
from collections.abc import Collection, Iterable

from stocs_desktop.rules.common.values import NAME_LIMIT

_NUMBER = re.compile(r" ([0-9]{1,6})$")
_STEM_LIMIT = NAME_LIMIT - 7


def without_number(name: str) -> str:
    return _NUMBER.sub("", name)


def stem_of(name: str) -> str:
    """Short enough for a number to follow."""
    return name[:_STEM_LIMIT].rstrip()


def numbered(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """The next numbers after the highest in use."""
    stem = stem_of(name)
    highest = 0
    for other in taken:
        match = _NUMBER.search(other)
        if match and other[: match.start()] == stem:
            highest = max(highest, int(match[1]))
    return [f"{stem} {highest + n}" for n in range(1, count + 1)]


def unused(name: str, taken: Collection[str]) -> str:
    """The name itself if it is free. The one that has it already counts as number 1."""
    if name not in taken:
        return name
    stem = stem_of(without_number(name))
    return numbered(stem, 1, [*taken, f"{stem} 1"])[0]
