"""Gas and sprays."""

from typing import Literal

from msgspec.structs import replace

from stocs_desktop.rules.common.dice import Dice, roll_pool
from stocs_desktop.rules.common.terms import Term, Terms, nonzero
from stocs_desktop.rules.common.time import MINUTE
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.gear import GasProtection, Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.tasks import Check, roll_task
from stocs_desktop.rules.stocs.wounds.condition import Condition, Danger
from stocs_desktop.rules.stocs.wounds.hit import Victim, death_terms, roll_clock

Agent = Literal["incapacitating", "lethal"]


class Dose(Value):
    check: Check
    seconds: int = 0  # incapacitated
    clock_seconds: int = 0
    aam: int = 0


def agent_of(weapon: Weapon) -> Agent | None:
    if weapon.warhead == "lethal":
        return "lethal"
    if weapon.warhead == "incapacitating":
        return "incapacitating"
    return None


def stops(protection: GasProtection, agent: Agent) -> bool:
    return protection.stops in (agent, "both")


def dose_terms(rulebook: Rulebook, victim: Victim, agent: Agent, protection: GasProtection | None, dose: int) -> Terms:
    terms = (
        *death_terms(victim),
        Term(f"{agent.capitalize()} agent", rulebook.chemical_agents[agent]),
        *nonzero("Dose", dose),
    )
    if protection:
        terms += nonzero("Protection", protection.modifier)
    return terms


def roll_dose(
    dice: Dice, rulebook: Rulebook, victim: Victim, agent: Agent, protection: GasProtection | None, dose: int
) -> Dose:
    """A failure incapacitates. A lethal agent also leaves a wound with a Class I clock."""
    who = victim.subject
    terms = dose_terms(rulebook, victim, agent, protection, dose)
    check = roll_task(dice, "chemical", who, "Resist the chemical", terms)
    if check.success:
        return Dose(check)
    minutes = roll_pool(dice, "incapacitated", who, "Minutes incapacitated", rulebook.chemical_lasting)
    seconds = max(1, minutes) * MINUTE
    if agent == "lethal":
        return Dose(
            check, seconds, clock_seconds=roll_clock(dice, rulebook, who, wound_class=1), aam=rulebook.lethal_dose_aam
        )
    return Dose(check, seconds)


def after_dose(condition: Condition, dose: Dose, now: int) -> Condition:
    if dose.seconds and now + dose.seconds > (condition.wakes or 0):
        condition = replace(condition, wakes=now + dose.seconds, gassed=True)
    if not dose.clock_seconds:
        return condition
    danger = Danger(1, now, now + dose.clock_seconds)
    return condition.with_new_wound("torso", dose.aam, danger, "Poisoned")
