"""An overloaded horse on a journey."""

from collections.abc import Sequence
from math import ceil

from stocs_desktop.rules.common.dice import Ask, Dice, Subject
from stocs_desktop.rules.common.time import DAY
from stocs_desktop.rules.common.values import Value


class Lameness(Value):
    rider: Subject
    day: int


def roll_lameness(dice: Dice, riders: Sequence[Subject], seconds: int) -> Lameness | None:
    """Each horse goes lame on a 1 on a d20, rolled for every day or part of one. The first ends the journey."""
    for day in range(1, ceil(seconds / DAY) + 1):
        for rider in riders:
            ask = Ask("lameness", rider, f"Day {day}: the horse goes lame on a 1", sides=20)
            if dice.roll(ask).total == 1:
                return Lameness(rider, day)
    return None
