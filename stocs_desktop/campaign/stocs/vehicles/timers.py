"""A vehicle's troubles on the clock."""

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.timers import Timer
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.events.vehicles import Burned, VehicleBefell
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.stocs.vehicles.crew import is_moving
from stocs_desktop.campaign.stocs.vehicles.mishaps import change_wear, keep_control
from stocs_desktop.rules.stocs.vehicles.state import stoppage


def describe_trouble(view: View, timer: Timer) -> tuple[Badge, str]:
    vehicle = view.get(Vehicle, timer.owner)
    key = timer.key
    doing, end = {"skid": ("skids", "Steady"), "leak": ("leaks fuel", "Stops"), "fire": ("burns", "More VAM")}[key]
    return Badge(f"{vehicle.name} {doing}", "danger" if key == "fire" else "warning", "car"), end


def trouble_falls_due(draft: Draft, timer: Timer) -> bool:
    vehicle = draft.get(Vehicle, timer.owner)
    key = timer.key
    rulebook = rules_of(draft)
    if key == "skid":
        change_wear(draft, vehicle.id, skid=None)
        draft.log(VehicleBefell(draft.who(vehicle.id), "steadied"))
    elif key == "leak":
        change_wear(draft, vehicle.id, leak=None, dry=True)
        draft.log(VehicleBefell(draft.who(vehicle.id), "ran dry"))
    else:
        vam = vehicle.wear.vam + rulebook.fire_vam
        again = draft.now + rulebook.round_seconds
        moving = is_moving(draft, vehicle)
        wear = change_wear(draft, vehicle.id, vam=vam, fire=again).wear
        with draft.aside() as effects:
            if moving:
                keep_control(draft, vehicle.id, jolted=False)
        draft.log(Burned(draft.who(vehicle.id), vam, stoppage(rulebook, wear)), effects)
    return True
