"""The value of a skill. A specialisation is named like `Combat (Firearms)`."""

from stocs_desktop.rules.common.terms import Term, Terms, nearest, nonzero, total
from stocs_desktop.rules.stocs.characters.attributes import starting_score
from stocs_desktop.rules.stocs.characters.sheet import Sheet, Training
from stocs_desktop.rules.stocs.characters.tables import GeneralSkill, Level, Use
from stocs_desktop.rules.stocs.rulebook import Rulebook

UNTRAINED = Level("Untrained", 0, 0, 0)
NOTHING = Training()


def split_skill(skill: str) -> tuple[str, str]:
    """The general skill and the specialisation, which is empty for a general skill."""
    general, _, rest = skill.partition(" (")
    return general, rest.removesuffix(")")


def is_specialisation(skill: str) -> bool:
    return split_skill(skill)[1] != ""


def join_skill(general: str, specialisation: str) -> str:
    return f"{general} ({specialisation})" if specialisation else general


def general_skill(rulebook: Rulebook, skill: str) -> GeneralSkill | None:
    name = split_skill(skill)[0]
    return next((general for general in rulebook.skills if general.name == name), None)


def skill_for(rulebook: Rulebook, use: Use) -> str:
    return next(row.skill for row in rulebook.skill_uses if row.use == use)


def find_level(rulebook: Rulebook, key: str) -> Level:
    if not key:
        return UNTRAINED
    return next((level for level in rulebook.skill_levels if level.key == key), UNTRAINED)


def bought_level(rulebook: Rulebook, sheet: Sheet, skill: str) -> Level:
    return find_level(rulebook, sheet.skills.get(skill, NOTHING).level)


def present_level(rulebook: Rulebook, sheet: Sheet, skill: str) -> Level:
    """As bought at the start, or as raised since."""
    bought = bought_level(rulebook, sheet, skill)
    raised = find_level(rulebook, sheet.raised_skills.get(skill, NOTHING).level)
    return raised if raised.bonus > bought.bonus else bought


def skill_base(rulebook: Rulebook, sheet: Sheet, skill: str) -> int:
    """An Aptitude; else a quarter of the governing attribute, if bases are personal; else the flat base."""
    if sheet.aptitude:
        return sheet.aptitude
    if sheet.personal_bases and (general := general_skill(rulebook, skill)):
        return nearest(starting_score(rulebook, sheet, general.attribute), rulebook.personal_base_divisor)
    return rulebook.skill_base


def value_terms(rulebook: Rulebook, sheet: Sheet, skill: str) -> Terms:
    """A specialisation builds on its general skill. A typed value stands in for all that was bought."""
    general, specialisation = split_skill(skill)
    level = bought_level(rulebook, sheet, skill)
    typed = skill in sheet.typed_skills
    if typed:
        terms: Terms = (Term("Typed", sheet.typed_skills[skill]),)
    else:
        if specialisation:
            start = Term(general, skill_value(rulebook, sheet, general))
        else:
            start = Term("Base", skill_base(rulebook, sheet, skill))
        terms = (
            start,
            *nonzero(level.name, level.bonus),
            *nonzero("Extra points", sheet.skills.get(skill, NOTHING).extra),
        )
    if raised := sheet.raised_skills.get(skill):
        terms += nonzero("Experience", raised.extra)
    if sheet.wealth_lost and general == skill_for(rulebook, "wealth") and (typed or not specialisation):
        terms += nonzero("Overspending", -sheet.wealth_lost)
    return terms


def skill_value(rulebook: Rulebook, sheet: Sheet, skill: str) -> int:
    return total(value_terms(rulebook, sheet, skill))


def trained_skills(sheet: Sheet) -> set[str]:
    return {*sheet.skills, *sheet.typed_skills, *sheet.raised_skills}


def skill_tree(rulebook: Rulebook, sheet: Sheet) -> dict[str, list[str]]:
    """Each general skill with its specialisations' full names, with any that only this sheet knows."""
    tree: dict[str, list[str]] = {}
    for row in rulebook.skills:
        if row.in_use:
            tree[row.name] = [join_skill(row.name, name) for name in row.specialisations]
    for skill in sorted(trained_skills(sheet)):
        general, specialisation = split_skill(skill)
        branch = tree.setdefault(general, [])
        if specialisation and skill not in branch:
            branch.append(skill)
    return tree


def ranked_skills(rulebook: Rulebook, sheet: Sheet) -> list[tuple[str, int]]:
    """Every skill with its value: the trained ones, best first, then the rest."""
    trained = trained_skills(sheet)
    values: dict[str, int] = {}
    for general, branch in skill_tree(rulebook, sheet).items():
        for skill in (general, *branch):
            values[skill] = skill_value(rulebook, sheet, skill)
    ranked = sorted((skill for skill in values if skill in trained), key=lambda skill: -values[skill])
    ranked += [skill for skill in values if skill not in trained]
    return [(skill, values[skill]) for skill in ranked]
