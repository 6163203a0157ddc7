"""From damage dice to points that count against a DL. Play and odds share these stages."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from stocs_desktop.rules.common.body import Location
from stocs_desktop.rules.common.dice import Ask, Dice, Pool, Roll, Subject, roll_exploding
from stocs_desktop.rules.common.terms import Terms, total
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.gear import Harm
from stocs_desktop.rules.stocs.rulebook import Rulebook

FACES_KEPT = 16  # nobody checks more than this by eye, and a shell's blast has hundreds


class Damage(Value, array_like=True):
    pool: Pool
    roll: Roll
    bonuses: Terms = ()
    factor: float = 1.0

    @property
    def total(self) -> int:
        return scaled(self.roll.total + self.pool.bonus + total(self.bonuses), self.factor)


class Layer(Value, array_like=True):
    """Something in the way of a blow, and the multiplier that the weapon has against it."""

    name: str
    av: float
    armx: float


class Blow(Value):
    """Damage on its way in: the rolled total with bonuses, before a critical doubles it."""

    damage: int
    layers: tuple[Layer, ...] = ()
    critical: bool = False
    harm: Harm = "weapon"


def roll_damage(
    dice: Dice, rulebook: Rulebook, subject: Subject, pool: Pool, bonuses: Terms = (), label: str = "Damage"
) -> Damage:
    bonus = pool.bonus + total(bonuses)
    ask = Ask("damage", subject, label, pool.count, bonus=bonus, explodes_from=rulebook.explodes_from)
    roll = roll_exploding(dice, ask)
    if len(roll.faces) > FACES_KEPT:
        roll = Roll(roll.total)
    return Damage(pool, roll, bonuses)


def roll_location(dice: Dice, rulebook: Rulebook, subject: Subject) -> Location:
    return location_for(rulebook, dice.roll(Ask("location", subject, "Hit location")).total)


def location_for(rulebook: Rulebook, face: int) -> Location:
    return next(row.location for row in rulebook.hit_locations if row.low <= face <= row.high)


@lru_cache(maxsize=256)
def _exact(number: float) -> Fraction:
    return Fraction(str(number))  # 0.1 as typed, not as the nearest binary fraction


@lru_cache(maxsize=256)
def _stopped(layers: tuple[Layer, ...]) -> tuple[int, int]:
    stopped = Fraction()
    for layer in layers:
        stopped += _exact(layer.av) * _exact(layer.armx)
    return stopped.as_integer_ratio()


def scaled(points: int, factor: float) -> int:
    """Rounded down, and never below 0."""
    if factor != 1:
        points = int(points * _exact(factor))
    return max(0, points)


def _through(damage: int, critical: bool, stopped: int, scale: int) -> int:
    if critical:
        damage *= 2
    return max(0, damage * scale - stopped)


def past_armour(blow: Blow) -> tuple[int, int]:
    """Double a critical, then take off AV x ArmX, stopping at 0. An exact ratio; Fractions are too slow for odds."""
    stopped, scale = _stopped(blow.layers)
    return _through(blow.damage, blow.critical, stopped, scale), scale


def severity_behind(layers: tuple[Layer, ...], factor: float, disability_level: int) -> Callable[[int, bool], int]:
    """`severity` by the damage and whether it is a critical, since odds ask for hundreds of blows to one place."""
    stopped, scale = _stopped(layers)
    times, over = _exact(factor).as_integer_ratio()
    divisor = scale * over * disability_level
    return lambda damage, critical: _through(damage, critical, stopped, scale) * times // divisor


def severity(blow: Blow, factor: float, disability_level: int) -> int:
    """The raw AAM, or a vehicle's VAM: what got through, times the location's factor, over the DL, rounded down."""
    return severity_behind(blow.layers, factor, disability_level)(blow.damage, blow.critical)
