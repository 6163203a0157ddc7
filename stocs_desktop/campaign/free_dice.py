"""Reading what is typed into the dice roller."""

import re

from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.rules.dice import DICE_LIMIT
from stocs_desktop.rules.values import Value

FACES_SHOWN = 40
LENGTH_LIMIT = 100
_PIECE = re.compile(r"([+-]?)(?:([0-9]*)[dw]([0-9]+|%|)(!?)|([0-9]+))")


class Handful(Value):
    sign: int
    count: int
    sides: int
    explodes_from: int


def parse_dice(text: str) -> tuple[list[Handful], int]:
    """Read `2d6+3`, `d20`, `2D − 1` (of d6) or `3d10! + d4`. With `!`, a d10 explodes from 9, others on their top."""
    plain = "".join(text.lower().replace("−", "-").replace("–", "-").split())
    unreadable = Refusal("Type dice, such as d20, 2d6+3, d%, or 3d10! for damage dice that explode.")
    if len(plain) > LENGTH_LIMIT:
        raise Refusal(f"A roll can have at most {LENGTH_LIMIT} characters.")
    pieces = [_PIECE.fullmatch(piece) for piece in re.split(r"(?<=.)(?=[+-])", plain)]
    handfuls, bonus = [], 0
    for piece in pieces:
        if not piece:
            raise unreadable
        sign = -1 if piece[1] == "-" else 1
        if piece[5]:
            bonus += sign * int(piece[5])
            continue
        sides = 100 if piece[3] == "%" else int(piece[3] or 6)
        if not 2 <= sides <= DICE_LIMIT:
            raise Refusal(f"A die has from 2 to {DICE_LIMIT} sides.")
        handfuls.append(Handful(sign, int(piece[2] or 1), sides, (9 if sides == 10 else sides) * bool(piece[4])))
    if not handfuls or abs(bonus) > 10**9:
        raise unreadable
    if sum(handful.count for handful in handfuls) > DICE_LIMIT:
        raise Refusal(f"A roll can have at most {DICE_LIMIT} dice.")
    return handfuls, bonus
