"""How many patients a medic can take on, and what ends a wound's danger or a patient's care."""

from collections.abc import Iterable

from msgspec.structs import replace

from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.tasks import Check
from stocs_desktop.rules.stocs.wounds.condition import Condition, Danger, Wound


def patients_at_once(rulebook: Rulebook, danger: Danger | None) -> int:
    """With no `danger`, the work is first aid."""
    if not danger:
        return 1
    return rulebook.wound_classes[danger.wound_class - 1].patients


def is_nursing(rulebook: Rulebook, danger: Danger | None) -> bool:
    return patients_at_once(rulebook, danger) > 1


def compete_for_a_medic(rulebook: Rulebook, danger: Danger | None, other: Danger | None) -> bool:
    """Nursing takes little of the day, so it leaves the medic free for an emergency."""
    return is_nursing(rulebook, danger) == is_nursing(rulebook, other)


def has_hands_for(rulebook: Rulebook, patient: str, danger: Danger | None, rivals: Iterable[str]) -> bool:
    """A medic works on one wound at a time, but can nurse several patients. `rivals` already compete for them."""
    others = set(rivals)
    if is_nursing(rulebook, danger):
        others.discard(patient)
    return len(others) < patients_at_once(rulebook, danger)


def needs_rest(danger: Danger) -> bool:
    """A day spent on a Class III wound counts only if the patient rests for all of it."""
    return danger.wound_class == 3


def without_care(condition: Condition) -> Condition:
    return replace(condition, under_care=False, carer="")


def after_death_check(condition: Condition, wound: Wound, check: Check) -> Condition:
    """A pass ends this wound's danger. Other wounds keep their own clocks."""
    return replace(condition.with_wound(replace(wound, danger=None)), dead=not check.success)
