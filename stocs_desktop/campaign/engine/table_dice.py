"""Answering the rules' requests for dice: by the app's generator, or by what the referee types."""

import re
from collections.abc import Callable, Iterable
from random import Random
from typing import Literal

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.rules.common.dice import Ask, Roll

DiceMode = Literal["app", "table", "mixed"]

EXPLODED_LIMIT = 100_000
FAR = -0.1  # in place of a distance
LUCK = "luck"  # the purpose of a yes-or-no question about experience; its answer is kept as a roll of 1 or 0


class Question(Exception):
    """Stops an action until the referee answers. The action then runs again from its start."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask


def fits(ask: Ask, roll: Roll) -> bool:
    """Whether a kept roll can answer this question. One kept by an earlier release may have answered another."""
    if ask.purpose == LUCK:
        return not roll.faces and roll.total in (0, 1)
    if ask.offers:
        return any(offer.numbers == roll.faces for offer in ask.offers)
    if ask.guesses:
        return len(roll.faces) == len(ask.guesses)
    if not roll.faces:
        return (
            not ask.by_face
            and roll.total >= ask.count
            and bool(ask.explodes_from or roll.total <= ask.count * ask.sides)
        )
    enough = len(roll.faces) >= ask.count if ask.explodes_from else len(roll.faces) == ask.count
    return enough and all(1 <= face <= ask.sides for face in roll.faces)


class TableDice:
    """Replays the rolls so far, the app's own among them, so that running an action again rerolls nothing."""

    def __init__(self, mode: DiceMode | None, generator: Random, rolls: tuple[Roll, ...] = ()) -> None:
        """With no mode, nothing at all is asked."""
        self.mode = mode
        self.generator = generator
        self.rolls = list(rolls)
        self.asks: list[Ask] = []
        self.hands_off = False  # the app rolls, whatever the mode

    def _is_typed(self, ask: Ask) -> bool:
        return not self.hands_off and (self.mode == "table" or (self.mode == "mixed" and ask.subject.player))

    def answer(self, ask: Ask, otherwise: Callable[[], Roll] | None) -> Roll:
        position = len(self.asks)
        if position == len(self.rolls):
            if otherwise is None:
                raise Question(ask)
            self.rolls.append(otherwise())
        elif not fits(ask, self.rolls[position]):
            raise Refusal("Those dice were rolled for something else, under other rules.")
        self.asks.append(ask)
        return self.rolls[position]

    def roll(self, ask: Ask) -> Roll:
        return self.answer(ask, None if self._is_typed(ask) else lambda: throw(self.generator, ask))

    def settle(self, ask: Ask) -> Roll:
        """A choice, or a distance on the map, is not the app's to make, so it is asked in every dice mode."""
        return self.answer(ask, None if self.mode else lambda: throw(self.generator, ask))

    def measure(self, ask: Ask) -> list[float]:
        return [tenths / 10 for tenths in self.settle(ask).faces]

    def decide(self, ask: Ask, default: bool | None) -> bool:
        """A die that will be typed needs no question of its own: its prompt can still change the decision."""
        stop = default is None and self.mode is not None and not self._is_typed(ask)
        return bool(self.answer(ask, None if stop else lambda: Roll(int(bool(default)))).total)


def distances(metres: Iterable[float]) -> Roll:
    """They are kept among the rolls, in tenths of a metre."""
    return Roll(0, tuple(round(distance * 10) for distance in metres))


def throw(generator: Random, ask: Ask) -> Roll:
    if ask.purpose == LUCK:
        return Roll(0)
    if ask.offers:
        return Roll.of(*ask.offers[0].numbers)
    if ask.guesses:
        return distances(metres for _, metres in ask.guesses)
    return Roll.of(*generator.choices(range(1, ask.sides + 1), k=ask.count))


def parse_roll(ask: Ask, text: str) -> Roll:
    """Read the faces (`3 9`), the dice's total (`12`), or the total with its bonus (`=22`).

    A d10's 0 is a 10. The extra dice of an explosion may follow on the same line.
    """
    text = text.strip()
    with_bonus = text.startswith("=")
    pieces = [piece for piece in re.split(r"[\s,;+]+", text.removeprefix("=")) if piece]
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
        bonus = ask.bonus if with_bonus else 0
        low = ask.count
        high = EXPLODED_LIMIT if ask.explodes_from else ask.count * ask.sides
        if numbers[0] - bonus < low:
            raise Refusal(f"{ask.count}d{ask.sides} cannot make less than {low + bonus}.")
        if numbers[0] - bonus > high:
            raise Refusal(f"{ask.count}d{ask.sides} cannot make more than {high + bonus}.")
        return Roll(numbers[0] - bonus)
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
