"""Taking a player's newer sheet without losing what was earned and spent at the table."""

from collections import Counter

from msgspec.structs import replace

from stocs_desktop.rules.characters.sheet import Sheet
from stocs_desktop.rules.characters.skills import NOTHING


def updated(table: Sheet, home: Sheet) -> Sheet:
    """Awards are the referee's alone. Spending counts wherever it was done, and once if it was done in both places."""
    recorded = Counter((award.halves, award.reason) for award in table.experience)
    spent_at_home = []
    for award in home.experience:
        recorded[award.halves, award.reason] -= 1
        if award.halves < 0 and recorded[award.halves, award.reason] < 0:
            spent_at_home.append(award)
    scores = {
        name: max(s.raised_scores.get(name, 0) for s in (table, home))
        for name in table.raised_scores | home.raised_scores
    }
    skills = {
        name: max((s.raised_skills.get(name, NOTHING) for s in (table, home)), key=lambda training: training.extra)
        for name in table.raised_skills | home.raised_skills
    }
    return replace(
        home,
        experience=(*table.experience, *spent_at_home),
        raised_scores=scores,
        raised_skills=skills,
        wealth_lost=table.wealth_lost,
    )
