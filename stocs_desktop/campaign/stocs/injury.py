"""Landing a blow on someone or something in the campaign."""

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.changes import lose_aim, note_strike, set_condition
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.events.combat import Strike
from stocs_desktop.campaign.stocs.lookups import condition_of, person_of, rules_of, sheet_of
from stocs_desktop.campaign.stocs.vehicles import mishaps  # as a module, since it lands blows on occupants in turn
from stocs_desktop.rules.common.body import Location
from stocs_desktop.rules.common.dice import Subject
from stocs_desktop.rules.stocs.combat.impact import Guard, Threat, guards, roll_guards
from stocs_desktop.rules.stocs.gear import Harm
from stocs_desktop.rules.stocs.vehicles.hit import is_wrecked, resolve_vehicle_hit
from stocs_desktop.rules.stocs.wounds.damage import Blow, Damage, roll_location
from stocs_desktop.rules.stocs.wounds.hit import after_hit, as_victim, resolve_hit


def has_acted(view: View, who: str) -> bool:
    """Whether their turn in this round is over or under way."""
    fight = view.fight
    combatant = view.combatant(who)
    if not fight or not fight.running or not combatant:
        return False
    return combatant.acted == fight.round or fight.actor == who


def is_finished(view: View, who: str) -> bool:
    """Further hits on the dead or the wrecked would change nothing."""
    vehicle = view.find(Vehicle, who)
    return is_wrecked(rules_of(view), vehicle.wear.vam) if vehicle else condition_of(view, who).dead


def subject_of(view: View, who: str) -> Subject:
    participant = view.participant(who)
    return participant.subject if isinstance(participant, Character) else Subject(who, participant.name)


def guards_of(view: View, who: str, threat: Threat, location: Location | None) -> tuple[Guard, ...]:
    target = view.participant(who)
    return guards(rules_of(view), threat, target.chassis if isinstance(target, Vehicle) else sheet_of(target), location)


def place_hit(draft: Draft, who: str, roller: Subject, called: Location | None = None) -> Location | None:
    """A vehicle has no locations but its weak spot."""
    if called or draft.find(Vehicle, who):
        return called
    return roll_location(draft.dice, rules_of(draft), roller)


def land(
    draft: Draft,
    who: str,
    damage: Damage | int,
    threat: Threat,
    location: Location | None,
    *,
    critical: bool = False,
    harm: Harm = "weapon",
    cause: str = "",
) -> Strike:
    """A person is hit in the torso if no location is given."""
    rulebook = rules_of(draft)
    target = draft.participant(who)
    location = location or (None if isinstance(target, Vehicle) else "torso")
    layers, rolls = roll_guards(draft.dice, subject_of(draft, who), guards_of(draft, who, threat, location))
    rolled, points = (None, damage) if isinstance(damage, int) else (damage, damage.total)
    strike = Strike(rolled, guards=rolls, cause=cause)
    blow = Blow(points, layers, critical, harm)
    if isinstance(target, Vehicle):
        dent = resolve_vehicle_hit(rulebook, blow, target.chassis.disability_level, target.wear.vam)
        return note_strike(
            draft, who, replace(strike, vehicle_hit=dent, penetrations=mishaps.suffer(draft, who, dent, threat))
        )
    person = person_of(draft, who)
    hit = resolve_hit(draft.dice, rulebook, as_victim(rulebook, person), blow, location or "torso")
    set_condition(draft, who, after_hit(rulebook, person.condition, hit, draft.now, has_acted=has_acted(draft, who)))
    if hit.aam:
        lose_aim(draft, who)
    return note_strike(draft, who, replace(strike, hit=hit))
