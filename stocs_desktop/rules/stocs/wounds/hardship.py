"""Harm that comes from no blow: exposure, illness and want of sleep."""

from msgspec.structs import replace

from stocs_desktop.rules.common.dice import Dice, Subject
from stocs_desktop.rules.common.terms import Terms
from stocs_desktop.rules.common.time import HOUR
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.characters.person import Person
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.tasks import Check, roll_task
from stocs_desktop.rules.stocs.wounds.condition import Condition, Danger
from stocs_desktop.rules.stocs.wounds.hit import roll_clock, roll_wound_class


class Exposure(Value, array_like=True):
    """A day in a hostile environment."""

    check: Check
    aam: int = 0
    class_roll: int | None = None
    danger: Danger | None = None


def roll_exposure(dice: Dice, rulebook: Rulebook, who: Subject, terms: Terms, loss: int, now: int) -> Exposure:
    """A failure costs `loss` AAM. A serious loss rolls for a wound class, and for nothing else that a hit would."""
    check = roll_task(dice, "survival", who, "Survive the day", terms)
    if check.success:
        return Exposure(check)
    if loss < rulebook.serious_aam:
        return Exposure(check, loss)
    face, wound_class, seconds = roll_wound_class(dice, rulebook, who, loss)
    danger = None
    if wound_class and seconds:
        danger = Danger(wound_class, now, now + seconds)
    return Exposure(check, loss, face, danger)


def after_exposure(condition: Condition, exposure: Exposure) -> Condition:
    if not exposure.aam:
        return condition
    return condition.with_new_wound("torso", exposure.aam, exposure.danger, "Exposure")


def fall_ill(dice: Dice, rulebook: Rulebook, person: Person, illness: str, aam: int, now: int) -> Condition:
    """An illness is a Class III clock, which nursing ends."""
    danger = Danger(3, now, now + roll_clock(dice, rulebook, person.subject, 3))
    return person.condition.with_new_wound("torso", aam, danger, illness)


def after_night(rulebook: Rulebook, condition: Condition, now: int, *, awake: bool) -> Condition:
    """For a night that starts now. Sleep ends exhaustion only once it has lasted, so that is a timer."""
    morning = now + rulebook.sleep_hours * HOUR
    if awake:
        return replace(condition, sleepless=condition.sleepless + 1, rests=morning + rulebook.unrecorded_sleep)
    if condition.sleepless:
        return replace(condition, rests=morning)
    return condition
