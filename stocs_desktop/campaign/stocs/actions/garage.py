"""Editing, crewing and repairing vehicles, and travelling."""

from msgspec import field
from msgspec.structs import replace

from stocs_desktop.campaign.actions.combatants import Arrival, enlist
from stocs_desktop.campaign.actions.roster import names_text
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.participants import copy_writing, save_participant, unused_name
from stocs_desktop.campaign.model.entities import Character, new_id
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.moments import Moments
from stocs_desktop.campaign.stocs.actions.sheets import put_sheet
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.events.vehicles import GotOut, SetOut, TookControls, VehicleBefell
from stocs_desktop.campaign.stocs.lookups import rules_of, sheet_of
from stocs_desktop.campaign.stocs.treatment import break_rest, part_company
from stocs_desktop.campaign.stocs.vehicles.crew import driver_of, free_places, ride_of, seat, unseat
from stocs_desktop.campaign.stocs.vehicles.mishaps import change_wear
from stocs_desktop.rules.common.time import DAY
from stocs_desktop.rules.stocs.vehicles.chassis import Transport
from stocs_desktop.rules.stocs.vehicles.lameness import roll_lameness
from stocs_desktop.rules.stocs.vehicles.state import DRIVER
from stocs_desktop.rules.stocs.vehicles.travel import fare, risks_lameness, travel_seconds
from stocs_desktop.rules.stocs.vehicles.wear import after_repair


def _reseated(vehicle: Vehicle) -> Vehicle:
    """Those whose seats have gone take the free ones, from the back."""
    free = free_places(vehicle)
    seats = []
    for taken in vehicle.seats:
        if taken.place < vehicle.chassis.seats:
            seats.append(taken)
        else:
            seats.append(replace(taken, place=free.pop()))
    return replace(vehicle, seats=tuple(sorted(seats, key=lambda taken: taken.place)))


class EditVehicle(Action, tag="EditVehicle", kw_only=True):
    """Also creates one. A run of edits with the same `field` is one step."""

    vehicle: Vehicle
    what: str
    field: str = ""

    def apply(self, draft: Draft) -> str:
        vehicle = self.vehicle
        if len(vehicle.seats) > vehicle.chassis.seats:
            raise Refusal(f"{len(vehicle.seats)} people are in {vehicle.name}. Empty some seats first.")
        if any(taken.place >= vehicle.chassis.seats for taken in vehicle.seats):
            vehicle = _reseated(vehicle)
        save_participant(draft, vehicle)
        change_wear(draft, vehicle.id)
        return self.what

    @property
    def merge_key(self) -> str:
        return f"{self.vehicle.id} {self.field}" if self.field else ""

    def rebased(self, moments: Moments) -> Action:
        return replace(self, vehicle=moments.carried(self.vehicle))


class DuplicateVehicle(Action, tag="DuplicateVehicle", kw_only=True):
    vehicle: str
    id: str = field(default_factory=new_id)

    def apply(self, draft: Draft) -> str:
        original = draft.get(Vehicle, self.vehicle)
        save_participant(draft, replace(original, id=self.id, name=unused_name(draft, original.name), seats=()))
        copy_writing(draft, original.id, [self.id])
        return f"duplicating {original.name}"


class TakeSeat(Action, tag="TakeSeat", kw_only=True):
    """If the vehicle is in the fight, so is whoever gets in."""

    vehicle: str
    place: int
    who: str

    def apply(self, draft: Draft) -> str:
        vehicle = draft.get(Vehicle, self.vehicle)
        character = draft.get(Character, self.who)
        if character.archived:
            raise Refusal(f"{character.name} is archived, and cannot take a seat.")
        if character.role == "template":
            raise Refusal(f"{character.name} is a template, and cannot take a seat.")
        if not 0 <= self.place < vehicle.chassis.seats:
            raise Refusal(f"{vehicle.name} has no such seat.")
        seat(draft, vehicle.id, self.place, self.who)
        fight = draft.fight
        present = draft.combatant(vehicle.id)
        if fight and present and not fight.ended:
            if not draft.combatant(self.who):
                enlist(draft, fight, [self.who], Arrival(present.side, present.presence == "waiting", present.arrives))
            if self.place == DRIVER:
                draft.put(replace(draft.member(vehicle.id), side=draft.member(self.who).side))
            if fight.running and self.place == DRIVER:
                draft.log(TookControls(draft.who(self.who), draft.who(vehicle.id)))
        return f"seating {character.name}"


