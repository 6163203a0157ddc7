"""How quick someone is to act."""

from stocs_desktop.rules.common.terms import Term, Terms, nonzero
from stocs_desktop.rules.stocs.characters.attributes import score
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.gear import Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook


def initiative_terms(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> Terms:
    return (Term("DEX", score(rulebook, sheet, "DEX")), *nonzero(weapon.name, weapon.dex))
