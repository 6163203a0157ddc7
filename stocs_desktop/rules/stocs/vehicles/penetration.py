"""What a hit does inside a vehicle."""

from msgspec.structs import replace

from stocs_desktop.rules.common.dice import Ask, Dice, Subject, roll_pool
from stocs_desktop.rules.common.time import MINUTE
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.vehicles.chassis import Chassis, Effect
from stocs_desktop.rules.stocs.vehicles.state import Wear, top_speed

NAMES_SHOWN = 4  # in the question of which passenger is hit


class Penetration(Value):
    """One roll inside a vehicle. `name` is of whoever was hit or whatever was lost.

    `amount` is the speed that is left, the agility lost, the seconds of fuel, or the fire's VAM.
    """

    face: int
    effect: Effect
    name: str = ""
    amount: int = 0


class Interior(Value):
    """A vehicle, with those in it who are alive."""

    name: str
    chassis: Chassis
    wear: Wear
    driver: Subject | None
    passengers: tuple[Subject, ...]


class Penetrated(Value):
    """`victim` is hit by the damage that got through."""

    penetration: Penetration
    wear: Wear
    victim: Subject | None = None


def _pick_passenger(dice: Dice, roller: Subject, passengers: tuple[Subject, ...]) -> Subject | None:
    if not passengers:
        return None
    if len(passengers) == 1:
        return passengers[0]
    names = ", ".join(f"{face} {person.name}" for face, person in enumerate(passengers[:NAMES_SHOWN], 1))
    face = dice.roll(Ask("passenger", roller, f"Who is hit: {names}", sides=len(passengers))).total
    return passengers[face - 1]


def _hit_occupant(face: int, effect: Effect, wear: Wear, victim: Subject | None) -> Penetrated:
    """An empty seat takes the hit harmlessly."""
    name = victim.name if victim else ""
    return Penetrated(Penetration(face, effect, name), wear, victim)


def _lose_cargo(face: int, chassis: Chassis, wear: Wear) -> Penetrated:
    """The weapons go first."""
    for weapon in chassis.weapons:
        if weapon.id not in wear.lost_weapons:
            disarmed = replace(wear, lost_weapons=(*wear.lost_weapons, weapon.id))
            return Penetrated(Penetration(face, "cargo", weapon.name), disarmed)
    return Penetrated(Penetration(face, "cargo"), replace(wear, cargo_lost=True))


def roll_penetration(dice: Dice, rulebook: Rulebook, roller: Subject, interior: Interior, now: int) -> Penetrated:
    """A d10 says what is hit. A second leak keeps the earlier time, and a second fire adds nothing to the first."""
    wear = interior.wear
    face = dice.roll(Ask("penetration", roller, f"Penetration of {interior.name}")).total
    effect = next(row.effect for row in rulebook.penetrations if row.low <= face <= row.high)
    match effect:
        case "driver":
            return _hit_occupant(face, effect, wear, interior.driver)
        case "passenger":
            return _hit_occupant(face, effect, wear, _pick_passenger(dice, roller, interior.passengers))
        case "cargo":
            return _lose_cargo(face, interior.chassis, wear)
        case "engine":
            wear = replace(wear, engine_hits=wear.engine_hits + 1)
            amount = top_speed(rulebook, interior.chassis, wear)
        case "steering":
            wear = replace(wear, steering_hits=wear.steering_hits + 1)
            amount = rulebook.steering_damage
        case "fuel":
            amount = max(1, roll_pool(dice, "leak", roller, "Minutes of fuel left", rulebook.fuel_leak)) * MINUTE
            runs_dry = now + amount
            wear = replace(wear, leak=min(runs_dry, wear.leak or runs_dry))
        case "fire":
            wear = replace(wear, fire=wear.fire or now + rulebook.round_seconds)
            amount = rulebook.fire_vam
    return Penetrated(Penetration(face, effect, amount=amount), wear)
