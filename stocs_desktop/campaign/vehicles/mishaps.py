"""What follows a hit on a vehicle or a bad drive roll: penetration, crash checks and crashes."""

from typing import Any

from msgspec.structs import replace

from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Vehicle
from stocs_desktop.campaign.events import Damaged, Drove, Noted, Strike
from stocs_desktop.campaign.stocs import injury
from stocs_desktop.campaign.vehicles.crew import contender, driver_of, is_moving
from stocs_desktop.campaign.view import View
from stocs_desktop.campaign.wording import number, signed, span_text
from stocs_desktop.rules.combat.impact import Threat
from stocs_desktop.rules.dice import Ask, Pool, Subject, roll_pool
from stocs_desktop.rules.tasks import roll_task
from stocs_desktop.rules.terms import Term, Terms, nonzero
from stocs_desktop.rules.time import MINUTE
from stocs_desktop.rules.vehicles.driving import crash_dice, split_evenly
from stocs_desktop.rules.vehicles.hit import VehicleHit, is_wrecked
from stocs_desktop.rules.vehicles.state import DRIVER, stoppage, top_speed
from stocs_desktop.rules.wounds.damage import past_armour, roll_damage


def change_wear(draft: Draft, id: str, **changes: Any) -> Vehicle:
    """A wreck has nothing left to burn or leak, and whatever cannot move has stopped."""
    vehicle = draft.get(Vehicle, id)
    wear = replace(vehicle.wear, **changes)
    if is_wrecked(draft.rulebook, wear.vam):
        wear = replace(wear, skid=None, leak=None, fire=None)
    draft.put(vehicle := replace(vehicle, wear=wear))
    if stoppage(draft.rulebook, wear) and (combatant := draft.combatant(id)):
        draft.set_stance(combatant, moving=False, evading=False)
    return vehicle


def _roller(view: View, vehicle: Vehicle) -> Subject:
    return injury.subject_of(view, driver_of(vehicle) or vehicle.id)


