"""Experience, kept in half points, and what it buys."""

from msgspec.structs import replace

from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.characters.attributes import attribute_named, score
from stocs_desktop.rules.stocs.characters.purchase import step_cost
from stocs_desktop.rules.stocs.characters.sheet import Award, Sheet, Training
from stocs_desktop.rules.stocs.characters.skills import (
    NOTHING,
    is_specialisation,
    present_level,
    skill_value,
)
from stocs_desktop.rules.stocs.rulebook import Rulebook

HALVES = 2


class Raise(Value):
    """One thing that experience can buy. With no level, it is a single point."""

    what: str
    level: str  # its key
    points: int
    before: int
    after: int
    level_name: str = ""


def halves_left(sheet: Sheet) -> int:
    return sum(award.halves for award in sheet.experience)


def with_award(sheet: Sheet, award: Award) -> Sheet:
    return replace(sheet, experience=(*sheet.experience, award))


def raises(rulebook: Rulebook, sheet: Sheet, what: str) -> list[Raise]:
    """An attribute costs its present score; a level, the difference in skill points from the present one."""
    if attribute := attribute_named(what):
        value = score(rulebook, sheet, attribute)
        return [Raise(what, level="", points=value, before=value, after=value + 1)]
    value = skill_value(rulebook, sheet, what)
    present = present_level(rulebook, sheet, what)
    offers = []
    if is_specialisation(what):
        offers.append(Raise(what, level="", points=step_cost(rulebook, value), before=value, after=value + 1))
    for level in rulebook.skill_levels:
        if level.bonus <= present.bonus:
            continue
        if is_specialisation(what):
            price = level.specialisation_cost - present.specialisation_cost
        else:
            price = level.general_cost - present.general_cost
        after = value + level.bonus - present.bonus
        offers.append(Raise(what, level=level.key, points=price, before=value, after=after, level_name=level.name))
    return offers


def with_raise(sheet: Sheet, bought: Raise, now: int) -> Sheet:
    """Kept apart from what was bought at the start, which stays legal and fixes the skill bases."""
    reason = f"{bought.what} {bought.before} to {bought.after}"
    if bought.level:
        reason += f", {bought.level_name}"
    sheet = with_award(sheet, Award(now, -bought.points * HALVES, reason))
    if attribute := attribute_named(bought.what):
        raised = sheet.raised_scores.get(attribute, 0) + 1
        return replace(sheet, raised_scores=sheet.raised_scores | {attribute: raised})
    old = sheet.raised_skills.get(bought.what, NOTHING)
    # The gain is kept as points, and the level only prices the next raise, so nothing is had without being paid for.
    new = Training(bought.level or old.level, old.extra + bought.after - bought.before)
    return replace(sheet, raised_skills=sheet.raised_skills | {bought.what: new})
