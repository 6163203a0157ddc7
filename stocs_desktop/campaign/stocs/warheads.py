"""A warhead going off among people: blast and fragments, smoke, phosphorus and gas."""

from contextlib import nullcontext

from msgspec.structs import replace

from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Character, Reminder, Smoke
from stocs_desktop.campaign.stocs.events.combat import Engulfed, FireStarted, SmokeRaised, Strike
from stocs_desktop.campaign.stocs.injury import is_finished, land, place_hit, subject_of
from stocs_desktop.rules.combat.attack import Fighter, Plan
from stocs_desktop.rules.combat.impact import Threat
from stocs_desktop.rules.dice import Pool, Subject, roll_pool
from stocs_desktop.rules.explosives.blast import Caught, Surroundings, exposure, fragment_factor
from stocs_desktop.rules.explosives.chemicals import Agent, after_dose, roll_dose
from stocs_desktop.rules.explosives.smoke import Screen, Spot, away_from, cloud_radius, roll_cloud
from stocs_desktop.rules.gear import Weapon
from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.tasks import roll_task
from stocs_desktop.rules.time import MINUTE
from stocs_desktop.rules.values import NAME_LIMIT, Value
from stocs_desktop.rules.wounds.damage import roll_damage
from stocs_desktop.rules.wounds.hit import as_victim, nerve_terms, panicked


class Area(Value):
    """Who is near a warhead, and in what surroundings."""

    caught: tuple[Caught, ...] = ()
    around: Surroundings = Surroundings()
    typed_fragments: bool = False


def usual_area(plan: Plan) -> Area:
    """Just the target, until the referee says who else is near."""
    target, charge = plan.target, plan.attacker.weapon.kind == "charge"
    prone = target.stance.prone or (isinstance(target, Fighter) and target.person.condition.down)
    return Area((Caught(target.subject.id, 0, charge, prone, target.stance.cover),), Surroundings(duds=True))


def agent_of(weapon: Weapon) -> Agent | None:
    return "lethal" if weapon.warhead == "lethal" else "incapacitating" if weapon.warhead == "incapacitating" else None


def reaches(rulebook: Rulebook, weapon: Weapon, metres: float) -> bool:
    """Whether someone standing in the open at that distance would feel it."""
    if weapon.warhead == "HE":
        return any(exposure(rulebook, weapon.blast, weapon.frag, Caught("", metres), Surroundings()))
    return weapon.bursts and metres <= cloud_radius(rulebook, weapon)


def dose(draft: Draft, who: str, agent: Agent, protection: int) -> list[Strike]:
    if not draft.find(Character, who):
        return []
    taken = roll_dose(draft.dice, draft.rulebook, as_victim(draft.rulebook, draft.person(who)), agent, protection)
    draft.set_condition(who, after_dose(draft.condition(who), taken, draft.now))
    return [draft.note_strike(who, Strike(dose=taken))]


def _shower(
    draft: Draft, roller: Subject, who: str, count: int, pool: Pool, threat: Threat, noun: str, area: Area
) -> list[Strike]:
    """Many small hits, each at its own location. They are dozens of dice, so the app rolls them unless asked."""
    strikes = []
    with nullcontext() if area.typed_fragments else draft.dice.hands_off():
        for n in range(1, count + 1):
            if is_finished(draft, who):
                break
            location, cause = place_hit(draft, who, roller), f"{noun} {n}"
            damage = roll_damage(draft.dice, draft.rulebook, roller, pool, label=cause)
            damage = replace(damage, factor=fragment_factor(area.around) if noun == "Fragment" else 1.0)
            strikes.append(land(draft, who, damage, threat, location, cause=cause))
    return strikes