def _hit_occupant(draft: Draft, vehicle: Vehicle, hit: VehicleHit, threat: Threat, *, driver: bool) -> str:
    people = [
        seat.who for seat in vehicle.seats if (seat.place == DRIVER) == driver and not draft.condition(seat.who).dead
    ]
    if not people:
        return "nobody is there"
    who = people[0]
    if len(people) > 1:
        names = ", ".join(f"{n} {draft.participant(person).name}" for n, person in enumerate(people[:4], 1))
        who = people[
            draft.dice.roll(Ask("passenger", _roller(draft, vehicle), f"Who is hit: {names}", sides=len(people))).total
            - 1
        ]
    subject, (through, scale) = injury.subject_of(draft, who), past_armour(hit.blow)
    inside = replace(threat, missile=False, barrier=None)
    strike = injury.land(draft, who, through // scale, inside, injury.place_hit(draft, who, subject))
    draft.log(Damaged(subject.name, (strike,), why=f"is hit in {vehicle.name}"), [who, vehicle.id])
    return subject.name


def _penetrate(draft: Draft, id: str, hit: VehicleHit, threat: Threat) -> str:
    rulebook, vehicle = draft.rulebook, draft.get(Vehicle, id)
    wear, roller = vehicle.wear, _roller(draft, vehicle)
    face = draft.dice.roll(Ask("penetration", roller, f"Penetration of {vehicle.name}")).total
    match effect := next(row.effect for row in rulebook.penetrations if row.low <= face <= row.high):
        case "driver" | "passenger":
            told = f"{effect} hit: {_hit_occupant(draft, vehicle, hit, threat, driver=effect == 'driver')}"
        case "engine":
            slowed = change_wear(draft, id, engine_hits=wear.engine_hits + 1)
            told = f"engine hit, top speed now {top_speed(slowed.chassis, slowed.wear)} km/h"
        case "steering":
            change_wear(draft, id, steering_hits=wear.steering_hits + 1)
            told = f"steering hit, agility {signed(rulebook.steering_damage)}"
        case "cargo":
            lost = [weapon.name for weapon in vehicle.chassis.weapons if weapon.name not in wear.lost_weapons][:1]
            change_wear(draft, id, lost_weapons=(*wear.lost_weapons, *lost), cargo_lost=wear.cargo_lost or not lost)
            told = f"{lost[0] if lost else 'cargo'} lost"
        case "fuel":
            seconds = max(1, roll_pool(draft.dice, "leak", roller, "Minutes of fuel left", rulebook.fuel_leak)) * MINUTE
            change_wear(draft, id, leak=min(draft.now + seconds, wear.leak or draft.now + seconds))
            told = f"fuel leak, stops within {span_text(seconds)}"
        case "fire":
            change_wear(draft, id, fire=wear.fire or draft.now + rulebook.round_seconds)
            told = f"on fire, {number(-rulebook.fire_vam)} VAM a round"
    return f"Penetration d10 rolled {face}: {told}"


def suffer(draft: Draft, id: str, hit: VehicleHit, threat: Threat) -> tuple[str, ...]:
    """Returns what the penetration rolls did. Wounds and crashes are logged in their own right."""
    vehicle = draft.get(Vehicle, id)
    moving = is_moving(draft, vehicle)
    change_wear(draft, id, vam=vehicle.wear.vam + hit.vam)
    effects = tuple(_penetrate(draft, id, hit, threat) for _ in range(hit.penetration_rolls))
    if hit.crash_check and moving:
        check_for_crash(draft, id)
    return effects


def road_terms(view: View) -> Terms:
    return nonzero("Conditions", view.fight.conditions if view.fight else 0)


def crash_check_terms(view: View, vehicle: Vehicle) -> Terms:
    return (*contender(view, vehicle).terms, *road_terms(view), Term("Crash check", view.rulebook.crash_check_modifier))


def check_for_crash(draft: Draft, id: str) -> None:
    """A pass is a skid until the end of the next round. With nobody able at the wheel there is no roll."""
    vehicle, rulebook = draft.get(Vehicle, id), draft.rulebook
    driver = driver_of(vehicle)
    if driver and not draft.condition(driver).down:
        subject = injury.subject_of(draft, driver)
        check = roll_task(
            draft.dice, "crash_check", subject, f"Crash check for {vehicle.name}", crash_check_terms(draft, vehicle)
        )
        result = f"Skids, {number(-rulebook.skid_vam)} VAM" if check.success else "Loses control"
        draft.log(Drove(subject.name, f"fights to hold {vehicle.name}", check, result), [driver, id])
        if check.success:
            change_wear(draft, id, skid=draft.now + 2 * rulebook.round_seconds)
            return
    crash(draft, id)


def crash(draft: Draft, id: str) -> None:
    vehicle, rulebook, fight = draft.get(Vehicle, id), draft.rulebook, draft.fight
    chassis, usual = vehicle.chassis, fight.chase.terrain.crash_kmh if fight and fight.chase else rulebook.crash_kmh
    kmh = min(usual, top_speed(chassis, vehicle.wear))
    living = [seat for seat in vehicle.seats if not draft.condition(seat.who).dead]
    if living:
        label = f"{vehicle.name} crashes. At what speed?"
        [speed] = draft.dice.measure(_roller(draft, vehicle), label, [("Speed", kmh)], "km/h")
        kmh = round(speed)
    change_wear(draft, id, crashed=True, skid=None)
    for seat in living:
        subject = injury.subject_of(draft, seat.who)
        helps = {"belt": seat.belted, "airbags": chassis.airbags, "crash equipment": chassis.crash_equipment}
        helping = [name for name, has in helps.items() if has]
        pool = Pool(crash_dice(rulebook, kmh, len(helping)))
        damage = roll_damage(draft.dice, rulebook, subject, pool, label=f"Crash damage to {subject.name}")
        strikes = [
            Strike(damage, cause=f"Crash at {kmh} km/h" + f", halved for {' and '.join(helping)}" * bool(helping))
        ]
        for share in split_evenly(damage.total, rulebook.crash_locations):
            if share and not draft.condition(seat.who).dead:
                strikes.append(
                    injury.land(draft, seat.who, share, Threat(), injury.place_hit(draft, seat.who, subject))
                )
        draft.log(Damaged(subject.name, tuple(strikes), why="is in the crash"), [seat.who, id])
    draft.announce(Noted(f"{vehicle.name} crashes", f"{kmh} km/h"), [id])
