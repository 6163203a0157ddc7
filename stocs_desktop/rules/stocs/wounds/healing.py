"""Stabilising, first aid and the weekly mend."""

from msgspec.structs import replace

from stocs_desktop.rules.common.dice import Dice, Subject
from stocs_desktop.rules.common.medic import Medic
from stocs_desktop.rules.common.terms import Term, Terms, nonzero
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.characters.person import Person, task_terms
from stocs_desktop.rules.stocs.characters.skills import skill_for
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.tasks import Check
from stocs_desktop.rules.stocs.wounds.condition import Condition, Danger, Wound, WoundClassNumber
from stocs_desktop.rules.stocs.wounds.hit import roll_clock


class Attempt(Value):
    """What one try at stabilising a wound involves."""

    terms: Terms
    seconds: int
    tries: int  # that can end before the death check; treatment wins a tie


def _medic_terms(rulebook: Rulebook, medic: Medic, person: Person | None, skill: str) -> Terms:
    if person:
        return task_terms(rulebook, person, skill)
    return (Term(skill, medic.skill),)


def plan_attempt(
    rulebook: Rulebook, medic: Medic, person: Person | None, wound: Wound, danger: Danger, now: int
) -> Attempt:
    """The wound's class sets the skill and the time. With increased lethality, its first AAM counts against it."""
    row = rulebook.wound_classes[danger.wound_class - 1]
    terms = _medic_terms(rulebook, medic, person, row.skill)
    if not medic.tools:
        terms += nonzero("No medical tools", rulebook.no_medical_tools)
    terms += nonzero("Facilities", medic.facilities)
    if rulebook.increased_lethality:
        terms += nonzero("Increased lethality", -wound.inflicted)
    return Attempt(terms, seconds=row.unit_seconds, tries=(danger.ends - now) // row.unit_seconds)


def stabilised(dice: Dice, rulebook: Rulebook, patient: Subject, danger: Danger, now: int) -> Danger | None:
    """Class I becomes II and II becomes III, each with a new clock. After III the wound is safe."""
    if danger.wound_class == 3:
        return None
    milder: WoundClassNumber = 2 if danger.wound_class == 1 else 3
    return Danger(milder, now, now + roll_clock(dice, rulebook, patient, milder))


def first_aid_terms(rulebook: Rulebook, medic: Medic, person: Person | None) -> Terms:
    return _medic_terms(rulebook, medic, person, skill_for(rulebook, "first aid"))


def takes_first_aid(wound: Wound, medic: Medic) -> bool:
    """One success for each wound, and one try for each medic."""
    return wound.aam > 0 and not wound.aided and not wound.first_aid and medic.key not in wound.tried_by


def after_first_aid(wound: Wound, medic: Medic, check: Check) -> Wound:
    if check.success:
        return replace(wound, aam=max(0, wound.aam - 1), aided=True, first_aid=None)
    return replace(wound, first_aid=None, tried_by=(*wound.tried_by, medic.key))


def healed_for_a_week(rulebook: Rulebook, condition: Condition) -> Condition:
    """The oldest wound mends first."""
    points = rulebook.weekly_healing
    if condition.under_care:
        points += rulebook.weekly_care
    wounds = []
    for wound in condition.wounds:
        mended = min(points, wound.aam)
        points -= mended
        wounds.append(replace(wound, aam=wound.aam - mended))
    return replace(condition, wounds=tuple(wounds), heals=None)
