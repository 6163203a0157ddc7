"""Passing character files between campaigns, with the ticks that the preview starts with."""

from msgspec.structs import replace

from stocs_desktop.campaign.actions.sheets import EditCharacter
from stocs_desktop.campaign.engine.session import WORKBENCH
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.exchange.arrivals import Arrival
from stocs_desktop.exchange.change_words import change_text
from stocs_desktop.exchange.characters import load_character
from tests.support.table import Table


def home_campaign(folder, game="stocs"):
    home = Table(folder / "home.stocs", game)
    home.store.set_setting(WORKBENCH, "yes")
    return home


def take(campaign, data):
    """Returns the preview: each change's words, and whether it was ticked."""
    arrival = Arrival(campaign.view, load_character(data))
    changes = arrival.update.changes if arrival.update else []
    preview = {change_text(campaign.view, arrival.update, change): change.ticked for change in changes}
    campaign.do(arrival.as_update(change for change in changes if change.ticked))
    return preview


def edit(campaign, who, **changes):
    old = campaign.view.get(Character, who)
    campaign.do(EditCharacter(character=replace(old, sheet=replace(old.sheet, **changes)), what="an edit"))
