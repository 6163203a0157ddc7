"""Attributes, and the figures that follow from them."""

from stocs_desktop.rules.characters.sheet import Attribute, Sheet
from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.terms import nearest


def score(sheet: Sheet, attribute: Attribute) -> int:
    return sheet.scores.get(attribute, sheet.aptitude)


def disability_level(rulebook: Rulebook, sheet: Sheet) -> int:
    """The damage that makes one point of AAM. It follows current STR and CON, and is at least 1."""
    return max(1, nearest(score(sheet, "STR") + score(sheet, "CON"), rulebook.dl_divisor))


def damage_bonus(rulebook: Rulebook, sheet: Sheet) -> int:
    return max(0, (score(sheet, "STR") - rulebook.damage_bonus_above) // 2)
