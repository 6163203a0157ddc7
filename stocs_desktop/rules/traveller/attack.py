"""A 2D6 attack, in the small stages that play runs on one throw and the odds fold over all."""

from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

from stocs_desktop.rules.common.ammunition import rounds_left
from stocs_desktop.rules.common.body import Part
from stocs_desktop.rules.common.dice import Ask, Dice, Roll, Subject, sum_chances
from stocs_desktop.rules.common.terms import Term, Terms, nonzero, total
from stocs_desktop.rules.common.values import Count, Value
from stocs_desktop.rules.traveller.profile import PHYSICALS, Physical, Profile, Weapon
from stocs_desktop.rules.traveller.rulebook import Band, TravellerRulebook
from stocs_desktop.rules.traveller.splits import Risks, Victim
from stocs_desktop.rules.traveller.tactics import Stance
from stocs_desktop.rules.traveller.throws import SIDES, Thrown, skill_terms
from stocs_desktop.rules.traveller.vitals import Body, Place
from stocs_desktop.rules.traveller.wounds import along


class Party(Value):
    body: Body
    stance: Stance = Stance()


class Aim(Value):
    """What the referee chooses for one attack."""

    range_m: Count = 10
    called: Place | None = None
    extra: Terms = ()


class Plan(Value):
    """An attack worked out to the point of rolling."""

    attacker: Party
    target: Party
    weapon: Weapon
    aim: Aim
    terms: Terms
    band: Band | None
    objections: tuple[str, ...]


class Chances(NamedTuple):
    hit: float
    critical: float
    wound: float
    knock_out: float
    bleeding: float
    death: float


def plan_attack(
    rulebook: TravellerRulebook, attacker: Party, target: Party, weapon: Weapon, aim: Aim, *, surprised: bool = False
) -> Plan:
    """Range and cover count against shots alone. A called shot multiplies the DM for each one's movement."""
    bands = rulebook.range_bands
    reaching = (band for band in bands if aim.range_m <= band.times_range * weapon.range_m)
    band = next(reaching, bands[-1]) if weapon.range_m else None
    movement = rulebook.movement * (rulebook.called_movement if aim.called else 1)
    terms = (
        *skill_terms(rulebook, attacker.body, weapon.skill, weapon.characteristic),
        *([Term(f"{band.name} range", band.modifier)] if band else []),
        *nonzero("Target in cover", rulebook.target_in_cover * (target.stance.cover and band is not None)),
        *nonzero("Attacker moving", movement * attacker.stance.moving),
        *nonzero("Target moving", movement * target.stance.moving),
        *nonzero("Called shot", rulebook.called_shot * bool(aim.called)),
        *aim.extra,
    )
    reach = int(bands[-1].times_range * weapon.range_m)
    reasons = {
        f"{attacker.body.subject.name} is {attacker.body.vitals.incapacity}.": attacker.body.vitals.down,
        f"{attacker.body.subject.name} is surprised.": surprised,
        f"{target.body.subject.name} is dead.": target.body.vitals.dead,
        f"{weapon.name} is empty.": weapon.magazine and not rounds_left(attacker.body.vitals.magazines, weapon),
        f"{aim.range_m} m is out of range: {weapon.name} reaches {reach} m.": band and aim.range_m > reach,
    }
    return Plan(attacker, target, weapon, aim, terms, band, tuple(why for why, holds in reasons.items() if holds))


def critical_cause(rulebook: TravellerRulebook, thrown: Thrown, called: Place | None) -> str:
    """Why a hit is a critical, if it is."""
    causes = {
        "called shot": called,
        f"natural {thrown.roll.total}": thrown.roll.total >= rulebook.critical_throw,
        f"Effect {thrown.effect}": thrown.effect >= rulebook.critical_effect,
    }
    return next((cause for cause, holds in causes.items() if holds), "")


def armour_terms(profile: Profile) -> Terms:
    return tuple(Term(piece.name, -piece.protection) for piece in profile.armour)


def damage_terms(plan: Plan, thrown: Thrown) -> Terms:
    """What is added to the damage dice."""
    bonus = nonzero("Weapon’s bonus", plan.weapon.bonus)
    return (*bonus, *nonzero("Effect", thrown.effect), *armour_terms(plan.target.body.profile))


def net_damage(rulebook: TravellerRulebook, points: int, effect: int = 0) -> int:
    """Never below 0, and at least 1 from an exceptional hit."""
    return max(points, int(effect >= rulebook.critical_effect))


def read_place(rulebook: TravellerRulebook, first: int, second: int) -> Place:
    part = next(row.part for row in rulebook.hit_locations if row.low <= first <= row.high)
    return Place(part, "left" if second <= SIDES // 2 else "right")


def called_order(rulebook: TravellerRulebook, part: Part) -> tuple[Physical, ...]:
    """The called path, and then the third."""
    paths = ((row.first, row.second) for row in rulebook.called_paths if row.part == part)
    return tuple(dict.fromkeys((*next(paths, ()), *PHYSICALS)))


def random_order(dice: Dice, roller: Subject, body: Body, damage: int) -> list[Physical]:
    """A d6 picks among those still standing, but only while there is damage left and a choice to make."""
    standing = [name for name in PHYSICALS if body.score(name)]
    order = []
    while damage > 0 and len(standing) > 1:
        each = SIDES // len(standing)
        table = ", ".join(f"{n * each + 1}–{(n + 1) * each} {name}" for n, name in enumerate(standing))
        face = dice.roll(Ask("order", roller, f"The critical strikes: {table}", sides=SIDES)).total
        order.append(name := standing.pop((face - 1) // each))
        damage -= body.score(name)
    return order + standing


def attack_chances(rulebook: TravellerRulebook, plan: Plan) -> Chances:
    """Exact, for a victim who takes the safest split."""
    called = plan.aim.called
    body = plan.target.body
    victim = Victim(rulebook, body)
    throws = sum_chances(2, SIDES).items()
    hits = [(t, p) for rolled, p in throws if (t := Thrown(plan.terms, Roll(rolled), rulebook.task_target)).success]
    blows: dict[tuple[int, bool], float] = defaultdict(float)
    for thrown, p in hits:
        bonus = total(damage_terms(plan, thrown))
        critical = bool(critical_cause(rulebook, thrown, called))
        for rolled, q in sum_chances(plan.weapon.dice, SIDES).items():
            blows[net_damage(rulebook, rolled + bonus, thrown.effect), critical] += p * q
    orders = [called_order(rulebook, called.part)] if called else list(permutations(PHYSICALS))
    risks: list[tuple[Risks, float]] = []
    for (damage, critical), p in blows.items():
        ways = [along(body, damage, order) for order in orders] if critical else victim.notable_splits(damage)[:1]
        risks += [(victim.risks(aimed), p / len(ways)) for aimed in ways if damage]
    return Chances(
        sum(blows.values()),
        sum(p for (_, critical), p in blows.items() if critical),
        sum(p for risk, p in risks if risk.wounds),
        sum(p * risk.knock_out for risk, p in risks),
        sum(p * risk.bleeding for risk, p in risks),
        sum(p * risk.death for risk, p in risks),
    )
