"""Single-shot odds, ours against the same four figures from icepool, on shots drawn afresh each run."""

import time
from random import Random
from statistics import median

import icepool
from icepool import Die, d10, d20

from stocs_desktop.rules.stocs.combat import odds
from stocs_desktop.rules.stocs.wounds import damage
from tests.support.adapters import planned_shot
from tests.support.dice import ScriptedDice

SHOTS = 20
MISS = -1


def peer_odds(shot):
    def passes(target, roll):
        return roll == 1 or (roll != 20 and roll <= target)

    def wound(roll, points, halves):
        if not passes(shot["target"], roll):
            return MISS
        points = (points + max(shot["target"] - roll, 0) * shot["aimed"]) * (2 if roll == 1 else 1)
        stopped = shot["torso_av"] * shot["armx"] if halves == 2 else 0
        return int(max(0, points - stopped) * halves // (2 * shot["dl"]))

    points = shot["dice"] @ d10.explode([9, 10], depth=9) + shot["bonus"]
    aam = icepool.map(wound, d20, points, Die({4: 1, 2: 5, 1: 4}))  # head, torso and limbs, in halves
    out = icepool.map(lambda a, roll: a >= 3 and not passes(shot["CON"] - shot["earlier_aam"] - a, roll), aam, d20)
    mortal = icepool.map(lambda a, roll: a >= 3 and roll <= a, aam, d10)
    chances = (aam.probability(">=", 0), aam.probability(">=", 1), out.probability(True), mortal.probability(True))
    return dict(zip(("hit", "wound", "knock_out", "mortal"), map(float, chances), strict=True))


def timed(times, work_out, *arguments):
    start = time.perf_counter()
    answer = work_out(*arguments)
    times.append((time.perf_counter() - start) * 1000)
    return answer


def time_odds():
    """Median milliseconds for ours, with its caches emptied, and for the peer. The two must agree."""
    random, ours, peer = Random(), [], []
    for _ in range(SHOTS):
        shot = {
            "target": random.randint(3, 22),
            "aimed": random.random() < 0.5,
            "dice": random.randint(1, 4),
            "bonus": random.randint(0, 22),
            "armx": random.choice([0.5, 1, 2, 4]),
            "torso_av": random.choice([0, 7, 10, 25]),
            "dl": random.randint(3, 7),
            "CON": random.randint(6, 17),
            "earlier_aam": random.randint(0, 4),
        }
        for cached in (odds.pool_chances, damage._exact, damage._stopped):
            cached.cache_clear()
        rulebook, plan = planned_shot(shot, ScriptedDice({}))
        our_answer = timed(ours, odds.attack_odds, rulebook, plan)
        peers_answer = timed(peer, peer_odds, shot)
        for key, chance in peers_answer.items():
            assert abs(getattr(our_answer, key) - chance) < 1e-4, (shot, our_answer, peers_answer)
    return median(ours), median(peer)
