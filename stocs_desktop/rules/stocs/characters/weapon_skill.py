"""What someone would roll with a weapon now, before the target, the range and the scene have their say."""

from stocs_desktop.rules.common.terms import Terms, nonzero, total
from stocs_desktop.rules.stocs.characters.person import Person, task_terms
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.characters.skills import skill_for, skill_value
from stocs_desktop.rules.stocs.gear import Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook


def best_skill(rulebook: Rulebook, sheet: Sheet, skills: tuple[str, ...]) -> str:
    return max(skills, key=lambda skill: skill_value(rulebook, sheet, skill))


def attack_skill(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> str:
    """A hand grenade may be thrown like anything else, if that skill is better."""
    if weapon.kind == "hand grenade":
        return best_skill(rulebook, sheet, (weapon.skill, skill_for(rulebook, "throwing")))
    return weapon.skill


def _timid_terms(sheet: Sheet, value: int) -> Terms:
    if sheet.animal and not sheet.animal.predator:
        return nonzero("Not a predator", value // 2 - value)
    return ()


def attack_terms(rulebook: Rulebook, person: Person, weapon: Weapon) -> Terms:
    """The skill comes first. An animal that is not a predator attacks at half of it."""
    terms = task_terms(rulebook, person, attack_skill(rulebook, person.sheet, weapon))
    return (*terms, *_timid_terms(person.sheet, terms[0].value))


def unhindered_attack(rulebook: Rulebook, sheet: Sheet, weapon: Weapon) -> int:
    """Before wounds, exhaustion and the penalties of gear."""
    value = skill_value(rulebook, sheet, attack_skill(rulebook, sheet, weapon))
    return value + total(_timid_terms(sheet, value))
