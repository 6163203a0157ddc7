"""Who sits where. A seat belongs to the vehicle, so it lasts from one fight to the next."""

from collections.abc import Iterable

from msgspec.structs import replace

from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Combatant, Vehicle
from stocs_desktop.campaign.view import View
from stocs_desktop.rules.vehicles.driving import Contender, at_the_wheel
from stocs_desktop.rules.vehicles.state import DRIVER, Seat, stoppage


def vehicles_present(view: View) -> list[Combatant]:
    members = view.in_group(Combatant, view.campaign.fight)
    return sorted((c for c in members if c.vehicle and c.presence == "in"), key=lambda c: c.joined)


def ride_of(view: View, who: str) -> tuple[Vehicle, Seat] | None:
    """The vehicle in this fight that they are in."""
    for combatant in vehicles_present(view):
        vehicle = view.get(Vehicle, combatant.who)
        for seat in vehicle.seats:
            if seat.who == who:
                return vehicle, seat
    return None


def driver_of(vehicle: Vehicle) -> str:
    return next((seat.who for seat in vehicle.seats if seat.place == DRIVER), "")


def cannot_drive(view: View, vehicle: Vehicle) -> str:
    """Why it is going nowhere, if it is."""
    if reason := stoppage(view.rulebook, vehicle.wear):
        return f"{vehicle.name} is {reason}."
    if not (driver := driver_of(vehicle)):
        return f"{vehicle.name} has no driver."
    return f"{view.participant(driver).name} cannot drive {vehicle.name}." if view.condition(driver).down else ""


def is_moving(view: View, vehicle: Vehicle) -> bool:
    """One whose driver has just been hit is still rolling."""
    combatant, chase = view.combatant(vehicle.id), view.fight.chase if view.fight else None
    if not combatant or stoppage(view.rulebook, vehicle.wear):
        return False
    if chase and combatant.group:
        return chase.outcome != "cornered" and bool(vehicle.seats)
    return combatant.stance.moving


def contender(view: View, vehicle: Vehicle) -> Contender:
    """Only for a vehicle with a driver."""
    return at_the_wheel(
        view.rulebook, view.person(driver_of(vehicle)), vehicle.chassis, vehicle.wear, off_road=view.off_road
    )


def unseat(draft: Draft, people: Iterable[str], among: Iterable[str] | None = None) -> None:
    """Take them out of the given vehicles, or out of any."""
    leaving = set(people)
    for id in [row.id for row in draft.records.listings(Vehicle)] if among is None else among:
        if (vehicle := draft.find(Vehicle, id)) and any(seat.who in leaving for seat in vehicle.seats):
            draft.put(replace(vehicle, seats=tuple(seat for seat in vehicle.seats if seat.who not in leaving)))


def seat(draft: Draft, vehicle_id: str, place: int, who: str, *, belted: bool = True) -> None:
    """Someone who changes seats within a vehicle swaps with whoever was there."""
    before = draft.get(Vehicle, vehicle_id)
    own = next((old for old in before.seats if old.who == who), None)
    unseat(draft, [who])
    vehicle = draft.get(Vehicle, vehicle_id)
    seats = {old.place: old for old in vehicle.seats}
    if own and place in seats:
        seats[own.place] = replace(seats[place], place=own.place)
    seats[place] = replace(own, place=place) if own else Seat(place, who, belted)
    draft.put(replace(vehicle, seats=tuple(seats[key] for key in sorted(seats))))


def free_places(vehicle: Vehicle) -> list[int]:
    taken = {seat.place for seat in vehicle.seats}
    return [place for place in range(vehicle.chassis.seats) if place not in taken]
