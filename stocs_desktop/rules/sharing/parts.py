"""A character of either game, taken apart into the pieces that an update compares, and put together again.

A value, such as a score, is set by one side or the other. A tally, such as cash, adds up what both did.
Each has a key: its part of the sheet, and then any name, as in `skills/Drive`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from stocs_desktop.rules.common.values import Name, Text, Value
from stocs_desktop.rules.stocs.characters.sheet import MONEY_LIMIT, SCORE_LIMIT, Sheet, Training
from stocs_desktop.rules.traveller.profile import Profile

Values = dict[str, Any]
Tallies = dict[str, int]

WRITING = ("traits", "notes")
LISTS = ("experience", "armour", "items")  # their rows have no ids, so like rows are counted
_TABLES = ("scores", "skills", "typed_skills")
_SUMS = ("cash", "wealth_lost")
_RAISES = ("raised_scores", "raised_skills")
_RANGES = {
    "cash": (-MONEY_LIMIT, MONEY_LIMIT),
    "wealth_lost": (0, 1_000_000),
    "raised_scores": (0, SCORE_LIMIT),
    "raised_skills": (0, SCORE_LIMIT),
}


class Copy(Value):
    """All of a character that passes between a player and the referee."""

    name: Name
    sheet: Sheet | Profile
    traits: Text = ""
    notes: Text = ""
    portrait: str = ""  # its digest


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16] if data else ""


def part_of(key: str) -> str:
    return key.partition("/")[0]


def name_in(key: str) -> str:
    return key.partition("/")[2]


def outline(copy: Copy) -> Copy:
    """Just enough to tell later which values have changed."""
    lists: dict[str, Any] = {part: () for part in LISTS if hasattr(copy.sheet, part)}
    return replace(
        copy, sheet=replace(copy.sheet, **lists), traits=digest(copy.traits.encode()), notes=digest(copy.notes.encode())
    )


def values_of(copy: Copy) -> Values:
    """What is not there has no key. Each campaign numbers its own new weapons, so their ids are left out."""
    values: Values = {part: text for part, text in asdict(copy).items() if part != "sheet" and text}
    for part, value in asdict(copy.sheet).items():
        if part in _TABLES:
            values |= {f"{part}/{name}": entry for name, entry in value.items()}
        elif part == "weapons":
            values |= {f"weapons/{weapon.name}": replace(weapon, id="") for weapon in value}
        elif part == "raised_skills":
            values |= {f"raised_levels/{skill}": raised.level for skill, raised in value.items() if raised.level}
        elif part not in (*LISTS, *_SUMS, *_RAISES) and value is not None:
            values[part] = value
    return values


def _row_key(part: str, row: Value) -> str:
    return f"{part}/{getattr(row, 'name', '')}/{digest(msgspec.json.encode(row))}"


def rows_of(*copies: Copy) -> Values:
    """Each award, piece of armour and item, by the key of its tally."""
    return {_row_key(part, row): row for copy in copies for part in LISTS for row in getattr(copy.sheet, part, ())}


def tallies_of(copy: Copy) -> Tallies:
    sheet = copy.sheet
    tallies = dict(Counter(_row_key(part, row) for part in LISTS for row in getattr(sheet, part, ())))
    if isinstance(sheet, Sheet):
        tallies |= {part: getattr(sheet, part) for part in _SUMS}
        tallies |= {f"raised_scores/{name}": gain for name, gain in sheet.raised_scores.items()}
        tallies |= {f"raised_skills/{name}": raised.extra for name, raised in sheet.raised_skills.items()}
    return {key: count for key, count in tallies.items() if count}


def net(added: Iterable[Tallies], taken: Iterable[Tallies]) -> Tallies:
    total: Counter[str] = Counter()
    for tallies in added:
        total.update(tallies)
    for tallies in taken:
        total.subtract(tallies)
    return {key: count for key, count in total.items() if count}


def within_range(key: str, count: int) -> int:
    lowest, highest = _RANGES.get(part_of(key), (0, count))
    return max(lowest, min(count, highest))


def _under(part: str, pieces: Mapping[str, Any]) -> Values:
    return {name_in(key): piece for key, piece in pieces.items() if part_of(key) == part}


def _listed(part: str, earlier: Iterable[Value], tallies: Tallies, rows: Values) -> tuple[Value, ...]:
    """Those that stay keep their order, and newcomers follow."""
    wanted = Counter({key: count for key, count in tallies.items() if part_of(key) == part})
    kept = []
    for row in earlier:
        key = _row_key(part, row)
        if wanted[key] > 0:
            wanted[key] -= 1
            kept.append(row)
    return (*kept, *(rows[key] for key in wanted.elements()))


def assembled(earlier: Copy, values: Values, tallies: Tallies, rows: Values) -> Copy:
    """`earlier` with these pieces in place of its own, apart from its weapons."""
    tallies = {key: count for key, count in tallies.items() if count}
    fields: Values = {}
    for part, old in asdict(earlier.sheet).items():
        if part in _TABLES:
            fields[part] = _under(part, values)
        elif part in LISTS:
            fields[part] = _listed(part, old, tallies, rows)
        elif part in _SUMS:
            fields[part] = tallies.get(part, 0)
        elif part == "raised_scores":
            fields[part] = _under(part, tallies)
        elif part == "raised_skills":
            levels = _under("raised_levels", values)
            gains = _under(part, tallies)
            fields[part] = {skill: Training(levels.get(skill, ""), gains.get(skill, 0)) for skill in gains | levels}
        elif part != "weapons":
            fields[part] = values.get(part)
    texts = {part: values.get(part, "") for part in ("name", "portrait", *WRITING)}
    return Copy(sheet=replace(earlier.sheet, **fields), **texts)