def blast_one(draft: Draft, roller: Subject, caught: Caught, blast: int, frag: int, area: Area) -> None:
    """Blast strikes the torso past any personal armour. A vehicle's hull does count against it."""
    rulebook, who = draft.rulebook, caught.who
    dice, fragments = exposure(rulebook, blast, frag, caught, area.around)
    name, strikes = draft.participant(who).name, []
    with draft.aside() as effects:
        if dice:
            damage = roll_damage(draft.dice, rulebook, roller, Pool(dice), label=f"Blast on {name}")
            threat = Threat(0 if draft.find(Character, who) else 1)
            strikes.append(land(draft, who, damage, threat, None, harm="blast", cause="Blast"))
        strikes += _shower(
            draft, roller, who, fragments, rulebook.fragment, Threat(rulebook.fragment_armx), "Fragment", area
        )
    draft.log(Engulfed(draft.who(who), caught, dice, fragments, tuple(strikes)), effects)


def _burn(draft: Draft, roller: Subject, caught: Caught, area: Area) -> list[Strike]:
    """Everyone in the burst checks for panic, burnt or not."""
    rulebook, who = draft.rulebook, caught.who
    label = f"Places where {draft.participant(who).name} is burnt"
    burns = roll_pool(draft.dice, "burns", roller, label, rulebook.phosphorus_burns)
    strikes = _shower(draft, roller, who, burns, rulebook.phosphorus_damage, Threat(), "Burn", area)
    if draft.find(Character, who) and (victim := as_victim(rulebook, draft.person(who))).can_panic:
        check = roll_task(
            draft.dice, "panic", subject_of(draft, who), "Panic check", nerve_terms(rulebook, victim, hard=True)
        )
        if not check.success:
            draft.set_condition(who, panicked(rulebook, draft.condition(who), draft.now))
        strikes.append(draft.note_strike(who, Strike(panic=check)))
    return strikes


def _raise_smoke(draft: Draft, roller: Subject, weapon: Weapon, area: Area, spot: Spot, id: str) -> None:
    rulebook, now, radius = draft.rulebook, draft.now, cloud_radius(draft.rulebook, weapon)
    cloud = roll_cloud(draft.dice, rulebook, roller, weapon, spot, now, windy=area.around.windy)
    draft.put(Smoke(id, draft.campaign.fight, cloud))
    for caught in area.caught:
        if (combatant := draft.combatant(caught.who)) and (caught.behind or caught.metres <= radius):
            screens = (*away_from(combatant.stance.screens, spot.id), Screen(spot.id, caught.behind))
            draft.set_stance(combatant, screens=screens)
    formed = cloud.forms or now
    event = SmokeRaised(
        place=spot.name,
        metres_across=2 * radius,
        rounds_to_form=(formed - now) // rulebook.round_seconds,
        seconds=cloud.ends - formed,
        clears=cloud.ends,
        windy=area.around.windy,
    )
    draft.log(event, secret=True)
    if weapon.warhead == "phosphorus" and area.around.flammable:
        minutes = max(1, roll_pool(draft.dice, "fire", roller, "Minutes that the fire burns", rulebook.fire_lasting))
        draft.put(Reminder(f"{id} fire", f"The fire at {spot.name} burns out"[:NAME_LIMIT], now + minutes * MINUTE))
        draft.log(FireStarted(spot.name, minutes * MINUTE), secret=True)


def detonate(draft: Draft, roller: Subject, weapon: Weapon, area: Area, spot: Spot, id: str) -> None:
    """Logs one entry for each victim, nearest first."""
    area = replace(area, caught=tuple(caught for caught in area.caught if not caught.backblast))
    if weapon.warhead in ("smoke", "phosphorus"):
        _raise_smoke(draft, roller, weapon, area, spot, id)
    for caught in sorted(area.caught, key=lambda caught: caught.metres):
        who, agent = caught.who, agent_of(weapon)
        if is_finished(draft, who) or weapon.warhead == "smoke" or not caught.near:
            continue
        if weapon.warhead == "HE":
            blast_one(draft, roller, caught, weapon.blast, weapon.frag, area)
            continue
        strikes = []
        with draft.aside() as effects:
            if caught.metres <= cloud_radius(draft.rulebook, weapon):
                strikes = dose(draft, who, agent, caught.protection) if agent else _burn(draft, roller, caught, area)
        if agent and (combatant := draft.combatant(who)):
            draft.set_stance(combatant, protection=caught.protection)
        draft.log(Engulfed(draft.who(who), caught, strikes=tuple(strikes)), effects)
