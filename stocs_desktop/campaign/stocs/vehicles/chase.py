"""The groups in a chase, and the opposed roll between them."""

from stocs_desktop.campaign.model.entities import Character, Fight
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import chase_of, rules_of, tactics_of
from stocs_desktop.campaign.stocs.vehicles.crew import best_driver, cannot_drive, contender, ride_of, vehicles_present
from stocs_desktop.rules.common.terms import total
from stocs_desktop.rules.stocs.vehicles.chase import Chase, Group
from stocs_desktop.rules.stocs.vehicles.state import stoppage


def running_chase(view: View) -> tuple[Fight, Chase]:
    fight = view.fight
    chase = chase_of(fight)
    if not fight or not chase or fight.ended:
        raise Refusal("There is no chase under way.")
    if chase.outcome:
        raise Refusal("The quarry has escaped." if chase.outcome == "escaped" else "The quarry is cornered.")
    return fight, chase


def group_of(view: View, who: str) -> Group | None:
    """A person is in their vehicle's group."""
    if not chase_of(view.fight):
        return None
    if not view.find(Vehicle, who) and (ride := ride_of(view, who)):
        vehicle, _ = ride
        who = vehicle.id
    combatant = view.combatant(who)
    return tactics_of(combatant).group if combatant else None


def members(view: View, group: Group | None) -> list[Vehicle]:
    in_group = [combatant for combatant in vehicles_present(view) if tactics_of(combatant).group == group]
    return [view.get(Vehicle, combatant.who) for combatant in in_group]


def leaders(view: View, group: Group) -> list[Vehicle]:
    """The group's vehicles that can still be driven, the best driver's first."""
    able = [vehicle for vehicle in members(view, group) if not cannot_drive(view, vehicle)]
    return sorted(able, key=lambda vehicle: -total(contender(view, vehicle).terms))


def relief_driver(view: View, vehicle: Vehicle) -> str:
    """The best who could take over a vehicle that lacks only a driver."""
    if stoppage(rules_of(view), vehicle.wear) or not cannot_drive(view, vehicle):
        return ""
    return best_driver(view, vehicle, vehicle.occupants())


def players_group(view: View) -> Group:
    """The side that usually rolls."""
    for vehicle in members(view, "pursuers"):
        if any(view.get(Character, who).role == "player" for who in vehicle.occupants()):
            return "pursuers"
    return "quarry"


def group_for_newcomer(view: View, side: str) -> Group:
    """It joins its own side, and otherwise the pursuit."""
    for combatant in vehicles_present(view):
        if combatant.side == side and (group := tactics_of(combatant).group):
            return group
    return "pursuers"
