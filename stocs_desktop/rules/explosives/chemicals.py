"""Gas and sprays."""

from typing import Literal

from msgspec.structs import replace

from stocs_desktop.rules.dice import Dice, roll_pool
from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.tasks import Check, roll_task
from stocs_desktop.rules.terms import Term, Terms, nonzero
from stocs_desktop.rules.time import MINUTE
from stocs_desktop.rules.values import Value
from stocs_desktop.rules.wounds.condition import Condition, Danger, Wound
from stocs_desktop.rules.wounds.hit import Victim, death_terms, roll_clock

Agent = Literal["incapacitating", "lethal"]


class Dose(Value):
    check: Check
    seconds: int = 0  # incapacitated
    clock_seconds: int = 0


def dose_terms(rulebook: Rulebook, victim: Victim, agent: Agent, protection: int) -> Terms:
    strength = Term(f"{agent.capitalize()} agent", rulebook.chemical_agents[agent])
    return (*death_terms(victim), strength, *nonzero("Protection", protection))


def roll_dose(dice: Dice, rulebook: Rulebook, victim: Victim, agent: Agent, protection: int) -> Dose:
    who = victim.subject
    check = roll_task(dice, "chemical", who, "Resist the chemical", dose_terms(rulebook, victim, agent, protection))
    if check.success:
        return Dose(check)
    minutes = max(1, roll_pool(dice, "incapacitated", who, "Minutes incapacitated", rulebook.chemical_lasting))
    return Dose(check, minutes * MINUTE, roll_clock(dice, rulebook, who, 1) if agent == "lethal" else 0)


def after_dose(condition: Condition, dose: Dose, now: int) -> Condition:
    """A lethal dose is a mortal wound with no AAM of its own."""
    if dose.seconds and now + dose.seconds > (condition.wakes or 0):
        condition = replace(condition, wakes=now + dose.seconds, gassed=True)
    if not dose.clock_seconds:
        return condition
    danger = Danger(1, now, now + dose.clock_seconds)
    return condition.with_wound(Wound(condition.next_wound_number(), "torso", 0, 0, danger, note="Poisoned"))
