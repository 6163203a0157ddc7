"""Attributes, and the figures that follow from them."""

from msgspec.structs import replace

from stocs_desktop.rules.common.dice import Dice, Subject, roll_pool
from stocs_desktop.rules.common.terms import Term, Terms, nearest, nonzero
from stocs_desktop.rules.stocs.characters.age import age_change
from stocs_desktop.rules.stocs.characters.sheet import ATTRIBUTES, Attribute, Method, Scores, Sheet
from stocs_desktop.rules.stocs.rulebook import Rulebook


def first_score(sheet: Sheet, attribute: Attribute) -> int:
    """As bought, rolled or typed."""
    return sheet.scores.get(attribute, sheet.aptitude)


def starting_score(rulebook: Rulebook, sheet: Sheet, attribute: Attribute) -> int:
    """After ageing, which takes nothing below 1. Skill bases and skill points are fixed from this."""
    first = first_score(sheet, attribute)
    return max(min(first, 1), first + age_change(rulebook, sheet, attribute)) if sheet.age.added_years else first


def score(rulebook: Rulebook, sheet: Sheet, attribute: Attribute) -> int:
    return starting_score(rulebook, sheet, attribute) + sheet.raised_scores.get(attribute, 0)


def score_terms(rulebook: Rulebook, sheet: Sheet, attribute: Attribute) -> Terms:
    first = first_score(sheet, attribute)
    return (
        Term(attribute, first),
        *nonzero("Age", starting_score(rulebook, sheet, attribute) - first),
        *nonzero("Experience", sheet.raised_scores.get(attribute, 0)),
    )


def point_cost(rulebook: Rulebook, value: int) -> int | None:
    """None for a score that cannot be bought."""
    return next((row.cost for row in rulebook.point_costs if row.score == value), None)


def points_spent(rulebook: Rulebook, sheet: Sheet) -> int:
    """A score outside the table counts as the nearest one in it; it is reported as illegal in its own right."""
    values = [first_score(sheet, attribute) for attribute in ATTRIBUTES]
    return sum(min(rulebook.point_costs, key=lambda row: abs(row.score - value)).cost for value in values)


def roll_scores(dice: Dice, rulebook: Rulebook, subject: Subject) -> Scores:
    return {name: roll_pool(dice, "attribute", subject, name, rulebook.attribute_dice) for name in ATTRIBUTES}


def with_method(sheet: Sheet, method: Method) -> Sheet:
    """Each method keeps its own scores, so trying another loses nothing. One not used yet starts from these."""
    if method == sheet.method:
        return sheet
    set_aside = sheet.set_aside | {sheet.method: sheet.scores}
    return replace(sheet, method=method, scores=set_aside.pop(method, sheet.scores), set_aside=set_aside)


def disability_level(rulebook: Rulebook, sheet: Sheet) -> int:
    """The damage that makes one point of AAM. It follows current STR and CON, and is at least 1."""
    return max(1, nearest(score(rulebook, sheet, "STR") + score(rulebook, sheet, "CON"), rulebook.dl_divisor))


def damage_bonus(rulebook: Rulebook, sheet: Sheet) -> int:
    return max(0, (score(rulebook, sheet, "STR") - rulebook.damage_bonus_above) // rulebook.damage_bonus_divisor)
