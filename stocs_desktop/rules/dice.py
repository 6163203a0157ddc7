"""Rules ask for dice; they never own them."""

from typing import Annotated, Protocol

from msgspec import Meta
from msgspec.structs import replace

from stocs_desktop.rules.terms import Terms
from stocs_desktop.rules.values import Value

DICE_LIMIT = 1000


class Subject(Value):
    """Whose roll it is."""

    id: str = ""
    name: str = ""
    player: bool = False


class Ask(Value):
    """A request for dice. `terms` add up to the target when the roll is a d20 task."""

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

    def explosions(self, faces: tuple[int, ...]) -> int:
        return sum(face >= self.explodes_from for face in faces) if self.explodes_from else 0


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
        bonus = f"{self.bonus:+}".replace("-", "−") if self.bonus else ""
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
