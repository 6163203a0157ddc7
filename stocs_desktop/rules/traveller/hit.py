"""Rolling a planned attack: whether it hits, where, how hard, and which characteristics a critical takes."""

from stocs_desktop.rules.common.dice import Ask, Dice, Roll, Subject
from stocs_desktop.rules.common.terms import Terms, total
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.traveller.attack import Plan, called_order, damage_terms, net_damage, random_order, read_place
from stocs_desktop.rules.traveller.rulebook import TravellerRulebook
from stocs_desktop.rules.traveller.throws import SIDES, Thrown, throw
from stocs_desktop.rules.traveller.vitals import Body, Place
from stocs_desktop.rules.traveller.wounds import Aimed, along


class Damage(Value):
    """`points` are what is left of the roll after its terms, which include armour."""

    roll: Roll
    terms: Terms
    points: int
    place: Place


def roll_to_hit(dice: Dice, rulebook: TravellerRulebook, plan: Plan) -> Thrown:
    """Where the attack's dice also give the location, each face is needed."""
    locates = rulebook.location_from_attack and not plan.aim.called
    label = f"To hit {plan.target.body.subject.name}"
    if locates:
        label += ": location die first"
    return throw(dice, rulebook, "attack", plan.attacker.body.subject, label, plan.terms, by_face=locates)


def roll_place(dice: Dice, rulebook: TravellerRulebook, roller: Subject, faces: tuple[int, ...] = ()) -> Place:
    """From the first two dice; any that are lacking are rolled."""
    if len(faces) < 2:
        label = "Side: 1–3 left, 4–6 right" if faces else "Location die, then side die"
        faces += dice.roll(Ask("location", roller, label, count=2 - len(faces), sides=SIDES, by_face=True)).faces
    return read_place(rulebook, faces[0], faces[1])


def _damage_label(count: int, *, locates: bool) -> str:
    if not locates:
        return "Damage"
    if count == 1:
        return "Damage, which also gives location"
    return "Damage: location die first, then side die"


def roll_damage(dice: Dice, rulebook: TravellerRulebook, plan: Plan, thrown: Thrown) -> Damage:
    """A called shot lands where it was aimed. Otherwise the place is read from the damage dice, or the attack's."""
    roller = plan.attacker.body.subject
    locates = not rulebook.location_from_attack and not plan.aim.called
    terms = damage_terms(plan, thrown)
    label = _damage_label(plan.weapon.dice, locates=locates)
    ask = Ask("damage", roller, label, count=plan.weapon.dice, sides=SIDES, bonus=total(terms), by_face=locates)
    roll = dice.roll(ask)
    faces = roll.faces if locates else thrown.roll.faces
    place = plan.aim.called or roll_place(dice, rulebook, roller, faces)
    return Damage(roll, terms, net_damage(rulebook, roll.total + total(terms), thrown.effect), place)


def aim_critical(
    dice: Dice, rulebook: TravellerRulebook, roller: Subject, victim: Body, points: int, called: Place | None
) -> Aimed:
    """The victim has no say. A called shot follows the path of its part of the body, and any other a random one."""
    if called:
        return along(victim, points, called_order(rulebook, called.part))
    return along(victim, points, random_order(dice, roller, victim, points))
