"""Dice as people write them. Whatever could mean two things is refused."""

import re

from stocs_desktop.rules.common.dice import DICE_LIMIT, Pool
from stocs_desktop.rules.common.values import Value

LENGTH_LIMIT = 100

_DIGIT_DICE = ("66", "666")
_D10_EXPLODES_FROM = 9
_DICE = re.compile(
    r"(?P<count>[0-9]{0,6}) ?[dw](?P<sides>[0-9]{0,6}|%)(?P<explodes> ?!)?(?: ?[x×*] ?(?P<times>[1-9][0-9]{0,5}))?"
)
_NUMBER = re.compile(r"[0-9]{1,9}")


class NotationError(ValueError):
    """The text is not dice."""


class LimitError(NotationError):
    """The text is dice, but not ones that can be rolled. The message says why."""


class Handful(Value):
    """Dice of one kind. With `as_digits`, their faces are read as one number, as in D66."""

    count: int
    sides: int
    subtracted: bool = False
    times: int = 1
    explodes_from: int = 0
    as_digits: bool = False

    def worth(self, faces: tuple[int, ...]) -> int:
        value = int("".join(map(str, faces))) if self.as_digits else sum(faces)
        if self.subtracted:
            value = -value
        return value * self.times


class Expression(Value):
    handfuls: tuple[Handful, ...]
    bonus: int


def read_dice(text: str, usual_sides: int) -> Expression:
    """Read `2d6+3`, `d%`, `D66`, `2D × 10` or `3d10! − d4`. Dice with no number of sides have `usual_sides`."""
    plain = " ".join(text.lower().replace("−", "-").replace("–", "-").split())
    if len(plain) > LENGTH_LIMIT:
        raise LimitError(f"A roll can have at most {LENGTH_LIMIT} characters.")
    handfuls: list[Handful] = []
    bonus = 0
    for term in re.split(r"(?<=.)(?=[+-])", plain):
        subtracted = term.startswith("-")
        unsigned = term.lstrip("+-").strip()
        if _NUMBER.fullmatch(unsigned):
            bonus += -int(unsigned) if subtracted else int(unsigned)
        elif written := _DICE.fullmatch(unsigned):
            handfuls.append(_handful(written, usual_sides, subtracted=subtracted))
        else:
            raise NotationError(text)
    if sum(handful.count for handful in handfuls) > DICE_LIMIT:
        raise LimitError(f"A roll can have at most {DICE_LIMIT} dice.")
    return Expression(tuple(handfuls), bonus)


def _handful(written: re.Match[str], usual_sides: int, *, subtracted: bool) -> Handful:
    count = int(written["count"] or 1)
    times = int(written["times"] or 1)
    if written["sides"] in _DIGIT_DICE:
        if count != 1 or written["explodes"]:
            raise LimitError(f"D{written['sides']} is rolled one at a time, and does not explode.")
        return Handful(len(written["sides"]), sides=6, subtracted=subtracted, times=times, as_digits=True)
    sides = 100 if written["sides"] == "%" else int(written["sides"] or usual_sides)
    if not 2 <= sides <= DICE_LIMIT:
        raise LimitError(f"A die has from 2 to {DICE_LIMIT} sides.")
    explodes_from = 0
    if written["explodes"]:
        explodes_from = _D10_EXPLODES_FROM if sides == 10 else sides
    return Handful(count, sides, subtracted, times, explodes_from)


def read_pool(text: str) -> Pool:
    """Plain d10s and a bonus, such as `2d10+10`, `2D − 1` or `7`. Nothing is no dice."""
    if not text.strip():
        return Pool(0)
    expression = read_dice(text, usual_sides=10)
    if any(handful != Handful(handful.count, 10) for handful in expression.handfuls):
        raise NotationError(text)
    return Pool(sum(handful.count for handful in expression.handfuls), expression.bonus)
