"""A vehicle's troubles on the clock."""

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.timers import Timer
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.events.vehicles import Burned, VehicleBefell
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.stocs.vehicles.crew import is_moving
from stocs_desktop.campaign.stocs.vehicles.mishaps import change_wear, keep_control, set_wear
from stocs_desktop.rules.stocs.vehicles.state import stoppage
from stocs_desktop.rules.stocs.vehicles.wear import after_burning, after_leaking


def describe_trouble(view: View, timer: Timer) -> tuple[Badge, str]:
    name = view.get(Vehicle, timer.owner).name
    if timer.key == "skid":
        return Badge(f"{name} skids", "warning", "car"), "Steady"
    if timer.key == "leak":
        return Badge(f"{name} leaks fuel", "warning", "car"), "Stops"
    return Badge(f"{name} burns", "danger", "car"), "More VAM"


def _burn(draft: Draft, vehicle: Vehicle) -> None:
    rulebook = rules_of(draft)
    was_moving = is_moving(draft, vehicle)
    wear = set_wear(draft, vehicle.id, after_burning(rulebook, vehicle.wear, draft.now)).wear
    with draft.aside() as effects:
        if was_moving:
            keep_control(draft, vehicle.id, jolted=False)
    draft.log(Burned(draft.who(vehicle.id), wear.vam, stoppage(rulebook, wear)), effects)


def trouble_falls_due(draft: Draft, timer: Timer) -> bool:
    vehicle = draft.get(Vehicle, timer.owner)
    if timer.key == "skid":
        change_wear(draft, vehicle.id, skid=None)
        draft.log(VehicleBefell(draft.who(vehicle.id), "steadied"))
    elif timer.key == "leak":
        set_wear(draft, vehicle.id, after_leaking(vehicle.wear))
        draft.log(VehicleBefell(draft.who(vehicle.id), "ran dry"))
    else:
        _burn(draft, vehicle)
    return True
