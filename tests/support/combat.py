"""Setting up vehicles, and playing actions with only some dice fixed."""

from stocs_desktop.campaign.actions.combatants import Arrival, CreateAndJoin
from stocs_desktop.campaign.engine.session import Done
from stocs_desktop.campaign.stocs.actions.garage import TakeSeat
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.rules.stocs.vehicles.garage import build
from tests.support.table import RULES, stories_of


def park(table, model, *crew, side=""):
    """A vehicle from the catalogue joins the fight. Its id is its name. `table` may be a live campaign."""
    vehicle = Vehicle(model, model, build(RULES, next(row for row in RULES.vehicles if row.name == model)))
    table.do(CreateAndJoin(vehicle=vehicle, arrival=Arrival(side)))
    for place, who in enumerate(crew):
        table.do(TakeSeat(vehicle=model, place=place, who=who))
    return vehicle


def play(table, action, **typed):
    """Types the dice whose purpose is named, and lets the app roll the rest. Returns what was logged."""
    session = table.session
    session.set_dice_mode("table")
    outcome = session.perform(action)
    while not isinstance(outcome, Done):
        outcome = session.answer(str(typed.get(outcome.ask.purpose, "")))
    session.set_dice_mode("app")
    return "\n".join(line for story in stories_of(outcome) for line in (story.headline, *story.lines))


def terms_of(table, attack):
    return {term.name: term.value for term in attack.plan(table.view).terms}
