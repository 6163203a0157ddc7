"""Editing, crewing and repairing vehicles, and travelling."""

from msgspec.structs import replace

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.actions.combatants import Arrival, enlist
from stocs_desktop.campaign.actions.roster import names_text
from stocs_desktop.campaign.actions.sheets import put_sheet
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Character, Vehicle
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.events import Noted
from stocs_desktop.campaign.vehicles.crew import driver_of, ride_of, seat, unseat
from stocs_desktop.campaign.vehicles.mishaps import change_wear
from stocs_desktop.campaign.wording import money, span_text
from stocs_desktop.rules.dice import Ask
from stocs_desktop.rules.time import DAY
from stocs_desktop.rules.vehicles.chassis import Transport
from stocs_desktop.rules.vehicles.state import DRIVER, Wear
from stocs_desktop.rules.vehicles.travel import fare, risks_lameness, travel_seconds


class EditVehicle(Action):
    """Also creates one. A run of edits with the same `field` is one step."""

    vehicle: Vehicle
    what: str
    field: str = ""

    def apply(self, draft: Draft) -> str:
        vehicle = self.vehicle
        if len(vehicle.seats) > vehicle.chassis.seats:
            raise Refusal(f"{len(vehicle.seats)} people are in {vehicle.name}. Empty some seats first.")
        if any(taken.place >= vehicle.chassis.seats for taken in vehicle.seats):
            kept = {taken.place for taken in vehicle.seats}
            free = (place for place in reversed(range(vehicle.chassis.seats)) if place not in kept)
            moved = (s if s.place < vehicle.chassis.seats else replace(s, place=next(free)) for s in vehicle.seats)
            vehicle = replace(vehicle, seats=tuple(sorted(moved, key=lambda taken: taken.place)))
        draft.put(vehicle)
        change_wear(draft, vehicle.id)
        return self.what

    @property
    def merge_key(self) -> str:
        return f"{self.vehicle.id} {self.field}" if self.field else ""


class TakeSeat(Action):
    """If the vehicle is in the fight, so is whoever gets in."""

    vehicle: str
    place: int
    who: str

    def apply(self, draft: Draft) -> str:
        vehicle, character = draft.get(Vehicle, self.vehicle), draft.get(Character, self.who)
        if character.role == "template" or character.archived:
            raise Refusal(
                f"{character.name} is {'archived' if character.archived else 'a template'}, and cannot take a seat."
            )
        if not 0 <= self.place < vehicle.chassis.seats:
            raise Refusal(f"{vehicle.name} has no such seat.")
        seat(draft, vehicle.id, self.place, self.who)
        fight, present = draft.fight, draft.combatant(vehicle.id)
        if fight and present and not fight.ended:
            if not draft.combatant(self.who):
                enlist(draft, fight, [self.who], Arrival(present.side, present.presence == "waiting", present.arrives))
            if self.place == DRIVER:
                draft.put(replace(draft.member(vehicle.id), side=draft.member(self.who).side))
            if fight.running and self.place == DRIVER:
                draft.log(Noted(f"{character.name} takes the controls of {vehicle.name}"), [self.who, vehicle.id])
        return f"seating {character.name}"


class GetOut(Action):
    ids: tuple[str, ...]

    def apply(self, draft: Draft) -> str:
        for vehicle in {ride[0].id: ride[0] for who in self.ids if (ride := ride_of(draft, who))}.values():
            leaving = tuple(taken.who for taken in vehicle.seats if taken.who in self.ids)
            verb = "gets" if len(leaving) == 1 else "get"
            draft.log(Noted(f"{names_text(draft, leaving)} {verb} out of {vehicle.name}"), [*leaving, vehicle.id])
            if driver_of(vehicle) in leaving and (combatant := draft.combatant(vehicle.id)):
                draft.set_stance(combatant, moving=False, evading=False)
        unseat(draft, self.ids)
        return f"{names_text(draft, self.ids)} getting out"


class Repair(Action):
    """Puts everything right, but loads no guns."""

    vehicle: str

    def apply(self, draft: Draft) -> str:
        vehicle = draft.get(Vehicle, self.vehicle)
        draft.put(replace(vehicle, wear=Wear(magazines=vehicle.wear.magazines)))
        draft.log(Noted(f"{vehicle.name} is repaired"), [vehicle.id])
        return f"repairing {vehicle.name}"


class RetimeTrouble(Action):
    """Change when a skid, leak or fire next tells. With no time, it is over: the leak plugged, the fire put out."""

    vehicle: str
    trouble: str
    seconds: int | None = None

    def apply(self, draft: Draft) -> str:
        ends = None if self.seconds is None else draft.now + self.seconds
        return f"the {self.trouble} of {change_wear(draft, self.vehicle, **{self.trouble: ends}).name}"


class Travel(Action):
    """`load_kg` is what each traveller's horse carries. A lame horse ends the journey where it is."""

    ids: tuple[str, ...]
    transport: Transport
    km: int
    first_class: bool = False
    pay: bool = False
    load_kg: int = 0

    def _until_lame(self, draft: Draft, seconds: int) -> tuple[int, str]:
        for day in range(1, -(-seconds // DAY) + 1):
            for who in self.ids:
                subject = draft.get(Character, who).subject
                if (
                    draft.dice.roll(Ask("lameness", subject, f"Day {day}: the horse goes lame on a 1", sides=20)).total
                    == 1
                ):
                    km = min(self.km, day * self.transport.km_a_day)
                    return min(
                        seconds, day * DAY
                    ), f"{subject.name}’s horse goes lame on day {day} (d20 rolled 1), after {km} km"
        return seconds, ""

    def apply(self, draft: Draft) -> str:
        names, transport = names_text(draft, self.ids), self.transport
        each, seconds = (
            fare(draft.rulebook, transport, self.km, first_class=self.first_class),
            travel_seconds(transport, self.km),
        )
        lines = [f"{transport.name}: {self.km} km at {transport.km_a_day} km a day, {span_text(seconds)} in all"]
        lines += [f"Fare {money(each)} each, {money(each * len(self.ids))} together"] * bool(each)
        lame = ""
        if risks_lameness(draft.rulebook, transport, self.load_kg):
            seconds, lame = self._until_lame(draft, seconds)
        for who in self.ids if self.pay else ():
            sheet = draft.get(Character, who).sheet
            if sheet.cash < each:
                lines.append(f"{draft.participant(who).name} had only {money(sheet.cash)}, and now owes the rest")
            put_sheet(draft, who, replace(sheet, cash=sheet.cash - each))
        draft.announce(
            Noted(
                f"{names} {'sets' if len(self.ids) == 1 else 'set'} out",
                lame and "A horse goes lame",
                (*lines, *[lame] * bool(lame)),
            ),
            self.ids,
        )
        AdvanceTime(seconds).apply(draft)
        return f"travelling {self.km} km"
