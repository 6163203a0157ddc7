"""What an attack needs to hit, and whether the rules allow it."""

from stocs_desktop.rules.body import Location
from stocs_desktop.rules.characters.attributes import damage_bonus
from stocs_desktop.rules.characters.person import Person, task_terms
from stocs_desktop.rules.characters.sheet import Sheet
from stocs_desktop.rules.characters.skills import MELEE, UNARMED, skill_value
from stocs_desktop.rules.dice import Subject
from stocs_desktop.rules.gear import Weapon
from stocs_desktop.rules.rulebook import RangeBand, Rulebook
from stocs_desktop.rules.tasks import Check, opposed
from stocs_desktop.rules.terms import Term, Terms, nonzero
from stocs_desktop.rules.values import Count, Value
from stocs_desktop.rules.vehicles.hit import Chassis
from stocs_desktop.rules.wounds.condition import Condition
from stocs_desktop.rules.wounds.damage import Layer


class Stance(Value):
    """What someone keeps doing from round to round."""

    aiming: bool = False
    prone: bool = False
    cover: bool = False
    moving: bool = False


class Fighter(Value):
    person: Person
    weapon: Weapon
    stance: Stance = Stance()
    surprised: bool = False

    @property
    def subject(self) -> Subject:
        return self.person.subject


class VehicleTarget(Value):
    subject: Subject
    chassis: Chassis
    vam: int
    stance: Stance = Stance()


class Shot(Value):
    """What the referee chooses for one attack. On a vehicle, any called location means a weak spot."""

    range_m: Count = 10
    called: Location | None = None
    extra: Terms = ()


class Plan(Value):
    """An attack worked out to the point of rolling. The panel shows it, odds fold it and play rolls it."""

    attacker: Fighter
    target: Fighter | VehicleTarget
    shot: Shot
    terms: Terms
    band: str
    objections: tuple[str, ...]


def range_band(rulebook: Rulebook, weapon: Weapon, range_m: int) -> RangeBand | None:
    """A distance on the line is inside. None is out of range."""
    bands = rulebook.range_bands
    return next((band for band in bands if range_m <= band.metres + band.times_range * weapon.range_m), None)


def rounds_left(condition: Condition, weapon: Weapon) -> int:
    return max(0, weapon.magazine - condition.rounds_fired.get(weapon.name, 0))


def worn_layers(sheet: Sheet, location: Location, armx: float) -> tuple[Layer, ...]:
    return tuple(Layer(piece.name, piece.av, armx) for piece in sheet.armour if location in piece.covers)


def aimed_margin(check: Check, *, aimed: bool) -> Terms:
    return nonzero("Aimed margin", check.margin * aimed)


def damage_bonuses(rulebook: Rulebook, attacker: Fighter, check: Check) -> Terms:
    """An aimed shot adds its margin; a blow adds the damage bonus."""
    if attacker.weapon.ranged:
        return aimed_margin(check, aimed=attacker.stance.aiming)
    return nonzero("Damage bonus", damage_bonus(rulebook, attacker.person.sheet))


def _defence(rulebook: Rulebook, target: Fighter | VehicleTarget) -> Terms:
    """The defender's melee skill; with bare hands, Unarmed if that is better. One who cannot act counts as 0."""
    if not isinstance(target, Fighter) or target.person.condition.down or target.surprised:
        return (Term("Target cannot defend", 0),)
    skills = (MELEE, UNARMED) if target.weapon.kind == "unarmed" else (MELEE,)
    skill = max(skills, key=lambda name: skill_value(rulebook, target.person.sheet, name))
    shield = target.person.sheet.shield
    terms = (*task_terms(rulebook, target.person, skill), *nonzero("Shield", shield.defence if shield else 0))
    return tuple(Term(f"Defender’s {term.name}", term.value) for term in terms)


def _objections(attacker: Fighter, target: Fighter | VehicleTarget) -> list[str]:
    name, condition, weapon = attacker.subject.name, attacker.person.condition, attacker.weapon
    reasons = {
        f"{name} is dead.": condition.dead,
        f"{name} is unconscious.": condition.wakes is not None,
        f"{name} is panicked.": condition.panicked,
        f"{name} is surprised.": attacker.surprised,
        f"{weapon.name} needs both arms.": weapon.two_handed and condition.arms_lost > 0,
        f"{weapon.name} is empty.": weapon.magazine > 0 and not rounds_left(condition, weapon),
        f"{target.subject.name} is dead.": isinstance(target, Fighter) and target.person.condition.dead,
    }
    return [reason for reason, holds in reasons.items() if holds]


def plan_attack(
    rulebook: Rulebook, attacker: Fighter, target: Fighter | VehicleTarget, shot: Shot, *, dark: bool
) -> Plan:
    weapon, objections = attacker.weapon, _objections(attacker, target)
    own = task_terms(rulebook, attacker.person, weapon.skill)
    sheet = attacker.person.sheet
    if sheet.animal and not sheet.animal.predator:
        own += nonzero("Not a predator", own[0].value // 2 - own[0].value)
    band_name = ""
    if weapon.ranged:
        band = range_band(rulebook, weapon, shot.range_m)
        band_name = band.name if band else "Out of range"
        if not band:
            objections.append(f"{shot.range_m} m is out of range for {weapon.name}.")
            band = rulebook.range_bands[-1]  # for a referee who overrides
        own += (
            Term(f"{band.name} range", band.modifier),
            *nonzero("Target size", target.chassis.size if isinstance(target, VehicleTarget) else 0),
            *nonzero("Moving target", rulebook.moving_target * target.stance.moving),
            *nonzero("Prone target", rulebook.prone_target * target.stance.prone),
            *nonzero("Target in cover", rulebook.target_in_cover * target.stance.cover),
        )
    own += (
        *nonzero("Called shot", rulebook.called_shot if shot.called else 0),
        *nonzero("Darkness", rulebook.darkness * dark),
        *shot.extra,
    )
    terms = own if weapon.ranged else opposed(rulebook.opposed_base, own, _defence(rulebook, target))
    return Plan(attacker, target, shot, terms, band_name, tuple(objections))
