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
    return f"{chassis.av}S" if chassis.special else str(chassis.av)


def chassis_text(chassis: Chassis) -> str:
    figures = f"DL {chassis.disability_level}, AV {av_text(chassis)}, agility {signed(chassis.agility)}"
    return f"{figures}, {chassis.kmh} km/h, {counted(chassis.seats, 'seat')}"


def _hits_badge(part: str, hits: int) -> Badge:
    return Badge(f"{part} × {hits}" if hits > 1 else part, "warning")


def troubles(vehicle: Vehicle) -> tuple[Badge, ...]:
    wear = vehicle.wear
    badges = []
    if wear.fire:
        badges.append(Badge("On fire", "danger"))
    if wear.skid:
        badges.append(Badge("Skidding", "warning"))
    if wear.leak:
        badges.append(Badge("Fuel leak", "warning"))
    if wear.engine_hits:
        badges.append(_hits_badge("Engine", wear.engine_hits))
    if wear.steering_hits:
        badges.append(_hits_badge("Steering", wear.steering_hits))
    if wear.cargo_lost:
        badges.append(Badge("Cargo lost"))
    for weapon in vehicle.chassis.weapons:
        if weapon.id in wear.lost_weapons:
            badges.append(Badge(f"{weapon.name} lost"))
    return tuple(badges)


def motion_text(view: View, vehicle: Vehicle) -> str:
    if stoppage(rules_of(view), vehicle.wear):
        return ""
    if not (driver := driver_of(vehicle)):
        return "no driver"
    if cannot_drive(view, vehicle):
        return "driver down"
    doing = "driving" if is_moving(view, vehicle) else "at the controls"
    return f"{view.participant(driver).name} {doing}"


def summarise_vehicle(view: View, vehicle: Vehicle) -> Summary:
    rulebook = rules_of(view)
    wear = vehicle.wear
    chips = troubles(vehicle)
    if wear.vam:
        chips += (Badge(f"Body {number(-wear.vam)}"),)
    states = []
    if stopped := stoppage(rulebook, wear):
        states.append(Badge(stopped.capitalize(), "muted", "x"))
    details = (chassis_text(vehicle.chassis), *(chip.text for chip in chips))
    return Summary(total_vam(rulebook, wear), chips, states=tuple(states), details=details)
