"""Who acts before whom."""

from stocs_desktop.rules.common.terms import Term, Terms, nonzero
from stocs_desktop.rules.stocs.characters.attributes import score
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.gear import Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook


def initiative_terms(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> Terms:
    return (Term("DEX", score(rulebook, sheet, "DEX")), *nonzero(weapon.name, weapon.dex))


def order_key(*, vehicle: bool, initiative: int, joined: int) -> tuple[bool, int, int]:
    """Vehicles first, even before someone faster; then the highest initiative; ties in order of joining."""
    return not vehicle, -initiative, joined
