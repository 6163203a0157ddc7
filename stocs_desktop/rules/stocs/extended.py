"""A task that gathers successes, one roll to a period."""

from collections import defaultdict
from collections.abc import Mapping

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


def _online(rulebook: Rulebook) -> Term:
    found = (row.modifier for row in rulebook.resources if row.name == rulebook.internet_resources)
    return Term("Online resources", next(found, 0))


def research_terms(rulebook: Rulebook, effort: Effort, *, online: bool) -> Terms:
    return (*effort.research, *[_online(rulebook)] * online)


def period_terms(rulebook: Rulebook, effort: Effort, *, online: bool = False, researched: bool = False) -> Terms:
    """The Internet betters the resources of a Research roll: the task's own, or else its supporter's."""
    offered = [effort.resources, *[_online(rulebook)] * (online and effort.is_research)]
    resources = max(offered, key=lambda term: term.value)
    return (*effort.team, resources, *nonzero("Research", rulebook.research_bonus * researched))


def work_period(dice: Dice, rulebook: Rulebook, effort: Effort, rollers: tuple[Subject, Subject, Subject]) -> Worked:
    """`rollers` are the leader, the researcher and whoever is online."""
    leader, researcher, surfer = rollers
    internet = roll_task(dice, "internet", surfer, "Search the Internet", effort.internet) if effort.internet else None
    online = bool(internet and internet.success)
    research = None
    if effort.research:
        terms = research_terms(rulebook, effort, online=online)
        research = roll_task(dice, "research", researcher, "Research in support", terms)
    terms = period_terms(rulebook, effort, online=online, researched=bool(research and research.success))
    return Worked(roll_task(dice, "period", leader, "A period’s work", terms), research, internet)


def gain(rulebook: Rulebook, check: Check) -> int:
    if check.critical:
        return rulebook.critical_successes if check.success else -rulebook.fumble_loss
    return int(check.success)


def after_period(rulebook: Rulebook, successes: int, check: Check) -> int:
    """Never below 0. It may pass the number needed."""
    return max(0, successes + gain(rulebook, check))


def _either(terms: Terms) -> list[tuple[bool, float]]:
    passes = chance(total(terms)) if terms else 0.0
    return [(True, passes), (False, 1 - passes)]


def gain_chances(rulebook: Rulebook, effort: Effort) -> dict[int, float]:
    gains: dict[int, float] = defaultdict(float)
    for online, p in _either(effort.internet):
        for researched, q in _either(effort.research and research_terms(rulebook, effort, online=online)):
            terms = period_terms(rulebook, effort, online=online, researched=researched)
            for roll in D20:
                gains[gain(rulebook, Check(terms, roll))] += p * q / len(D20)
    return gains


def expected_periods(gains: Mapping[int, float], successes: int, needed: int) -> float:
    """Exact: each count's expectation is written in terms of higher counts, from 0 up, and then read back down."""
    rows: list[tuple[float, dict[int, float]]] = []
    for count in range(needed):
        periods = 1.0
        weights = defaultdict[int, float](float)
        for change, p in gains.items():
            weights[max(0, count + change)] += p
        while (lower := min(weights)) < count:
            share = weights.pop(lower)
            periods += share * rows[lower][0]
            for higher, weight in rows[lower][1].items():
                weights[higher] += share * weight
        weights.pop(count, None)
        leaves = sum(weights.values())
        rows.append((periods / leaves, {higher: weight / leaves for higher, weight in weights.items()}))
    expected: dict[int, float] = {}
    for count in reversed(range(needed)):
        expected[count] = rows[count][0] + sum(w * expected.get(higher, 0) for higher, w in rows[count][1].items())
    return expected.get(successes, 0)
