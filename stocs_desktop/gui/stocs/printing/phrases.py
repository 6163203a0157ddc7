"""Wording that the sheet and the party summary share."""

from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.stocs.lookups import sheet_of
from stocs_desktop.campaign.text.wording import signed
from stocs_desktop.gui.printing.phrases import dotted
from stocs_desktop.rules.stocs.characters.age import years
from stocs_desktop.rules.stocs.characters.burden import perception_terms, physical_terms
from stocs_desktop.rules.stocs.characters.person import Person
from stocs_desktop.rules.stocs.gear import Shield
from stocs_desktop.rules.stocs.rulebook import Rulebook


def identity_text(character: Character) -> str:
    sheet = sheet_of(character)
    parts = [f"{sheet.job.title} (job lost)" if sheet.job.title and sheet.job.lost else sheet.job.title]
    if sheet.age.base:
        parts.append(f"Age {years(sheet.age)}")
    if sheet.animal:
        parts.append("Predator" if sheet.animal.predator else "Animal")
    if sheet.aptitude:
        parts.append(f"Aptitude {sheet.aptitude}")
    parts.append(character.group)
    if sheet.stage == "draft":
        parts.append("Draft")
    return dotted(*parts)


def shield_text(shield: Shield) -> str:
    return f"{shield.name}: defence {signed(shield.defence)}, AV {shield.av}"


def penalties(rulebook: Rulebook, person: Person) -> dict[str, str]:
    """Each penalty of gear, under its cause and the tasks that it hinders."""
    kinds = {
        "physical tasks": physical_terms(rulebook, person.sheet, mounted=person.mounted),
        "Perception": perception_terms(rulebook, person.sheet),
    }
    return {f"{term.name} on {tasks}": signed(term.value) for tasks, terms in kinds.items() for term in terms}
