"""Losing control of a vehicle, and what a crash does to those in it."""

from typing import Literal

from stocs_desktop.rules.common.dice import Dice, Pool, Subject
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.characters.skills import skill_for
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.vehicles.chassis import Chassis, Terrain
from stocs_desktop.rules.stocs.vehicles.driving import crash_dice, split_evenly
from stocs_desktop.rules.stocs.vehicles.hit import is_wrecked
from stocs_desktop.rules.stocs.vehicles.state import Seat, Wear, has_belts, top_speed
from stocs_desktop.rules.stocs.wounds.damage import Damage, roll_damage

Control = Literal["kept", "crash check", "crash"]


class CrashInjury(Value):
    """One occupant's total, what halved its dice, and the share of it for each location."""

    damage: Damage
    safeguards: tuple[str, ...]
    shares: tuple[int, ...]


def _falls_from_the_sky(rulebook: Rulebook, chassis: Chassis, wear: Wear) -> bool:
    return chassis.skill == skill_for(rulebook, "aircraft") and is_wrecked(rulebook, wear.vam)


def control_of(rulebook: Rulebook, chassis: Chassis, wear: Wear, *, able_driver: bool, jolted: bool) -> Control:
    """For a vehicle that was moving. `jolted` is for anything else that calls for a crash check.

    A wreck makes a check, and a wrecked aircraft always crashes. With nobody able at the wheel, a check fails.
    """
    if not jolted and not is_wrecked(rulebook, wear.vam):
        return "kept"
    if not able_driver or _falls_from_the_sky(rulebook, chassis, wear):
        return "crash"
    return "crash check"


def skid_ends(rulebook: Rulebook, now: int) -> int:
    """A passed crash check is a skid until the end of the next round."""
    return now + 2 * rulebook.round_seconds


def crash_speed(rulebook: Rulebook, chassis: Chassis, wear: Wear, terrain: Terrain | None) -> int:
    """In km/h, until the referee says otherwise. `terrain` is that of a chase."""
    kmh = top_speed(rulebook, chassis, wear)
    if _falls_from_the_sky(rulebook, chassis, wear):
        return kmh // rulebook.air_crash_divisor
    return min(kmh, terrain.crash_kmh if terrain else rulebook.crash_kmh)


def _safeguards(chassis: Chassis, seat: Seat) -> tuple[str, ...]:
    found = []
    if seat.belted and has_belts(chassis):
        found.append("belt")
    if chassis.airbags:
        found.append("airbags")
    if chassis.crash_equipment:
        found.append("crash equipment")
    return tuple(found)


def roll_crash_injury(
    dice: Dice, rulebook: Rulebook, who: Subject, chassis: Chassis, seat: Seat, kmh: int
) -> CrashInjury:
    safeguards = _safeguards(chassis, seat)
    pool = Pool(crash_dice(rulebook, kmh, len(safeguards)))
    damage = roll_damage(dice, rulebook, who, pool, label=f"Crash damage to {who.name}")
    shares = split_evenly(damage.total, rulebook.crash_locations)
    return CrashInjury(damage, safeguards, tuple(share for share in shares if share))
