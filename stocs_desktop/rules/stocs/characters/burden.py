"""What gear costs its bearer. These penalties are kept apart from wounds."""

from fractions import Fraction

from stocs_desktop.rules.common.body import LIMBS, PART
from stocs_desktop.rules.common.terms import Terms, nearest, nonzero
from stocs_desktop.rules.stocs.characters.attributes import score
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.rulebook import Rulebook


def load_kg(sheet: Sheet) -> float:
    carried = (sheet.weapons, sheet.armour, sheet.items, [sheet.shield] if sheet.shield else [])
    return round(sum(thing.kg for things in carried for thing in things), 3)


def free_kg(rulebook: Rulebook, sheet: Sheet) -> int:
    return rulebook.free_load * score(rulebook, sheet, "STR")


def _load_penalty(rulebook: Rulebook, sheet: Sheet) -> int:
    """One for each full STR kilograms beyond the free load."""
    return int(max(0, load_kg(sheet) - free_kg(rulebook, sheet)) // max(1, score(rulebook, sheet, "STR")))


def _archaic_penalty(rulebook: Rulebook, sheet: Sheet, *, mounted: bool) -> int:
    """Each location's penalty, added up and rounded to the nearest. A rider ignores the legs."""
    penalties = [
        Fraction(str(rulebook.archaic_penalties[piece.material][PART[location]]))
        for piece in sheet.armour
        if piece.material in rulebook.archaic_penalties
        for location in piece.covers
        if not (mounted and PART[location] == "leg")
    ]
    return nearest(*sum(penalties, Fraction()).as_integer_ratio()) if penalties else 0


def _modern_penalty(rulebook: Rulebook, sheet: Sheet) -> int:
    """The average AV of the locations covered, over one divisor if limbs are among them and another if not."""
    worn = [(place, piece.av) for piece in sheet.armour if piece.material == "modern" for place in piece.covers]
    places = {place for place, _ in worn} - {"head"}
    if not rulebook.modern_armour_penalty or not places:
        return 0
    with_limbs, torso_only = rulebook.modern_armour_divisors
    divisor = with_limbs if places & set(LIMBS) else torso_only
    return nearest(sum(av for place, av in worn if place != "head"), len(places) * divisor)


def physical_terms(rulebook: Rulebook, sheet: Sheet, *, mounted: bool = False) -> Terms:
    """For physical tasks only. A shield costs half its defence, rounded up."""
    if sheet.animal:
        return ()
    return (
        *nonzero("Load", -_load_penalty(rulebook, sheet) * rulebook.load_penalty),
        *nonzero("Armour", -_archaic_penalty(rulebook, sheet, mounted=mounted) - _modern_penalty(rulebook, sheet)),
        *nonzero("Shield’s weight", -nearest(sheet.shield.defence, 2) if sheet.shield else 0),
    )


def perception_terms(rulebook: Rulebook, sheet: Sheet) -> Terms:
    penalties = [0]
    for piece in sheet.armour:
        if "head" not in piece.covers or sheet.animal:
            continue
        if piece.material != "modern":
            rows = rulebook.head_coverage
            penalties.append(next((row for row in rows if piece.head_coverage <= row.coverage), rows[-1]).perception)
        elif rulebook.modern_armour_penalty:
            penalties.append(rulebook.modern_helmet)
    return nonzero("Helmet", min(penalties))
