"""Experience, kept in half points, and what it buys."""

from msgspec.structs import replace

from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.characters.attributes import score
from stocs_desktop.rules.stocs.characters.purchase import step_cost
from stocs_desktop.rules.stocs.characters.sheet import ATTRIBUTES, Award, Sheet, Training
from stocs_desktop.rules.stocs.characters.skills import NOTHING, present_level, skill_value, split_skill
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
    for attribute in ATTRIBUTES:
        if attribute == what:
            value = score(rulebook, sheet, attribute)
            return [Raise(what, "", value, value, value + 1)]
    value = skill_value(rulebook, sheet, what)
    present = present_level(rulebook, sheet, what)
    special = bool(split_skill(what)[1])
    offers = [Raise(what, "", step_cost(rulebook, value), value, value + 1)] if special else []
    for level in rulebook.skill_levels:
        if level.bonus > present.bonus:
            general_price = level.general_cost - present.general_cost
            price = level.specialisation_cost - present.specialisation_cost if special else general_price
            offers.append(Raise(what, level.key, price, value, value + level.bonus - present.bonus, level.name))
    return offers


def with_raise(sheet: Sheet, bought: Raise, now: int) -> Sheet:
    """Kept apart from what was bought at the start, which stays legal and fixes the skill bases."""
    reason = f"{bought.what} {bought.before} to {bought.after}" + (f", {bought.level_name}" if bought.level else "")
    sheet = with_award(sheet, Award(now, -bought.points * HALVES, reason))
    for attribute in ATTRIBUTES:
        if attribute == bought.what:
            raised = sheet.raised_scores.get(attribute, 0) + 1
            return replace(sheet, raised_scores=sheet.raised_scores | {attribute: raised})
    old = sheet.raised_skills.get(bought.what, NOTHING)
    # The gain is kept as points, and the level only prices the next raise, so nothing is had without being paid for.
    new = Training(bought.level or old.level, old.extra + bought.after - bought.before)
    return replace(sheet, raised_skills=sheet.raised_skills | {bought.what: new})
