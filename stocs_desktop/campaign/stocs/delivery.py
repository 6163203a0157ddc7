"""Where an attack's warhead lands, and its going off there."""

from msgspec.structs import replace

from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Character
from stocs_desktop.campaign.stocs.events.combat import Attacked
from stocs_desktop.campaign.stocs.injury import is_finished
from stocs_desktop.campaign.stocs.warheads import Area, blast_one, detonate
from stocs_desktop.campaign.table_dice import FAR
from stocs_desktop.campaign.wording import number
from stocs_desktop.rules.characters.person import task_terms
from stocs_desktop.rules.characters.skills import skill_for
from stocs_desktop.rules.combat.attack import Plan
from stocs_desktop.rules.combat.to_hit import is_on_the_move
from stocs_desktop.rules.explosives.blast import Caught, effective_blast
from stocs_desktop.rules.explosives.scatter import Scatter, likely_distance, roll_scatter
from stocs_desktop.rules.explosives.smoke import Spot, cloud_radius
from stocs_desktop.rules.tasks import roll_task


def _scatter(draft: Draft, plan: Plan, observer_id: str, *, ranged_in: bool) -> Scatter:
    """Doubled when indirect or at extreme range. A later shot is halved by an observer, or by a fixed mount."""
    rulebook, indirect, observed = draft.rulebook, "indirect" in plan.shot.options, None
    if ranged_in and indirect and draft.find(Character, observer_id) and not draft.condition(observer_id).down:
        observer = draft.person(observer_id)
        terms = task_terms(rulebook, observer, skill_for(rulebook, "observing"))
        observed = roll_task(draft.dice, "observer", observer.subject, "Correct the fire", terms)
    fixed = (
        "braced" in plan.shot.options and plan.attacker.weapon.mount == "tripod" and not is_on_the_move(plan.attacker)
    )
    halved = bool(observed and observed.success) if indirect else ranged_in and fixed
    doubled = indirect or plan.band == rulebook.range_bands[-1]
    scatter = roll_scatter(
        draft.dice, rulebook, plan.attacker.subject, plan.shot.range_m, doubled=doubled, halved=halved
    )
    return replace(scatter, observer=observed)


def _moved(draft: Draft, plan: Plan, area: Area, scatter: Scatter) -> Area:
    """Everyone's distance from where it really landed. The referee has the map, so has the last word."""
    known = {caught.who: caught for caught in area.caught if not caught.backblast}
    for other in draft.present():
        if other.who not in known and not is_finished(draft, other.who):
            stance, prone = other.stance, other.stance.prone or draft.is_down(other)
            known[other.who] = Caught(
                other.who, prone=prone, cover=stance.cover, protection=stance.protection, near=False
            )
    near = list(known.values())
    guesses = [(draft.participant(c.who).name, likely_distance(c.metres, scatter) if c.near else FAR) for c in near]
    label = f"It lands {number(scatter.metres)} m wide, at {scatter.direction} o’clock"
    metres = draft.dice.measure(plan.attacker.subject, label, guesses)
    moved = [
        replace(caught, metres=max(0, m), contact=caught.contact and not m, near=m >= 0)
        for caught, m in zip(near, metres, strict=True)
        if m >= 0 or caught.behind
    ]
    return replace(area, caught=tuple(moved))


def go_off(
    draft: Draft, plan: Plan, event: Attacked, area: Area, observer: str, id: str, *, ranged_in: bool
) -> Attacked:
    """`id` is for any cloud that it leaves."""
    weapon, subject, check = plan.attacker.weapon, plan.attacker.subject, event.check
    target = plan.target.subject.id
    spot = Spot(target, plan.target.subject.name)
    for caught in area.caught:
        if caught.backblast and weapon.backblast and not is_finished(draft, caught.who):
            blast_one(draft, subject, caught, weapon.backblast, 0, Area())
    if not weapon.bursts:
        return event
    if weapon.kind == "charge" and weapon.warhead == "HE":
        # A badly set charge is only weaker against what it was set on.
        on_target = replace(weapon, blast=effective_blast(weapon.blast, well_set=check.success))
        detonate(
            draft,
            subject,
            weapon,
            replace(area, caught=tuple(c for c in area.caught if c.who != target)),
            spot,
            id,
        )
        weapon, area = on_target, replace(area, caught=tuple(c for c in area.caught if c.who == target))
    elif weapon.flies and not check.success:
        if check.critical and area.around.duds:
            return replace(event, dud=True)
        scatter = _scatter(draft, plan, observer, ranged_in=ranged_in)
        event, area = replace(event, scatter=scatter), _moved(draft, plan, area, scatter)
        if scatter.metres > cloud_radius(draft.rulebook, weapon):
            # It makes a cloud of its own, which screens nobody until the referee says that it does.
            spot = Spot(id, f"{number(scatter.metres)} m from {spot.name}")
            area = replace(area, caught=tuple(replace(c, behind=False) for c in area.caught if c.near))
    detonate(draft, subject, weapon, area, spot, id)
    return event
