"""Exact chances for one attack: the stages of play, folded over every way that the dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from stocs_desktop.rules.common.body import PART, Location
from stocs_desktop.rules.common.dice import Pool
from stocs_desktop.rules.common.terms import Terms, total
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.combat.attack import Fighter, Plan
from stocs_desktop.rules.stocs.combat.impact import (
    Threat,
    attack_threat,
    damage_bonuses,
    damage_factor,
    guard_chances,
    guards,
)
from stocs_desktop.rules.stocs.gear import Harm
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.tasks import D20, Check, chance
from stocs_desktop.rules.stocs.vehicles.hit import resolve_vehicle_hit
from stocs_desktop.rules.stocs.wounds.damage import Blow, Layer, scaled, severity
from stocs_desktop.rules.stocs.wounds.hit import (
    Victim,
    as_victim,
    consciousness_terms,
    death_terms,
    lasting_aam,
    wound_class_for,
)

D10 = range(1, 11)
EXACT_DICE = 40  # folding more would hold up the window
NEGLIGIBLE = 1e-9  # exploding dice have no highest total

Blows = dict[tuple[int, bool], float]  # (damage, critical) -> chance
Landing = tuple[Location, tuple[Layer, ...], float]  # a place, what protects it this time, and the chance of both


class Odds(Value):
    """For a vehicle, `wound` is any VAM, `knock_out` a crash check and `mortal` a wreck."""

    hit: float
    wound: float
    knock_out: float
    mortal: float


def _add(first: dict[int, float], second: dict[int, float]) -> dict[int, float]:
    sums: dict[int, float] = defaultdict(float)
    for a, p in first.items():
        for b, q in second.items():
            sums[a + b] += p * q
    return {value: p for value, p in sums.items() if p > NEGLIGIBLE}


@lru_cache(maxsize=128)
def pool_chances(count: int, explodes_from: int) -> dict[int, float]:
    """The chance of each total of `count` exploding d10."""
    if count == 0:
        return {0: 1.0}
    if count > 1:
        half = count // 2
        return _add(pool_chances(half, explodes_from), pool_chances(count - half, explodes_from))
    totals: Counter[int] = Counter()
    rolling = {0: 1.0}
    while rolling:
        totals.update(_add(rolling, {face: 0.1 for face in D10 if face < explodes_from}))
        rolling = _add(rolling, {face: 0.1 for face in D10 if face >= explodes_from})
    return dict(totals)


def blow_chances(
    rulebook: Rulebook, terms: Terms, pool: Pool, bonuses: Callable[[Check], Terms], factor: float = 1
) -> Blows:
    """Every damage total that a hit can deal. The chances add up to that of hitting."""
    checks = [Check(terms, roll) for roll in D20]
    starts = Counter((pool.bonus + total(bonuses(check)), check.critical) for check in checks if check.success)
    blows: Blows = defaultdict(float)
    for (bonus, critical), faces in starts.items():
        for rolled, p in pool_chances(pool.count, rulebook.explodes_from).items():
            blows[scaled(rolled + bonus, factor), critical] += p * faces / len(D20)
    return blows


def landing_chances(rulebook: Rulebook, threat: Threat, sheet: Sheet, called: Location | None) -> list[Landing]:
    rolled = [(row.location, (row.high - row.low + 1) / len(D10)) for row in rulebook.hit_locations]
    return [
        (location, layers, p * q)
        for location, p in ([(called, 1.0)] if called else rolled)
        for layers, q in guard_chances(guards(rulebook, threat, sheet, location))
    ]


def wound_odds(
    rulebook: Rulebook,
    victim: Victim,
    blows: Blows,
    harm: Harm,
    landings: Iterable[Landing],
) -> Odds:
    places: dict[tuple[float, tuple[Layer, ...]], float] = defaultdict(float)
    for location, layers, p in landings:
        places[rulebook.location_factors[PART[location]], layers] += p
    raws: dict[int, float] = defaultdict(float)
    for (factor, layers), p in places.items():
        for (damage, critical), q in blows.items():
            raws[severity(Blow(damage, layers, critical), factor, victim.disability_level)] += p * q
    wound = knock_out = mortal = 0.0
    for raw, p in raws.items():
        aam = lasting_aam(raw, harm)
        wound += p * (aam > 0)
        if raw >= rulebook.serious_aam:
            knock_out += p * (1 - chance(total(consciousness_terms(rulebook, victim, raw))))
        lives = chance(total(death_terms(victim, aam))) if aam >= rulebook.deadly_aam else 1.0
        if aam >= rulebook.serious_aam:
            lives *= sum(wound_class_for(rulebook, aam, face) is None for face in D10) / len(D10)
        mortal += p * (1 - lives)
    return Odds(sum(blows.values()), wound, knock_out, mortal)


def is_single_hit(plan: Plan) -> bool:
    weapon = plan.attacker.weapon
    return (
        weapon.warhead == "none"
        and plan.shot.mode != "autofire"
        and weapon.strikes
        and weapon.damage.count <= EXACT_DICE
    )


def attack_odds(rulebook: Rulebook, plan: Plan) -> Odds:
    """For a plan that `is_single_hit`."""
    weapon = plan.attacker.weapon
    target = plan.target
    threat = attack_threat(rulebook, plan, plan.target)
    factor = damage_factor(rulebook, plan)
    blows = blow_chances(
        rulebook, plan.terms, weapon.damage, lambda check: damage_bonuses(rulebook, plan, check), factor
    )
    if isinstance(target, Fighter):
        landings = landing_chances(rulebook, threat, target.person.sheet, plan.shot.called)
        return wound_odds(rulebook, as_victim(rulebook, target.person), blows, weapon.harm, landings)
    chassis = target.chassis
    [(layers, _)] = guard_chances(guards(rulebook, threat, chassis, plan.shot.called))
    hits = [
        (
            resolve_vehicle_hit(rulebook, Blow(damage, layers, critical), chassis.disability_level, target.vam),
            p,
        )
        for (damage, critical), p in blows.items()
    ]
    return Odds(
        sum(blows.values()),
        sum(p for hit, p in hits if hit.vam),
        sum(p for hit, p in hits if hit.crash_check),
        sum(p for hit, p in hits if hit.wrecked),
    )
