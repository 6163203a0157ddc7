"""Who acts before whom."""

from stocs_desktop.rules.characters.attributes import score
from stocs_desktop.rules.characters.sheet import Sheet
from stocs_desktop.rules.gear import Weapon
from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.terms import Term, Terms, nonzero


def carried_weapons(rulebook: Rulebook, sheet: Sheet) -> tuple[Weapon, ...]:
    """Everyone has fists, unless they list an unarmed attack of their own."""
    if any(weapon.name == rulebook.unarmed.name for weapon in sheet.weapons):
        return sheet.weapons
    return (*sheet.weapons, rulebook.unarmed)


def held_weapon(rulebook: Rulebook, sheet: Sheet, name: str) -> Weapon:
    """The weapon of that name, else the first one carried."""
    for weapon in sheet.weapons:
        if weapon.name == name or not name:
            return weapon
    return sheet.weapons[0] if sheet.weapons and name != rulebook.unarmed.name else rulebook.unarmed


def initiative_terms(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> Terms:
    return (Term("DEX", score(rulebook, sheet, "DEX")), *nonzero(weapon.name, weapon.dex))


def order_key(*, vehicle: bool, initiative: int, joined: int) -> tuple[bool, int, int]:
    """Vehicles first, even before someone faster; then the highest initiative; ties in order of joining."""
    return not vehicle, -initiative, joined
