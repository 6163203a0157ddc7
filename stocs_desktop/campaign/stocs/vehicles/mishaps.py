"""What follows a hit on a vehicle or a bad drive roll: penetration, crash checks and crashes."""

from typing import Any

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.events.combat import Damaged, Strike
from stocs_desktop.campaign.stocs.events.vehicles import CrashChecked, Crashed
from stocs_desktop.campaign.stocs.injury import Incoming, injure, place_hit, subject_of
from stocs_desktop.campaign.stocs.lookups import chase_of, condition_of, rules_of, setting_of
from stocs_desktop.campaign.stocs.vehicles.crew import contender, driver_of, is_moving
from stocs_desktop.rules.common.dice import Pool, Subject
from stocs_desktop.rules.common.terms import Term, Terms, nonzero
from stocs_desktop.rules.stocs.combat.impact import Threat
from stocs_desktop.rules.stocs.tasks import roll_task
from stocs_desktop.rules.stocs.vehicles.crash import control_of, crash_speed, roll_crash_injury, skid_ends
from stocs_desktop.rules.stocs.vehicles.hit import VehicleHit, occupant_dice
from stocs_desktop.rules.stocs.vehicles.penetration import Interior, Penetration, roll_penetration
from stocs_desktop.rules.stocs.vehicles.state import DRIVER, Seat, Wear, stoppage
from stocs_desktop.rules.stocs.vehicles.wear import after_crashing, damage_inside, settled_wear, threat_inside
from stocs_desktop.rules.stocs.wounds.damage import roll_damage


def set_wear(draft: Draft, id: str, wear: Wear) -> Vehicle:
    """Whatever cannot move has stopped."""
    wear = settled_wear(rules_of(draft), wear)
    vehicle = replace(draft.get(Vehicle, id), wear=wear)
    draft.put(vehicle)
    if stoppage(rules_of(draft), wear) and (combatant := draft.combatant(id)):
        draft.set_stance(combatant, moving=False, evading=False)
    return vehicle


def change_wear(draft: Draft, id: str, **changes: Any) -> Vehicle:
    return set_wear(draft, id, replace(draft.get(Vehicle, id).wear, **changes))


def _roller(view: View, vehicle: Vehicle) -> Subject:
    return subject_of(view, driver_of(vehicle) or vehicle.id)


def _living(view: View, vehicle: Vehicle) -> list[Seat]:
    return [seat for seat in vehicle.seats if not condition_of(view, seat.who).dead]


def _has_able_driver(view: View, vehicle: Vehicle) -> bool:
    driver = driver_of(vehicle)
    return bool(driver) and not condition_of(view, driver).down


def _interior(view: View, vehicle: Vehicle) -> Interior:
    people = {seat.place: subject_of(view, seat.who) for seat in _living(view, vehicle)}
    driver = people.pop(DRIVER, None)
    return Interior(vehicle.name, vehicle.chassis, vehicle.wear, driver, tuple(people.values()))


def _penetrate(draft: Draft, id: str, hit: VehicleHit, threat: Threat) -> Penetration:
    vehicle = draft.get(Vehicle, id)
    result = roll_penetration(
        draft.dice, rules_of(draft), _roller(draft, vehicle), _interior(draft, vehicle), draft.now
    )
    set_wear(draft, id, result.wear)
    if victim := result.victim:
        with draft.aside() as effects:
            location = place_hit(draft, victim.id, victim)
            strike = injure(draft, victim.id, Incoming(damage_inside(hit), threat_inside(threat), location))
        draft.log(Damaged(draft.who(victim.id), (strike,), cause="penetration", vehicle=draft.who(id)), effects)
    return result.penetration


def _hurt_everyone(draft: Draft, vehicle: Vehicle, dice: int) -> None:
    for seat in _living(draft, vehicle):
        subject = subject_of(draft, seat.who)
        with draft.aside() as effects:
            location = place_hit(draft, seat.who, subject)
            damage = roll_damage(draft.dice, rules_of(draft), subject, Pool(dice), label=f"Wreckage on {subject.name}")
            strike = injure(draft, seat.who, Incoming(damage, Threat(), location, cause="Wreckage"))
        draft.log(Damaged(draft.who(seat.who), (strike,), cause="wreck", vehicle=draft.who(vehicle.id)), effects)


