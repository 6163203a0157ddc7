"""The ways in which a victim can share out an ordinary hit, and what each would risk."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from stocs_desktop.rules.common.dice import Ask, Roll
from stocs_desktop.rules.common.terms import Terms
from stocs_desktop.rules.traveller.profile import PHYSICALS, Physical
from stocs_desktop.rules.traveller.rulebook import TravellerRulebook
from stocs_desktop.rules.traveller.vitals import STATES, Body, Place, Vitals
from stocs_desktop.rules.traveller.wounds import Aimed, new_injuries, take_hit

ANYWHERE = Place("torso")


class Risks(NamedTuple):
    """Chances, but for the blood lost. They sort safest first."""

    death: float = 0
    knock_out: float = 0
    bleeding: float = 0
    shock: float = 0
    blood: int = 0
    wounds: int = 0


class _Branch:
    """Dice that pass or fail each roll as `path` says, and pass any beyond it."""

    def __init__(self, path: tuple[bool, ...]) -> None:
        self.path = path
        self.rolls = 0
        self.chance = 1.0

    def roll(self, ask: Ask) -> Roll:
        assert ask.goal
        passes = self.path[self.rolls :][:1] != (False,)
        passing = ask.goal.chance(ask.count, ask.sides)
        self.rolls += 1
        self.chance *= passing if passes else 1 - passing
        return Roll(ask.goal.number + (not passes))

    def boost(self, ask: Ask) -> Terms:
        return ()


def _courses(rulebook: TravellerRulebook, body: Body, aimed: Aimed) -> Iterator[tuple[Vitals, float]]:
    """The real rule, played down every branch of its few rolls."""
    paths: list[tuple[bool, ...]] = [()]
    while paths:
        dice = _Branch(path := paths.pop())
        yield take_hit(dice, rulebook, body, aimed, ANYWHERE).vitals, dice.chance
        paths += [(*path, *[True] * passed, False) for passed in range(dice.rolls - len(path))]


class Victim:
    """One victim as they stand. A hit's risks depend only on the wounds it makes, so they are worked out once."""

    def __init__(self, rulebook: TravellerRulebook, body: Body) -> None:
        self._rulebook = rulebook
        self.body = body
        self.left = {name: body.score(name) for name in PHYSICALS}
        self._risks: dict[tuple[tuple[Physical, bool], ...], Risks] = {}

    def risks(self, aimed: Aimed) -> Risks:
        injuries = new_injuries(self.body, aimed)
        before = self.body.vitals
        if injuries not in self._risks:
            courses = list(_courses(self._rulebook, self.body, aimed))
            gained = [sum(p for end, p in courses if state in end.states - before.states) for state in STATES]
            self._risks[injuries] = Risks(
                sum(p for end, p in courses if end.dead and not before.dead),
                knock_out=gained[0],
                shock=gained[1],
                bleeding=gained[2],
                blood=courses[0][0].blood_loss - before.blood_loss,
                wounds=len(injuries),
            )
        return self._risks[injuries]

    def _emptying(self, damage: int, emptied: tuple[Physical, ...]) -> Aimed | None:
        """The rest comes a point at a time from whichever has most left; among equals, DEX is spared longest."""
        aimed = {name: self.left[name] * (name in emptied) for name in PHYSICALS}
        others = [name for name in ("STR", "END", "DEX") if name in aimed and self.left[name] and name not in emptied]
        rest = damage - sum(aimed.values())
        if not 0 <= rest <= sum(self.left[name] - 1 for name in others):
            return None
        for _ in range(rest):
            aimed[max(others, key=lambda name: self.left[name] - aimed[name])] += 1
        return aimed

    def notable_splits(self, damage: int) -> list[Aimed]:
        """One for each set of characteristics that could be brought to 0, safest first."""
        if damage >= sum(self.left.values()):
            return [dict(self.left)]
        standing = [name for name in PHYSICALS if self.left[name]]
        sets = (emptied for size in range(len(standing)) for emptied in combinations(standing, size))
        return sorted(filter(None, (self._emptying(damage, emptied) for emptied in sets)), key=self.risks)

    def all_splits(self, damage: int) -> list[Aimed]:
        """No characteristic can soak up more than it has."""
        strength, dexterity, endurance = self.left.values()
        return [
            {"STR": first, "DEX": second, "END": damage - first - second}
            for first in range(min(damage, strength) + 1)
            for second in range(min(damage - first, dexterity) + 1)
            if damage - first - second <= endurance
        ]
