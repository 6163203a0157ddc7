"""Several people on one task, and doing it in less time."""

from collections.abc import Sequence
from typing import Literal

from stocs_desktop.rules.common.terms import Term, Terms, nonzero, total
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.tasks import owned_by

Pace = Literal[1, 2, 4]  # what the time, and so the skill, is divided by


class Hand(Value, array_like=True):
    """One member of a team, with their own terms for its task."""

    name: str
    terms: Terms


def team_terms(rulebook: Rulebook, hands: Sequence[Hand]) -> Terms:
    """The best member's skill, plus half the second best's and a little for each of the rest, up to a limit."""
    best, *others = sorted(hands, key=lambda hand: -total(hand.terms))
    if not others:
        return best.terms
    second = total(others[0].terms)
    further = len(others) - 1
    helping = (
        Term(f"Half of {others[0].name}’s {second}", max(0, second) // 2),
        *nonzero(f"For {further} more", further * rulebook.team_member_bonus),
    )
    excess = max(0, total(helping) - rulebook.team_cap)
    skill = owned_by(best.name, best.terms[:1])
    return (*skill, *best.terms[1:], *helping, *nonzero("Beyond the most help", -excess))


def at_pace(terms: Terms, pace: Pace) -> Terms:
    """Half or a quarter of the time uses that much of the skill, rounded down. Difficulty is added after it."""
    skill = max(0, total(terms))
    name = "Half the time" if pace == 2 else "A quarter of the time"
    return (*terms, *nonzero(name, skill // pace - skill))
