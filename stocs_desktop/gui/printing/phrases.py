"""Wording that the sheet and the party summary share."""

from stocs_desktop.campaign.entities import Character
from stocs_desktop.campaign.stocs.summary import limb_text
from stocs_desktop.campaign.view import View
from stocs_desktop.campaign.wording import counted, signed, time_text
from stocs_desktop.rules.characters.age import years
from stocs_desktop.rules.characters.burden import perception_terms, physical_terms
from stocs_desktop.rules.characters.sheet import Sheet
from stocs_desktop.rules.gear import Shield
from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.wounds.condition import Condition


def dotted(*parts: str) -> str:
    return "  ·  ".join(filter(None, parts))


def dateline(view: View) -> str:
    """Printed clocks mean nothing without the time at which they were true."""
    return dotted(view.campaign.name, time_text(view.now))


def identity_text(character: Character) -> str:
    sheet = character.sheet
    return dotted(
        f"{sheet.job.title} (job lost)" if sheet.job.title and sheet.job.lost else sheet.job.title,
        f"Age {years(sheet.age)}" if sheet.age.base else "",
        ("Predator" if sheet.animal.predator else "Animal") if sheet.animal else "",
        f"Aptitude {sheet.aptitude}" if sheet.aptitude else "",
        character.group,
        "Draft" if sheet.stage == "draft" else "",
    )


def shield_text(shield: Shield) -> str:
    return f"{shield.name}: defence {signed(shield.defence)}, AV {shield.av}"


def penalties(rulebook: Rulebook, sheet: Sheet) -> dict[str, str]:
    """Each penalty of gear, under its cause and the tasks that it hinders."""
    kinds = {"physical tasks": physical_terms(rulebook, sheet), "Perception": perception_terms(rulebook, sheet)}
    return {f"{term.name} on {tasks}": signed(term.value) for tasks, terms in kinds.items() for term in terms}


def state_texts(condition: Condition, now: int) -> list[str]:
    if condition.dead:
        return ["Dead"]
    states = [f"Unconscious until {time_text(condition.wakes, now)}"] if condition.wakes is not None else []
    states += ["Panicked"] if condition.panicked else []
    states += [f"Exhausted: {counted(condition.sleepless, 'night')} without sleep"] if condition.sleepless else []
    return states + [f"{limb_text(limb)} until {time_text(limb.ends, now)}" for limb in condition.limbs]
