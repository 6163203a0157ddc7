"""Rules ask for dice; they never own them."""

from collections import defaultdict
from functools import cache
from typing import Annotated, Protocol

from msgspec import Meta
from msgspec.structs import replace

from stocs_desktop.rules.common.terms import Terms
from stocs_desktop.rules.common.values import Value

DICE_LIMIT = 1000


class Subject(Value):
    """Whose roll it is."""

    id: str = ""
    name: str = ""
    player: bool = False


@cache
def sum_chances(count: int, sides: int) -> dict[int, float]:
    """The chance of each total of plain dice."""
    if not count:
        return {0: 1.0}
    sums: dict[int, float] = defaultdict(float)
    for rest, p in sum_chances(count - 1, sides).items():
        for face in range(1, sides + 1):
            sums[rest + face] += p / sides
    return dict(sums)


class Goal(Value):
    """The total that plain dice must reach if `high`, and otherwise must not pass."""

    number: int
    high: bool = False

    def is_met(self, rolled: int) -> bool:
        return rolled >= self.number if self.high else rolled <= self.number

    def chance(self, count: int, sides: int) -> float:
        passing = sum(p for rolled, p in sum_chances(count, sides).items() if self.is_met(rolled))
        return round(passing, 12)  # so that a certainty is exactly 1


class Offer(Value):
    """One answer to a choice. Only the `notable` ones are listed; the rest can be typed as their `numbers`."""

    numbers: tuple[int, ...]
    title: str
    risks: str
    notable: bool = False


class Ask(Value):
    """A request for dice. `terms` explain its `goal`; with no goal, they add up to a d20 task's target."""

    purpose: str
    subject: Subject
    label: str
    count: int = 1
    sides: int = 10
    bonus: int = 0
    explodes_from: int = 0
    terms: Terms = ()
    by_face: bool = False  # a total would not do
    guesses: tuple[tuple[str, float], ...] = ()  # not dice at all: measures for the referee to confirm
    unit: str = ""
    goal: Goal | None = None
    offers: tuple[Offer, ...] = ()  # not dice either: a choice, with the default first
    hint: str = ""  # how to type the answer, where that is not plain

    def explosions(self, faces: tuple[int, ...]) -> int:
        if not self.explodes_from:
            return 0
        return sum(1 for face in faces if face >= self.explodes_from)


class Roll(Value, array_like=True):
    """Dice as they fell, without any bonus. No faces means that only the total was called out."""

    total: int
    faces: tuple[int, ...] = ()

    @classmethod
    def of(cls, *faces: int) -> "Roll":
        return cls(sum(faces), faces)


class Dice(Protocol):
    def roll(self, ask: Ask) -> Roll: ...

    def boost(self, ask: Ask) -> Terms:
        """What the subject chooses to add to a task before its die is rolled."""


class Pool(Value, array_like=True):
    """So many d10 plus a bonus."""

    count: Annotated[int, Meta(ge=0, le=4 * DICE_LIMIT)]  # contact and a confined space each double a blast
    bonus: int = 0

    def __str__(self) -> str:
        if not self.bonus:
            return f"{self.count}d10"
        bonus = f"{self.bonus:+}".replace("-", "−")
        return f"{self.count}d10{bonus}"


def roll_pool(dice: Dice, purpose: str, subject: Subject, label: str, pool: Pool) -> int:
    """Plain d10s: only damage dice explode."""
    if not pool.count:
        return pool.bonus
    return dice.roll(Ask(purpose, subject, label, pool.count, bonus=pool.bonus)).total + pool.bonus


def roll_exploding(dice: Dice, ask: Ask) -> Roll:
    """Every high die earns one more, which may earn another. A called-out total already includes them."""
    faces: tuple[int, ...] = ()
    called = 0
    while ask.count > 0:
        roll = dice.roll(ask)
        if not roll.faces:
            called = roll.total
            break
        faces += roll.faces
        owed = ask.count + ask.explosions(roll.faces) - len(roll.faces)
        shown = ", ".join(str(face) for face in faces[-8:] if face >= ask.explodes_from)
        ask = replace(ask, count=owed, bonus=ask.bonus + roll.total, label=f"Exploding dice ({shown})")
    return Roll(sum(faces) + called, faces)
