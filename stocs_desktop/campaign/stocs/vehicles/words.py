"""A vehicle in the few words that a row or a card has room for."""

from stocs_desktop.campaign.model.summaries import Badge, Summary
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.stocs.vehicles.crew import cannot_drive, driver_of, is_moving
from stocs_desktop.campaign.text.wording import counted, number, signed
from stocs_desktop.rules.stocs.vehicles.chassis import Chassis
from stocs_desktop.rules.stocs.vehicles.state import stoppage, total_vam

POST_ICONS = {"driver": "life-buoy", "gunner": "crosshair", "passenger": "user"}


def av_text(chassis: Chassis) -> str:
    return f"{chassis.av}{'S' * chassis.special}"


def chassis_text(chassis: Chassis) -> str:
    figures = f"DL {chassis.disability_level}, AV {av_text(chassis)}, agility {signed(chassis.agility)}"
    return f"{figures}, {chassis.kmh} km/h, {counted(chassis.seats, 'seat')}"


def troubles(vehicle: Vehicle) -> tuple[Badge, ...]:
    wear = vehicle.wear
    found = (
        (Badge("On fire", "danger"), wear.fire),
        (Badge("Skidding", "warning"), wear.skid),
        (Badge("Fuel leak", "warning"), wear.leak),
        (Badge("Engine" + f" × {wear.engine_hits}" * (wear.engine_hits > 1), "warning"), wear.engine_hits),
        (Badge("Steering" + f" × {wear.steering_hits}" * (wear.steering_hits > 1), "warning"), wear.steering_hits),
        (Badge("Cargo lost"), wear.cargo_lost),
        *((Badge(f"{weapon.name} lost"), weapon.id in wear.lost_weapons) for weapon in vehicle.chassis.weapons),
    )
    return tuple(badge for badge, present in found if present)


def motion_text(view: View, vehicle: Vehicle) -> str:
    if stoppage(rules_of(view), vehicle.wear):
        return ""
    if not (driver := driver_of(vehicle)):
        return "no driver"
    if cannot_drive(view, vehicle):
        return "driver down"
    return f"{view.participant(driver).name} {'driving' if is_moving(view, vehicle) else 'at the controls'}"


def summarise_vehicle(view: View, vehicle: Vehicle) -> Summary:
    wear = vehicle.wear
    stopped = stoppage(rules_of(view), vehicle.wear)
    chips = (*troubles(vehicle), *[Badge(f"Body {number(-wear.vam)}")] * bool(wear.vam))
    states = (Badge(stopped.capitalize(), "muted", "x"),) * bool(stopped)
    details = (chassis_text(vehicle.chassis), *(chip.text for chip in chips))
    return Summary(total_vam(rules_of(view), wear), chips, states=states, details=details)
