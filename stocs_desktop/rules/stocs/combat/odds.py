"""Exact chances for one attack: the stages of play, folded over every way that the dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from operator import mul

from stocs_desktop.rules.common.body import PART, Location
from stocs_desktop.rules.common.dice import Pool
from stocs_desktop.rules.common.terms import Terms, total
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.combat.attack import Fighter, Ground, Plan, VehicleTarget
from stocs_desktop.rules.stocs.combat.impact import (
    Threat,
    attack_threat,
    counted_layers,
    damage_bonuses,
    damage_factor,
    guard_chances,
    guards,
)
from stocs_desktop.rules.stocs.gear import Harm
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.tasks import D20, Check, chance
from stocs_desktop.rules.stocs.vehicles.hit import resolve_vehicle_hit
from stocs_desktop.rules.stocs.wounds.damage import Blow, Layer, scaled, severity_behind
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


def _add(first: list[float], second: list[float]) -> list[float]:
    """The chance of each sum of two independent totals. A total is its place in the list."""
    highest = len(second) - 1
    sums = []
    for points in range(len(first) + highest):
        rising = first[max(0, points - highest) :]
        falling = second[min(points, highest) :: -1]
        sums.append(sum(map(mul, rising, falling)))
    while sums[-1] <= NEGLIGIBLE:
        sums.pop()
    return sums


def _die_chances(explodes_from: int) -> list[float]:
    """A total is a face that stops, or a face that explodes and then the rest of it."""
    exploding = D10[explodes_from - 1 :]
    chances = [0.0]
    unlisted = 1.0
    while unlisted > NEGLIGIBLE:
        points = len(chances)
        ways = sum(chances[points - face] for face in exploding if face < points)
        if points in D10 and points not in exploding:
            ways += 1
        chances.append(ways / len(D10))
        unlisted -= chances[-1]
    return chances


def _sum_chances(die: list[float], count: int) -> list[float]:
    if count == 0:
        return [1.0]
    if count == 1:
        return die
    half = _sum_chances(die, count // 2)
    pairs = _add(half, half)
    return _add(pairs, die) if count % 2 else pairs


@lru_cache(maxsize=128)
def pool_chances(count: int, explodes_from: int) -> dict[int, float]:
    """The chance of each total of `count` exploding d10."""
    chances = _sum_chances(_die_chances(explodes_from), count)
    return {points: p for points, p in enumerate(chances) if p > NEGLIGIBLE}


def blow_chances(
    rulebook: Rulebook, terms: Terms, pool: Pool, bonuses: Callable[[Check], Terms], factor: float = 1
) -> Blows:
    """Every damage total that a hit can deal. The chances add up to that of hitting."""
    hitting_faces: Counter[tuple[int, bool]] = Counter()  # by damage bonus, and whether it is a critical
    for roll in D20:
        check = Check(terms, roll)
        if check.success:
            hitting_faces[pool.bonus + total(bonuses(check)), check.critical] += 1
    blows: Blows = defaultdict(float)
    for (bonus, critical), faces in hitting_faces.items():
        for rolled, p in pool_chances(pool.count, rulebook.explodes_from).items():
            blows[scaled(rolled + bonus, factor), critical] += p * faces / len(D20)
    return blows


def landing_chances(rulebook: Rulebook, threat: Threat, sheet: Sheet, called: Location | None) -> list[Landing]:
    if called:
        locations = [(called, 1.0)]
    else:
        locations = [(row.location, (row.high - row.low + 1) / len(D10)) for row in rulebook.hit_locations]
    landings = []
    for location, p in locations:
        for layers, q in guard_chances(guards(rulebook, threat, sheet, location)):
            landings.append((location, layers, p * q))
    return landings


def raw_aam_chances(rulebook: Rulebook, victim: Victim, blows: Blows, landings: Iterable[Landing]) -> dict[int, float]:
    """Places with the same factor and the same layers are worked out together."""
    places: dict[tuple[float, tuple[Layer, ...]], float] = defaultdict(float)
    for location, layers, p in landings:
        places[rulebook.location_factors[PART[location]], layers] += p
    raws: dict[int, float] = defaultdict(float)
    for (factor, layers), p in places.items():
        severity = severity_behind(layers, factor, victim.disability_level)
        for (damage, critical), q in blows.items():
            raws[severity(damage, critical)] += p * q
    return raws


def _mortal_chance(rulebook: Rulebook, victim: Victim, aam: int) -> float:
    """Of dying at once, or of a wound with a clock."""
    safe = 1.0
    if aam >= rulebook.deadly_aam:
        safe = chance(total(death_terms(victim, aam)))
    if aam >= rulebook.serious_aam:
        safe_faces = [face for face in D10 if wound_class_for(rulebook, aam, face) is None]
        safe *= len(safe_faces) / len(D10)
    return 1 - safe


def wound_odds(rulebook: Rulebook, victim: Victim, blows: Blows, harm: Harm, landings: Iterable[Landing]) -> Odds:
    wound = 0.0
    knock_out = 0.0
    mortal = 0.0
    for raw, p in raw_aam_chances(rulebook, victim, blows, landings).items():
        aam = lasting_aam(raw, harm)
        if aam > 0:
            wound += p
        if raw >= rulebook.serious_aam:
            stays_conscious = chance(total(consciousness_terms(rulebook, victim, raw)))
            knock_out += p * (1 - stays_conscious)
        mortal += p * _mortal_chance(rulebook, victim, aam)
    return Odds(sum(blows.values()), wound, knock_out, mortal)


def _vehicle_odds(rulebook: Rulebook, target: VehicleTarget, blows: Blows, layers: tuple[Layer, ...]) -> Odds:
    hits = []
    for (damage, critical), p in blows.items():
        blow = Blow(damage, layers, critical)
        hits.append((resolve_vehicle_hit(rulebook, blow, target.chassis.disability_level, target.vam), p))
    return Odds(
        hit=sum(blows.values()),
        wound=sum(p for hit, p in hits if hit.vam),
        knock_out=sum(p for hit, p in hits if hit.crash_check),
        mortal=sum(p for hit, p in hits if hit.wrecked),
    )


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
    if isinstance(target, Ground):
        return Odds(chance(total(plan.terms)), 0, 0, 0)
    threat = attack_threat(rulebook, plan, target)
    factor = damage_factor(rulebook, plan)
    blows = blow_chances(rulebook, plan.terms, weapon.damage, partial(damage_bonuses, rulebook, plan), factor)
    if isinstance(target, Fighter):
        landings = landing_chances(rulebook, threat, target.person.sheet, plan.shot.called)
        return wound_odds(rulebook, as_victim(rulebook, target.person), blows, weapon.harm, landings)
    layers = counted_layers(guards(rulebook, threat, target.chassis, plan.shot.called))
    return _vehicle_odds(rulebook, target, blows, layers)
