"""Where a warhead lands when it misses."""

from math import hypot

from stocs_desktop.rules.dice import Ask, Dice, Subject
from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.tasks import Check
from stocs_desktop.rules.values import Value


class Scatter(Value):
    roll: int
    percent: int
    range_m: int
    direction: int  # on a clock face, with 12 beyond the target
    doubled: bool = False
    halved: bool = False
    observer: Check | None = None

    @property
    def metres(self) -> float:
        return round(self.range_m * self.percent / 100 * (2 if self.doubled else 1) / (2 if self.halved else 1), 1)


def roll_scatter(
    dice: Dice, rulebook: Rulebook, subject: Subject, range_m: int, *, doubled: bool, halved: bool
) -> Scatter:
    face = dice.roll(Ask("scatter", subject, "Scatter")).total
    direction = dice.roll(Ask("direction", subject, "Direction, on a clock face", sides=12)).total
    return Scatter(face, rulebook.scatter_percent[face - 1], range_m, direction, doubled, halved)


def likely_distance(from_aim: float, scatter: Scatter) -> float:
    """With no map, someone is taken to stand square to the line of the miss until the referee says otherwise."""
    return round(hypot(from_aim, scatter.metres), 1)