def suffer(draft: Draft, id: str, hit: VehicleHit, threat: Threat) -> tuple[Penetration, ...]:
    """Returns what the penetration rolls did. Wounds and crashes are logged in their own right."""
    vehicle = draft.get(Vehicle, id)
    moving = is_moving(draft, vehicle)
    change_wear(draft, id, vam=vehicle.wear.vam + hit.vam)
    penetrations = tuple(_penetrate(draft, id, hit, threat) for _ in range(hit.penetration_rolls))
    if dice := occupant_dice(rules_of(draft), hit):
        _hurt_everyone(draft, vehicle, dice)
    if moving:
        keep_control(draft, id, jolted=hit.crash_check)
    return penetrations


def road_terms(view: View) -> Terms:
    if not view.fight:
        return ()
    return nonzero("Conditions", setting_of(view.fight).conditions)


def crash_check_terms(view: View, vehicle: Vehicle) -> Terms:
    return (
        *contender(view, vehicle).terms,
        *road_terms(view),
        Term("Crash check", rules_of(view).crash_check_modifier),
    )


def keep_control(draft: Draft, id: str, *, jolted: bool) -> None:
    """For a vehicle that was moving when something befell it."""
    vehicle = draft.get(Vehicle, id)
    able_driver = _has_able_driver(draft, vehicle)
    control = control_of(rules_of(draft), vehicle.chassis, vehicle.wear, able_driver=able_driver, jolted=jolted)
    if control == "crash":
        crash(draft, id)
    elif control == "crash check":
        _roll_crash_check(draft, vehicle)


def check_for_crash(draft: Draft, id: str) -> None:
    keep_control(draft, id, jolted=True)


def begin_vehicles_turn(draft: Draft, id: str) -> None:
    vehicle = draft.get(Vehicle, id)
    if is_moving(draft, vehicle) and not _has_able_driver(draft, vehicle):
        check_for_crash(draft, id)


def _roll_crash_check(draft: Draft, vehicle: Vehicle) -> None:
    rulebook = rules_of(draft)
    driver = _roller(draft, vehicle)
    terms = crash_check_terms(draft, vehicle)
    check = roll_task(draft.dice, "crash_check", driver, f"Crash check for {vehicle.name}", terms)
    with draft.aside() as effects:
        if check.success:
            change_wear(draft, vehicle.id, skid=skid_ends(rulebook, draft.now))
        else:
            crash(draft, vehicle.id)
    draft.log(CrashChecked(draft.who(driver.id), draft.who(vehicle.id), check, rulebook.skid_vam), effects)


def crash(draft: Draft, id: str) -> None:
    vehicle = draft.get(Vehicle, id)
    chase = chase_of(draft.fight)
    kmh = crash_speed(rules_of(draft), vehicle.chassis, vehicle.wear, chase.terrain if chase else None)
    living = _living(draft, vehicle)
    if living:
        label = f"{vehicle.name} crashes. At what speed?"
        [speed] = draft.dice.measure(_roller(draft, vehicle), label, [("Speed", kmh)], "km/h")
        kmh = round(speed)
    set_wear(draft, id, after_crashing(vehicle.wear))
    with draft.aside() as effects:
        for seat in living:
            _throw_about(draft, vehicle, seat, kmh)
    draft.announce(Crashed(draft.who(id), kmh), effects)


def _throw_about(draft: Draft, vehicle: Vehicle, seat: Seat, kmh: int) -> None:
    subject = subject_of(draft, seat.who)
    harm = roll_crash_injury(draft.dice, rules_of(draft), subject, vehicle.chassis, seat, kmh)
    cause = f"Crash at {kmh} km/h"
    if harm.safeguards:
        cause += f", halved for {' and '.join(harm.safeguards)}"
    strikes = [Strike(harm.damage, cause=cause)]
    with draft.aside() as effects:
        for share in harm.shares:
            if not condition_of(draft, seat.who).dead:
                location = place_hit(draft, seat.who, subject)
                strikes.append(injure(draft, seat.who, Incoming(share, Threat(), location)))
    draft.log(Damaged(draft.who(seat.who), tuple(strikes), cause="crash"), effects)
