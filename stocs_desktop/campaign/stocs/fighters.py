"""The people and vehicles of the fight on screen, as the attack rules see them."""

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.turns import is_surprised
from stocs_desktop.campaign.maps.reading import has_run, layout_of, position_of
from stocs_desktop.campaign.model.entities import Character, Combatant
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.changes import set_condition
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.injury import subject_of
from stocs_desktop.campaign.stocs.lookups import (
    chase_of,
    condition_of,
    is_off_road,
    person_of,
    rules_of,
    setting_of,
    sheet_of,
    stance_of,
    tactics_of,
)
from stocs_desktop.campaign.stocs.smoke import smoke_in
from stocs_desktop.campaign.stocs.vehicles.chase import group_of
from stocs_desktop.campaign.stocs.vehicles.crew import is_moving, ride_of
from stocs_desktop.campaign.stocs.vehicles.mishaps import change_wear
from stocs_desktop.rules.common.ammunition import Magazines, rounds_left
from stocs_desktop.rules.common.geometry import Point
from stocs_desktop.rules.common.memory import remembered
from stocs_desktop.rules.common.weapons import in_hand, with_bare_hands
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.combat.attack import Fighter, Ride, Scene, Stance, Target, VehicleTarget
from stocs_desktop.rules.stocs.explosives.smoke import screens_on_map
from stocs_desktop.rules.stocs.gear import Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.vehicles.hit import is_wrecked
from stocs_desktop.rules.stocs.vehicles.manoeuvres import evasion_of
from stocs_desktop.rules.stocs.vehicles.state import Seat, mounted_id, post, total_vam


def mounted_weapons(view: View, who: str) -> tuple[Weapon, ...]:
    """Those of their vehicle that a driver or gunner can fire."""
    if not (ride := ride_of(view, who)):
        return ()
    vehicle, seat = ride
    if post(vehicle.chassis, seat.place) == "passenger" or is_wrecked(rules_of(view), vehicle.wear.vam):
        return ()
    intact = (weapon for weapon in vehicle.chassis.weapons if weapon.id not in vehicle.wear.lost_weapons)
    return tuple(replace(weapon, id=mounted_id(weapon), name=f"{weapon.name} (mounted)") for weapon in intact)


@remembered
def _own_weapons(rulebook: Rulebook, sheet: Sheet) -> tuple[Weapon, ...]:
    return with_bare_hands(sheet.weapons, rulebook.unarmed)


def weapons_at_hand(view: View, who: str) -> tuple[Weapon, ...]:
    return (*_own_weapons(rules_of(view), sheet_of(view.get(Character, who))), *mounted_weapons(view, who))


def as_ride(view: View, vehicle: Vehicle, *, gun: bool = False) -> Ride:
    rulebook = rules_of(view)
    combatant = view.combatant(vehicle.id)
    stance = stance_of(combatant) if combatant else Stance()
    moving = is_moving(view, vehicle)
    evasion = 0
    if moving and stance.evading:
        evasion = evasion_of(rulebook, vehicle.chassis, vehicle.wear, off_road=is_off_road(view))
    return Ride(vehicle.id, vehicle.chassis, stance, moving, evasion, total_vam(rulebook, vehicle.wear), gun)


def _manned_gun(view: View, combatant: Combatant, vehicle: Vehicle, seat: Seat) -> Weapon | None:
    """The mounted weapon that they have chosen. A gunner who has chosen nothing mans their seat's."""
    guns = mounted_weapons(view, combatant.who)
    if guns and not combatant.weapon and post(vehicle.chassis, seat.place) == "gunner":
        return guns[min(seat.place, len(guns)) - 1]
    return next((gun for gun in guns if gun.id == combatant.weapon), None)


def as_target(view: View, who: str, weapon_id: str = "") -> Target:
    """With the weapon in their hand, unless another is named."""
    return view.recall((as_target, who, weapon_id), lambda: _as_target(view, who, weapon_id))


def _as_target(view: View, who: str, weapon_id: str) -> Target:
    fight = view.fight
    combatant = view.combatant(who)
    if not fight or not combatant:
        raise Refusal("Choose an attacker and a target from this fight.")
    if vehicle := view.find(Vehicle, who):
        return VehicleTarget(
            subject_of(view, who), vehicle.chassis, vehicle.wear.vam, stance_of(combatant), as_ride(view, vehicle)
        )
    if weapon_id:
        combatant = replace(combatant, weapon=weapon_id)
    person = person_of(view, who)
    weapon = in_hand(person.sheet.weapons, rules_of(view).unarmed, combatant.weapon)
    magazines = person.condition.magazines
    aboard = None
    if ride := ride_of(view, who):
        vehicle, seat = ride
        gun = _manned_gun(view, combatant, vehicle, seat)
        aboard = as_ride(view, vehicle, gun=gun is not None)
        if gun:
            weapon = gun
            magazines = vehicle.wear.magazines
    return Fighter(
        person,
        weapon,
        stance_of(combatant),
        is_surprised(fight, combatant),
        magazines,
        aboard,
        tactics_of(combatant).aim,
        ran=has_run(fight, combatant),
    )


def as_fighter(view: View, who: str, weapon_id: str = "") -> Fighter:
    fighter = as_target(view, who, weapon_id)
    if not isinstance(fighter, Fighter):
        raise Refusal("A vehicle does not attack by itself: its gunners do.")
    return fighter


def set_magazines(draft: Draft, fighter: Fighter, magazines: Magazines) -> None:
    who = fighter.subject.id
    if fighter.ride and fighter.ride.gun and (ride := ride_of(draft, who)):
        vehicle, _ = ride
        change_wear(draft, vehicle.id, magazines=magazines)
    else:
        set_condition(draft, who, replace(condition_of(draft, who), magazines=magazines))


def _longest_range_in_chase(view: View) -> int:
    longest = 0
    for combatant in view.present():
        who = combatant.who
        if not combatant.vehicle and group_of(view, who) and not condition_of(view, who).down:
            longest = max(longest, as_fighter(view, who).weapon.range_m)
    return longest


def scene_for(view: View, attacker: str, target: str) -> Scene:
    if not (fight := view.fight):
        return Scene()
    clouds = smoke_in(view)
    scene = Scene(now=view.now, round=fight.round if fight.running else 0, dark=setting_of(fight).dark, clouds=clouds)
    chase = chase_of(fight)
    if not chase:
        return scene
    groups = {group_of(view, attacker), group_of(view, target)}
    if groups != {"pursuers", "quarry"}:
        return replace(scene, left_behind=len(groups) > 1)
    escaped = chase.outcome == "escaped"
    return replace(scene, chase_band=chase.band, escaped=escaped, longest_range_m=_longest_range_in_chase(view))


def with_map_smoke(view: View, scene: Scene, attacker: str, spot: Point) -> Scene:
    start = position_of(view, attacker)
    if not start or not scene.clouds:
        return scene
    own, theirs = screens_on_map(layout_of(view), scene.clouds, start, spot)
    return replace(scene, attacker_screens=own, target_screens=theirs)


def warheads_at_hand(view: View, who: str) -> list[Weapon]:
    """Those that could be sent to a spot. Any that is in their hand comes first, and the empty come last."""
    if not view.combatant(who):
        return []
    held = as_fighter(view, who).weapon.id

    def place(weapon: Weapon) -> tuple[bool, bool]:
        is_empty = weapon.magazine > 0 and not rounds_left(as_fighter(view, who, weapon.id).magazines, weapon)
        return is_empty, weapon.id != held

    return sorted((weapon for weapon in weapons_at_hand(view, who) if weapon.has_warhead and weapon.flies), key=place)
