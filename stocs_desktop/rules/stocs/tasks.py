"""The d20 task that every skill and attribute roll uses."""

from functools import lru_cache

from stocs_desktop.rules.common.dice import Ask, Dice, Subject
from stocs_desktop.rules.common.terms import Term, Terms, total
from stocs_desktop.rules.common.values import Value

D20 = range(1, 21)


class Check(Value, array_like=True):
    """A d20 at or under the target. A 1 always succeeds and a 20 always fails, both critically."""

    terms: Terms
    roll: int

    @property
    def target(self) -> int:
        return total(self.terms)

    @property
    def success(self) -> bool:
        return succeeds(self.target, self.roll)

    @property
    def critical(self) -> bool:
        return self.roll in (1, 20)

    @property
    def fumble(self) -> bool:
        return self.critical and not self.success

    @property
    def margin(self) -> int:
        """By how much it was made or missed. A miss is always by 1 or more."""
        if self.success:
            return max(0, self.target - self.roll)
        return max(1, self.roll - self.target)


def succeeds(target: int, roll: int) -> bool:
    return roll == 1 or (roll != 20 and roll <= target)


@lru_cache(maxsize=256)
def chance(target: int) -> float:
    return sum(1 for roll in D20 if succeeds(target, roll)) / len(D20)


def roll_task(dice: Dice, purpose: str, subject: Subject, label: str, terms: Terms) -> Check:
    terms += dice.boost(Ask(purpose, subject, label, sides=20, terms=terms))
    return Check(terms, dice.roll(Ask(purpose, subject, label, sides=20, terms=terms)).total)


def owned_by(owner: str, terms: Terms) -> Terms:
    return tuple(Term(f"{owner}’s {term.name}", term.value) for term in terms)


def opposed(base: int, own: Terms, opponent: Terms) -> Terms:
    """One side rolls for both: the base, plus its own total, less the opponent's."""
    against = (Term(term.name, -term.value) for term in opponent)
    return (Term("Opposed base", base), *own, *against)
