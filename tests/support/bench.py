"""A campaign with no file, on which the rule cases play real actions with their listed dice."""

from random import Random

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.table_dice import TableDice
from stocs_desktop.campaign.model.entities import CAMPAIGN_ID, Campaign
from stocs_desktop.campaign.stocs.ruleset import RULESET
from tests.support.table import RULES


class NoRows:
    def __init__(self, rulebook):
        self.rulebook = lambda: rulebook

    def find(self, kind, id):
        return None

    def _none(self, *arguments, **options):
        return []

    in_group = due = named = listings = _none


class ListedDice(TableDice):
    def __init__(self, listed):
        super().__init__(None, Random(0))
        self.roll = listed.roll


def bench(dice, rulebook=RULES):
    """A draft, which holds all that is done to it."""
    draft = Draft(NoRows(rulebook), RULESET, ListedDice(dice), luck_for_death_only=True)
    draft.put(Campaign(CAMPAIGN_ID, "Cases"))
    return draft
