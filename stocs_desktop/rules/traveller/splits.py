"""The ways in which a victim can share out an ordinary hit, and what each would risk."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from stocs_desktop.rules.common.dice import Ask, Roll
from stocs_desktop.rules.common.terms import Terms
from stocs_desktop.rules.traveller.profile import PHYSICALS, Physical
from stocs_desktop.rules.traveller.rulebook import TravellerRulebook
from stocs_desktop.rules.traveller.vitals import Body, Place, State, Vitals
from stocs_desktop.rules.traveller.wounds import Aimed, new_injuries, take_hit

ANYWHERE = Place("torso")
_FIRST_TO_SUFFER: tuple[Physical, ...] = ("STR", "END", "DEX")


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
        passes = self.rolls >= len(self.path) or self.path[self.rolls]
        passing = ask.goal.chance(ask.count, ask.sides)
        self.rolls += 1
        if passes:
            self.chance *= passing
            return Roll(ask.goal.number)
        self.chance *= 1 - passing
        return Roll(ask.goal.number + 1)  # an END roll fails high

    def boost(self, ask: Ask) -> Terms:
        return ()


def _courses(rulebook: TravellerRulebook, body: Body, aimed: Aimed) -> Iterator[tuple[Vitals, float]]:
    """The real rule, played down every branch of its few rolls."""
    paths: list[tuple[bool, ...]] = [()]
    while paths:
        path = paths.pop()
        dice = _Branch(path)
        yield take_hit(dice, rulebook, body, aimed, ANYWHERE).vitals, dice.chance
        # Each roll that was passed for want of a path could also have failed.
        while len(path) < dice.rolls:
            paths.append((*path, False))
            path = (*path, True)


class Victim:
    """One victim as they stand. A hit's risks depend only on the wounds it makes, so they are worked out once."""

    def __init__(self, rulebook: TravellerRulebook, body: Body) -> None:
        self._rulebook = rulebook
        self.body = body
        self.left = {name: body.score(name) for name in PHYSICALS}
        self._risks: dict[tuple[tuple[Physical, bool], ...], Risks] = {}

    def risks(self, aimed: Aimed) -> Risks:
        injuries = new_injuries(self.body, aimed)
        if injuries not in self._risks:
            self._risks[injuries] = self._work_out_risks(aimed, wounds=len(injuries))
        return self._risks[injuries]

    def _work_out_risks(self, aimed: Aimed, *, wounds: int) -> Risks:
        before = self.body.vitals
        courses = list(_courses(self._rulebook, self.body, aimed))

        def chance_of_entering(state: State) -> float:
            return sum(p for after, p in courses if state in after.states - before.states)

        any_outcome, _ = courses[0]  # no roll changes the blood that a hit costs
        return Risks(
            death=sum(p for after, p in courses if after.dead and not before.dead),
            knock_out=chance_of_entering("unconscious"),
            bleeding=chance_of_entering("bleeding"),
            shock=chance_of_entering("shock"),
            blood=any_outcome.blood_loss - before.blood_loss,
            wounds=wounds,
        )

    def _emptying(self, damage: int, emptied: tuple[Physical, ...]) -> Aimed | None:
        """The rest comes a point at a time from whichever has most left; among equals, DEX is spared longest."""
        aimed = dict.fromkeys(PHYSICALS, 0)
        for name in emptied:
            aimed[name] = self.left[name]
        others = [name for name in _FIRST_TO_SUFFER if self.left[name] and name not in emptied]
        rest = damage - sum(aimed.values())
        if not 0 <= rest <= sum(self.left[name] - 1 for name in others):
            return None
        for _ in range(rest):
            fullest = max(others, key=lambda name: self.left[name] - aimed[name])
            aimed[fullest] += 1
        return aimed

    def notable_splits(self, damage: int) -> list[Aimed]:
        """One for each set of characteristics that could be brought to 0, safest first."""
        if damage >= sum(self.left.values()):
            return [dict(self.left)]
        standing = [name for name in PHYSICALS if self.left[name]]
        splits = []
        for size in range(len(standing)):
            for emptied in combinations(standing, size):
                if aimed := self._emptying(damage, emptied):
                    splits.append(aimed)
        return sorted(splits, key=self.risks)

    def all_splits(self, damage: int) -> list[Aimed]:
        """No characteristic can soak up more than it has."""
        splits: list[Aimed] = []
        for strength in range(min(damage, self.left["STR"]) + 1):
            for dexterity in range(min(damage - strength, self.left["DEX"]) + 1):
                endurance = damage - strength - dexterity
                if endurance <= self.left["END"]:
                    splits.append({"STR": strength, "DEX": dexterity, "END": endurance})
        return splits
