"""What follows a hit on a vehicle or a bad drive roll: penetration, crash checks and crashes."""

from typing import Any

from msgspec.structs import replace

from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Vehicle
from stocs_desktop.campaign.stocs import injury
from stocs_desktop.campaign.stocs.events.combat import Damaged, Penetration, Strike
from stocs_desktop.campaign.stocs.events.vehicles import CrashChecked, Crashed
from stocs_desktop.campaign.vehicles.crew import contender, driver_of, is_moving
from stocs_desktop.campaign.view import View
from stocs_desktop.rules.combat.impact import Threat
from stocs_desktop.rules.dice import Ask, Pool, Subject, roll_pool
from stocs_desktop.rules.tasks import roll_task
from stocs_desktop.rules.terms import Term, Terms, nonzero
from stocs_desktop.rules.time import MINUTE
from stocs_desktop.rules.vehicles.driving import crash_dice, split_evenly
from stocs_desktop.rules.vehicles.hit import VehicleHit, is_wrecked
from stocs_desktop.rules.vehicles.state import DRIVER, Seat, stoppage, top_speed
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
        return ""
    who = people[0]
    if len(people) > 1:
        names = ", ".join(f"{n} {draft.participant(person).name}" for n, person in enumerate(people[:4], 1))
        who = people[
            draft.dice.roll(Ask("passenger", _roller(draft, vehicle), f"Who is hit: {names}", sides=len(people))).total
            - 1
        ]
    subject, (through, scale) = injury.subject_of(draft, who), past_armour(hit.blow)
    inside = replace(threat, missile=False, barrier=None)
    with draft.aside() as effects:
        strike = injury.land(draft, who, through // scale, inside, injury.place_hit(draft, who, subject))
    draft.log(Damaged(draft.who(who), (strike,), cause="penetration", vehicle=draft.who(vehicle.id)), effects)
    return subject.name


def _penetrate(draft: Draft, id: str, hit: VehicleHit, threat: Threat) -> Penetration:
    rulebook, vehicle = draft.rulebook, draft.get(Vehicle, id)
    wear, roller = vehicle.wear, _roller(draft, vehicle)
    face = draft.dice.roll(Ask("penetration", roller, f"Penetration of {vehicle.name}")).total
    match effect := next(row.effect for row in rulebook.penetrations if row.low <= face <= row.high):
        case "driver" | "passenger":
            return Penetration(face, effect, _hit_occupant(draft, vehicle, hit, threat, driver=effect == "driver"))
        case "engine":
            slowed = change_wear(draft, id, engine_hits=wear.engine_hits + 1)
            return Penetration(face, effect, amount=top_speed(slowed.chassis, slowed.wear))
        case "steering":
            change_wear(draft, id, steering_hits=wear.steering_hits + 1)
            return Penetration(face, effect, amount=rulebook.steering_damage)
        case "cargo":
            for weapon in vehicle.chassis.weapons:
                if weapon.id not in wear.lost_weapons:
                    change_wear(draft, id, lost_weapons=(*wear.lost_weapons, weapon.id))
                    return Penetration(face, effect, weapon.name)
            change_wear(draft, id, cargo_lost=True)
            return Penetration(face, effect)
        case "fuel":
            seconds = max(1, roll_pool(draft.dice, "leak", roller, "Minutes of fuel left", rulebook.fuel_leak)) * MINUTE
            change_wear(draft, id, leak=min(draft.now + seconds, wear.leak or draft.now + seconds))
            return Penetration(face, effect, amount=seconds)
        case "fire":
            change_wear(draft, id, fire=wear.fire or draft.now + rulebook.round_seconds)
            return Penetration(face, effect, amount=rulebook.fire_vam)


def suffer(draft: Draft, id: str, hit: VehicleHit, threat: Threat) -> tuple[Penetration, ...]:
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
    vehicle = draft.get(Vehicle, id)
    rulebook = draft.rulebook
    driver = driver_of(vehicle)
    if not driver or draft.condition(driver).down:
        crash(draft, id)
        return
    subject = injury.subject_of(draft, driver)
    terms = crash_check_terms(draft, vehicle)
    check = roll_task(draft.dice, "crash_check", subject, f"Crash check for {vehicle.name}", terms)
    with draft.aside() as effects:
        if check.success:
            change_wear(draft, id, skid=draft.now + 2 * rulebook.round_seconds)
        else:
            crash(draft, id)
    draft.log(CrashChecked(draft.who(driver), draft.who(id), check, rulebook.skid_vam), effects)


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
    with draft.aside() as effects:
        for seat in living:
            _throw_about(draft, vehicle, seat, kmh)
    draft.announce(Crashed(draft.who(id), kmh), effects)


def _throw_about(draft: Draft, vehicle: Vehicle, seat: Seat, kmh: int) -> None:
    rulebook = draft.rulebook
    subject = injury.subject_of(draft, seat.who)
    helps = {
        "belt": seat.belted,
        "airbags": vehicle.chassis.airbags,
        "crash equipment": vehicle.chassis.crash_equipment,
    }
    helping = [name for name, has in helps.items() if has]
    pool = Pool(crash_dice(rulebook, kmh, len(helping)))
    damage = roll_damage(draft.dice, rulebook, subject, pool, label=f"Crash damage to {subject.name}")
    strikes = [Strike(damage, cause=f"Crash at {kmh} km/h" + f", halved for {' and '.join(helping)}" * bool(helping))]
    with draft.aside() as effects:
        for share in split_evenly(damage.total, rulebook.crash_locations):
            if share and not draft.condition(seat.who).dead:
                location = injury.place_hit(draft, seat.who, subject)
                strikes.append(injury.land(draft, seat.who, share, Threat(), location))
    draft.log(Damaged(draft.who(seat.who), tuple(strikes), cause="crash"), effects)
