"""The free roller: any dice that are typed, rolled and put into words."""

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.wording import signed
from stocs_desktop.rules.common.dice import Ask, Dice, Subject, roll_exploding
from stocs_desktop.rules.common.dice_notation import Expression, Handful, LimitError, NotationError, read_dice
from stocs_desktop.rules.common.free_roll import FreeRoll, RolledHandful

FACES_SHOWN = 40
_HOW_TO_TYPE = "Type dice, such as d20, 2d6+3, d%, D66, 2d6 × 10, or 3d10! for damage dice that explode."


def parse_dice(text: str) -> Expression:
    try:
        expression = read_dice(text, usual_sides=6)
    except LimitError as error:
        raise Refusal(str(error)) from error
    except NotationError as error:
        raise Refusal(_HOW_TO_TYPE) from error
    if not any(handful.count for handful in expression.handfuls):
        raise Refusal(_HOW_TO_TYPE)
    return expression


def roll_freely(dice: Dice, text: str) -> FreeRoll:
    expression = parse_dice(text)
    rolled = []
    for handful in expression.handfuls:
        ask = Ask("free", Subject(), "", handful.count, handful.sides, explodes_from=handful.explodes_from)
        roll = roll_exploding(dice, ask)
        # A correction may give only the total, which then stands for the faces.
        rolled.append(RolledHandful(handful, roll.faces or (roll.total,)))
    return FreeRoll(" ".join(text.split()), tuple(rolled), expression.bonus)


def free_roll_text(roll: FreeRoll) -> str:
    """Such as `2d6 × 10: 3 5; +3`."""
    parts = [f"{_handful_text(each.handful)}: {_faces_text(each.faces)}" for each in roll.rolled]
    if roll.bonus:
        parts.append(signed(roll.bonus))
    return "; ".join(parts)


def _handful_text(handful: Handful) -> str:
    text = f"{handful.count}d{handful.sides}"
    if handful.as_digits:
        text += " as digits"
    if handful.times != 1:
        text += f" × {handful.times}"
    return f"−{text}" if handful.subtracted else text


def _faces_text(faces: tuple[int, ...]) -> str:
    shown = " ".join(map(str, faces[:FACES_SHOWN]))
    return f"{shown} …" if len(faces) > FACES_SHOWN else shown
