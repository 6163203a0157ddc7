"""Reading the dice that the referee types."""

import re

from stocs_desktop.campaign.engine.table_dice import EXPLODED_LIMIT
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.rules.common.dice import Ask, Roll


def parse_roll(ask: Ask, text: str) -> Roll:
    """Read the faces (`3 9`), the dice's total (`12`), or the total with its bonus (`=22`).

    A d10's 0 is a 10. The extra dice of an explosion may follow on the same line.
    """
    text = text.strip()
    with_bonus = text.startswith("=")
    pieces = re.findall(r"[^\s,;+]+", text.removeprefix("="))
    if not pieces or not all(re.fullmatch(r"\d{1,6}", piece) for piece in pieces):
        raise Refusal(ask.hint or "Type whole numbers: the faces, or their total.")
    numbers = [int(piece) for piece in pieces]
    if ask.offers:
        if all(offer.numbers != tuple(numbers) for offer in ask.offers):
            raise Refusal(ask.hint)
        return Roll.of(*numbers)
    if ask.sides == 6 and len(pieces) == 1 and ask.by_face and len(pieces[0]) == ask.count:
        numbers = list(map(int, pieces[0]))  # 345 can only be three faces
    one_face = ask.count == 1 and (numbers[0] <= ask.sides or not ask.explodes_from)
    if len(numbers) == 1 and (with_bonus or not one_face) and not ask.by_face:
        return _typed_total(ask, numbers[0], bonus=ask.bonus if with_bonus else 0)
    return _typed_faces(ask, numbers)


def _typed_total(ask: Ask, typed: int, *, bonus: int) -> Roll:
    lowest = ask.count + bonus
    highest = (EXPLODED_LIMIT if ask.explodes_from else ask.count * ask.sides) + bonus
    if typed < lowest:
        raise Refusal(f"{ask.count}d{ask.sides} cannot make less than {lowest}.")
    if typed > highest:
        raise Refusal(f"{ask.count}d{ask.sides} cannot make more than {highest}.")
    return Roll(typed - bonus)


def _typed_faces(ask: Ask, numbers: list[int]) -> Roll:
    faces = tuple(ask.sides if face == 0 and ask.sides in (10, 100) else face for face in numbers)
    for face in faces:
        if not 1 <= face <= ask.sides:
            raise Refusal(f"A d{ask.sides} has no {face}.")
    wanted = ask.count
    while wanted < (earned := ask.count + ask.explosions(faces[:wanted])):  # an extra die must follow one that exploded
        wanted = earned
    if not ask.count <= len(faces) <= wanted:
        raise Refusal(f"That is {len(faces)} dice; this roll has {ask.count if len(faces) < wanted else wanted}.")
    return Roll.of(*faces)