class GetOut(Action, tag="GetOut", kw_only=True):
    ids: tuple[str, ...]

    def apply(self, draft: Draft) -> str:
        vehicles = {}
        for who in self.ids:
            if ride := ride_of(draft, who):
                vehicle, _ = ride
                vehicles[vehicle.id] = vehicle
        for vehicle in vehicles.values():
            leaving = tuple(taken.who for taken in vehicle.seats if taken.who in self.ids)
            draft.log(GotOut(draft.group(leaving), draft.who(vehicle.id)))
            if driver_of(vehicle) in leaving and (combatant := draft.combatant(vehicle.id)):
                draft.set_stance(combatant, moving=False, evading=False)
        unseat(draft, self.ids)
        return f"{names_text(draft, self.ids)} getting out"


class Repair(Action, tag="Repair", kw_only=True):
    vehicle: str

    def apply(self, draft: Draft) -> str:
        vehicle = draft.get(Vehicle, self.vehicle)
        draft.put(replace(vehicle, wear=after_repair(vehicle.wear)))
        draft.log(VehicleBefell(draft.who(vehicle.id), "repaired"))
        return f"repairing {vehicle.name}"


class RetimeTrouble(Action, tag="RetimeTrouble", kw_only=True):
    """Change when a skid, leak or fire next tells. With no time, it is over: the leak plugged, the fire put out."""

    vehicle: str
    trouble: str
    seconds: int | None = None

    def apply(self, draft: Draft) -> str:
        ends = None if self.seconds is None else draft.now + self.seconds
        vehicle = change_wear(draft, self.vehicle, **{self.trouble: ends})
        return f"the {self.trouble} of {vehicle.name}"


class Travel(Action, tag="Travel", kw_only=True):
    """`load_kg` is what each traveller's horse carries. A lame horse ends the journey where it is."""

    ids: tuple[str, ...]
    transport: Transport
    km: int
    first_class: bool = False
    pay: bool = False
    load_kg: int = 0

    def _pay(self, draft: Draft, each: int) -> tuple[tuple[str, int], ...]:
        """Returns who could not, with the cash that they had."""
        debtors = []
        for who in self.ids:
            character = draft.get(Character, who)
            sheet = sheet_of(character)
            if sheet.cash < each:
                debtors.append((character.name, sheet.cash))
            put_sheet(draft, who, replace(sheet, cash=sheet.cash - each))
        return tuple(debtors)

    def apply(self, draft: Draft) -> str:
        if not self.ids:
            raise Refusal("Select someone first.")
        each = fare(rules_of(draft), self.transport, self.km, first_class=self.first_class)
        seconds = travel_seconds(self.transport, self.km)
        lameness = None
        if risks_lameness(rules_of(draft), self.transport, self.load_kg):
            riders = [draft.get(Character, who).subject for who in self.ids]
            lameness = roll_lameness(draft.dice, riders, seconds)
        debtors = self._pay(draft, each) if self.pay else ()
        event = SetOut(draft.group(self.ids), self.transport, self.km, seconds, each, debtors)
        if lameness:
            event = replace(event, lame_horse_of=draft.who(lameness.rider.id), lame_on_day=lameness.day)
            seconds = min(seconds, lameness.day * DAY)
        draft.announce(event)
        part_company(draft, self.ids)
        for who in self.ids:
            break_rest(draft, who, seconds)
        AdvanceTime(seconds=seconds).apply(draft)
        return f"travelling {self.km} km"
