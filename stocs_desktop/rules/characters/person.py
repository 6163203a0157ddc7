"""A character as the rules meet them: the sheet, and the state they are in."""

from stocs_desktop.rules.characters.sheet import Sheet
from stocs_desktop.rules.characters.skills import skill_value
from stocs_desktop.rules.dice import Subject
from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.terms import Term, Terms
from stocs_desktop.rules.values import Value
from stocs_desktop.rules.wounds.condition import Condition, wound_terms


class Person(Value):
    subject: Subject
    sheet: Sheet
    condition: Condition


def skill_terms(rulebook: Rulebook, person: Person, skill: str) -> Terms:
    """Total AAM comes off every task, once."""
    return (Term(skill, skill_value(rulebook, person.sheet, skill)), *wound_terms(person.condition.total_aam))
