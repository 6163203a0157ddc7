"""Landing a blow on someone or something in the campaign."""

from msgspec.structs import replace

from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Vehicle
from stocs_desktop.campaign.events import Strike
from stocs_desktop.campaign.view import View
from stocs_desktop.rules.body import Location
from stocs_desktop.rules.combat.attack import worn_layers
from stocs_desktop.rules.vehicles.hit import hull, resolve_vehicle_hit
from stocs_desktop.rules.wounds.damage import Blow, Damage, Layer
from stocs_desktop.rules.wounds.hit import after_hit, as_victim, resolve_hit


def has_acted(view: View, who: str) -> bool:
    """Whether their turn in this round is over or under way."""
    fight, combatant = view.fight, view.combatant(who)
    if not fight or not fight.running or not combatant:
        return False
    return combatant.acted == fight.round or fight.actor == who


def protection(view: View, who: str, location: Location | None, armx: float) -> tuple[Layer, ...]:
    """What stands in the way at a location. On a vehicle, any location is a weak spot."""
    target = view.participant(who)
    if isinstance(target, Vehicle):
        return hull(target.chassis.av, armx, called=location is not None) if armx else ()
    return worn_layers(target.sheet, location, armx) if armx and location else ()


def land(draft: Draft, who: str, blow: Blow, location: Location | None, damage: Damage | None = None) -> Strike:
    """`blow` already has its layers. A person is hit in the torso if no location is given."""
    rulebook, target = draft.rulebook, draft.participant(who)
    if isinstance(target, Vehicle):
        dent = resolve_vehicle_hit(rulebook, blow, target.chassis.disability_level, target.vam)
        draft.put(replace(target, vam=target.vam + dent.vam))
        return Strike(damage, vehicle_hit=dent)
    person = draft.person(who)
    hit = resolve_hit(draft.dice, rulebook, as_victim(rulebook, person), blow, location or "torso")
    condition = after_hit(rulebook, person.condition, hit, draft.now, has_acted=has_acted(draft, who))
    draft.set_condition(who, condition)
    return Strike(damage, hit)
