"""Reading and changing a 2D6 character's state."""

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.model.entities import Character, Combatant
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.traveller.events import Upshot
from stocs_desktop.rules.common.values import narrowed
from stocs_desktop.rules.common.weapons import in_hand
from stocs_desktop.rules.traveller.profile import PHYSICALS, Profile, Weapon
from stocs_desktop.rules.traveller.rulebook import TravellerRulebook
from stocs_desktop.rules.traveller.tactics import Tactics
from stocs_desktop.rules.traveller.vitals import STATES, Body, Vitals
from stocs_desktop.rules.traveller.wounds import Course, is_restless


def rules_of(view: View) -> TravellerRulebook:
    return narrowed(view.records.rulebook(), TravellerRulebook)


def profile_of(character: Character) -> Profile:
    return narrowed(character.sheet, Profile)


def tactics_of(combatant: Combatant) -> Tactics:
    return narrowed(combatant.tactics, Tactics)


def body_of(view: View, who: str) -> Body:
    character = view.get(Character, who)
    return Body(character.subject, profile_of(character), narrowed(view.state(who), Vitals))


def keep(draft: Draft, body: Body) -> None:
    """While a round's end can change anything, it is on the clock, in a fight or out of one."""
    vitals = body.vitals
    ends = None
    if is_restless(rules_of(draft), body):
        ends = draft.now + draft.round_seconds if vitals.round_ends is None else vitals.round_ends
    draft.set_state(body.subject.id, replace(vitals, round_ends=ends, medic=None if vitals.dead else vitals.medic))


def upshot(course: Course) -> Upshot:
    before = replace(course.body, vitals=course.before)
    after = course.body
    was = before.vitals
    now = after.vitals
    return Upshot(
        course.rolls,
        {
            name: (before.score(name), after.score(name))
            for name in PHYSICALS
            if before.score(name) != after.score(name)
        },
        now.injuries[len(was.injuries) :],
        (was.blood_loss, now.blood_loss, after.shock_above, after.deadly_at)
        if now.blood_loss != was.blood_loss
        else None,
        tuple(state for state in STATES if state in now.states - was.states),
        tuple(state for state in STATES if state in was.states - now.states),
        now.dead and not was.dead,
    )


def weapon_in_hand(view: View, who: str) -> Weapon:
    combatant = view.combatant(who)
    weapons = profile_of(view.get(Character, who)).weapons
    return in_hand(weapons, rules_of(view).unarmed, combatant.weapon if combatant else "")
