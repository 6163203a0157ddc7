"""How hard a hit lands, and what stands in its way. Play and odds share these stages."""

from fractions import Fraction

from stocs_desktop.rules.body import Location
from stocs_desktop.rules.characters.attributes import damage_bonus
from stocs_desktop.rules.characters.sheet import Sheet
from stocs_desktop.rules.combat.ammunition import too_weak
from stocs_desktop.rules.combat.attack import Plan, Stance
from stocs_desktop.rules.dice import Ask, Dice, Subject
from stocs_desktop.rules.gear import Barrier, Weapon
from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.tasks import Check
from stocs_desktop.rules.terms import Terms, nonzero
from stocs_desktop.rules.values import Value
from stocs_desktop.rules.vehicles.chassis import Chassis
from stocs_desktop.rules.vehicles.hit import hull
from stocs_desktop.rules.wounds.damage import Layer


class Threat(Value):
    """How something meets armour. An ArmX of 0 ignores it."""

    armx: float = 1.0
    firearm: bool = False
    heat: bool = False
    missile: bool = False  # from the front, so that a shield may stop it
    barrier: Barrier | None = None


class Guard(Value, array_like=True):
    """A layer that is struck on `faces` or less of one die; with a single side, always."""

    layer: Layer
    faces: int = 1
    sides: int = 1


class GuardRoll(Value, array_like=True):
    guard: Guard
    roll: int


def aimed_margin(check: Check, *, aimed: bool) -> Terms:
    return nonzero("Aimed margin", check.margin * aimed)


def damage_bonuses(rulebook: Rulebook, plan: Plan, check: Check | None) -> Terms:
    """With no check, it is a burst's later hit, which gains nothing from aiming."""
    weapon, options = plan.attacker.weapon, plan.shot.options

    return (
        *(aimed_margin(check, aimed=plan.aimed and rulebook.aimed_damage) if check else ()),
        *nonzero("Damage bonus", damage_bonus(rulebook, plan.attacker.person.sheet) * weapon.uses_muscle),
        *nonzero("Charge", rulebook.charge[1] * ("charge" in options)),
        *nonzero("Set polearm", rulebook.set_polearm * ("set" in options)),
    )


def damage_factor(rulebook: Rulebook, plan: Plan) -> float:
    weapon = plan.attacker.weapon
    if too_weak(rulebook, plan.attacker.person.sheet, weapon):
        return float(Fraction(1, rulebook.weak_archer))
    return plan.band.heavy_damage if plan.band and weapon.kind == "heavy" else 1.0


def weapon_threat(rulebook: Rulebook, weapon: Weapon) -> Threat:
    armx = rulebook.apds_armx if weapon.shell == "APDS" else weapon.armx
    return Threat(armx, weapon.kind in ("firearm", "heavy"), weapon.shell == "HEAT")


def attack_threat(rulebook: Rulebook, plan: Plan, stance: Stance) -> Threat:
    """`stance` is that of whoever is hit, who in a burst may be the target's neighbour."""
    weapon = plan.attacker.weapon
    base, missile = weapon_threat(rulebook, weapon), weapon.ranged and "rear" not in plan.shot.options
    return Threat(
        base.armx, base.firearm, base.heat, missile, stance.barrier if stance.cover and weapon.ranged else None
    )


def guards(rulebook: Rulebook, threat: Threat, body: Sheet | Chassis, location: Location | None) -> tuple[Guard, ...]:
    """From the outside in. On a vehicle, any location is a weak spot.

    A shield is struck on a d20 under its defence, and a helmet on a per cent roll within its coverage.
    """
    if not threat.armx:
        return ()
    found = [Guard(Layer(threat.barrier.name, threat.barrier.av, threat.armx))] if threat.barrier else []
    if isinstance(body, Chassis):
        armx = rulebook.heat_special_armx if threat.heat and body.special else threat.armx
        return (*found, *map(Guard, hull(body.av, armx, called=location is not None)))
    if threat.missile and body.shield and body.shield.defence > 1:
        found.append(Guard(Layer(body.shield.name, body.shield.av, threat.armx), min(20, body.shield.defence - 1), 20))
    for piece in body.armour:
        if location in piece.covers:
            layer = Layer(
                piece.name,
                piece.av,
                rulebook.archaic_armx if threat.firearm and piece.material != "modern" else threat.armx,
            )
            partial = location == "head" and piece.head_coverage < 100
            found.append(Guard(layer, piece.head_coverage, 100) if partial else Guard(layer))
    return tuple(found)


def roll_guards(
    dice: Dice, subject: Subject, found: tuple[Guard, ...]
) -> tuple[tuple[Layer, ...], tuple[GuardRoll, ...]]:
    """The layers that are struck, and the rolls that settled the uncertain ones."""
    layers, rolls = [], []
    for guard in found:
        face = 1
        if guard.sides > 1:
            label = f"{guard.layer.name} is struck on {guard.faces} or less"
            face = dice.roll(Ask("guard", subject, label, sides=guard.sides)).total
            rolls.append(GuardRoll(guard, face))
        layers += [guard.layer] * (face <= guard.faces)
    return tuple(layers), tuple(rolls)


def guard_chances(found: tuple[Guard, ...]) -> list[tuple[tuple[Layer, ...], float]]:
    """Each set of layers that `roll_guards` can give, with its chance."""
    outcomes: list[tuple[tuple[Layer, ...], float]] = [((), 1.0)]
    for guard in found:
        struck = guard.faces / guard.sides
        missed = [(layers, p * (1 - struck)) for layers, p in outcomes if struck < 1]
        outcomes = [((*layers, guard.layer), p * struck) for layers, p in outcomes] + missed
    return outcomes
