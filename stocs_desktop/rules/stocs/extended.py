"""A task that gathers successes, one roll to a period."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stocs_desktop.rules.common.dice import Dice, Subject
from stocs_desktop.rules.common.terms import Term, Terms, nonzero, total
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.tasks import D20, Check, chance, roll_task

SUCCESS_LIMIT = 999


class Effort(Value):
    """All that goes into a period's roll. `research` and `internet` are the terms of those who support it."""

    team: Terms
    resources: Term
    is_research: bool = False
    research: Terms = ()
    internet: Terms = ()


class Worked(Value, array_like=True):
    check: Check
    research: Check | None = None
    internet: Check | None = None


def _online_resources(rulebook: Rulebook) -> Term:
    for row in rulebook.resources:
        if row.name == rulebook.internet_resources:
            return Term("Online resources", row.modifier)
    return Term("Online resources", 0)


def research_terms(rulebook: Rulebook, effort: Effort, *, online: bool) -> Terms:
    if online:
        return (*effort.research, _online_resources(rulebook))
    return effort.research


def period_terms(rulebook: Rulebook, effort: Effort, *, online: bool = False, researched: bool = False) -> Terms:
    """The Internet betters the resources of a Research roll: the task's own, or else its supporter's."""
    resources = effort.resources
    if online and effort.is_research:
        resources = max(resources, _online_resources(rulebook), key=lambda term: term.value)
    terms = (*effort.team, resources)
    if researched:
        terms += nonzero("Research", rulebook.research_bonus)
    return terms


def work_period(dice: Dice, rulebook: Rulebook, effort: Effort, rollers: tuple[Subject, Subject, Subject]) -> Worked:
    """`rollers` are the leader, the researcher and whoever is online."""
    leader, researcher, surfer = rollers
    internet = None
    if effort.internet:
        internet = roll_task(dice, "internet", surfer, "Search the Internet", effort.internet)
    online = internet is not None and internet.success
    research = None
    if effort.research:
        terms = research_terms(rulebook, effort, online=online)
        research = roll_task(dice, "research", researcher, "Research in support", terms)
    researched = research is not None and research.success
    terms = period_terms(rulebook, effort, online=online, researched=researched)
    return Worked(roll_task(dice, "period", leader, "A period’s work", terms), research, internet)


def gain(rulebook: Rulebook, check: Check) -> int:
    """A success counts as one, and a critical as several. A fumble loses some."""
    if check.fumble:
        return -rulebook.fumble_loss
    if check.critical:
        return rulebook.critical_successes
    return 1 if check.success else 0


def after_period(rulebook: Rulebook, successes: int, check: Check) -> int:
    """Never below 0. It may pass the number needed."""
    return max(0, successes + gain(rulebook, check))


def _pass_or_fail(terms: Terms) -> list[tuple[bool, float]]:
    """Each outcome with its chance. With no terms, nobody makes the roll, which counts as failing it."""
    passes = chance(total(terms)) if terms else 0.0
    return [(True, passes), (False, 1 - passes)]


def gain_chances(rulebook: Rulebook, effort: Effort) -> dict[int, float]:
    gains: dict[int, float] = defaultdict(float)
    for online, p in _pass_or_fail(effort.internet):
        research = research_terms(rulebook, effort, online=online) if effort.research else ()
        for researched, q in _pass_or_fail(research):
            terms = period_terms(rulebook, effort, online=online, researched=researched)
            for roll in D20:
                gains[gain(rulebook, Check(terms, roll))] += p * q / len(D20)
    return gains


class _Climb(NamedTuple):
    """From one count of successes: the periods until a higher count, and the chance of each that it could be."""

    periods: float
    reaches: dict[int, float]


def _climb_from(count: int, gains: Mapping[int, float], lower_climbs: Sequence[_Climb]) -> _Climb:
    """A fall to a lower count is replaced by the climb back from there."""
    periods = 1.0
    chances: dict[int, float] = defaultdict(float)
    for change, p in gains.items():
        chances[max(0, count + change)] += p
    while (lower := min(chances)) < count:
        falls = chances.pop(lower)
        climb = lower_climbs[lower]
        periods += falls * climb.periods
        for higher, p in climb.reaches.items():
            chances[higher] += falls * p
    chances.pop(count, None)
    rises = sum(chances.values())
    return _Climb(periods / rises, {higher: p / rises for higher, p in chances.items()})


def expected_periods(gains: Mapping[int, float], successes: int, needed: int) -> float:
    """Exact: each count's expectation is written in terms of higher counts, from 0 up, and then read back down."""
    climbs: list[_Climb] = []
    for count in range(needed):
        climbs.append(_climb_from(count, gains, climbs))
    expected: dict[int, float] = {}
    for count in reversed(range(needed)):
        climb = climbs[count]
        afterwards = sum(p * expected.get(higher, 0) for higher, p in climb.reaches.items())
        expected[count] = climb.periods + afterwards
    return expected.get(successes, 0)
