"""The 2D6 rules, as the tracker and the clock see them."""

from collections.abc import Container

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.medics import are_parted, medic_subject
from stocs_desktop.campaign.engine.ruleset import Badge, Blood, Meter, RosterSummary, Summary
from stocs_desktop.campaign.model.entities import Character, Combatant
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.text.wording import capitalised, percent
from stocs_desktop.campaign.traveller.bodies import body_of, keep, rules_of, upshot, weapon_in_hand
from stocs_desktop.campaign.traveller.events import Endured, Upshot
from stocs_desktop.campaign.traveller.treatment import finish_treatment, patients, stop_treatment, treatment_terms
from stocs_desktop.campaign.traveller.words import (
    BEGAN,
    bleed_out_text,
    injury_text,
    location_of,
    severity_text,
    thresholds_text,
    worn_text,
)
from stocs_desktop.rules.common.dice import Ask
from stocs_desktop.rules.common.terms import Term, Terms
from stocs_desktop.rules.stocs.characters.legality import Problem
from stocs_desktop.rules.stocs.wounds.condition import Countdown
from stocs_desktop.rules.traveller.profile import PHYSICALS, Arm, Profile
from stocs_desktop.rules.traveller.rulebook import TravellerRulebook
from stocs_desktop.rules.traveller.throws import SIDES, dm, end_chance, throw_chance
from stocs_desktop.rules.traveller.vitals import STATES, Body, State, Vitals
from stocs_desktop.rules.traveller.wounds import consciousness_dice, end_round

_BADGES: dict[State, Badge] = {
    "unconscious": Badge("Unconscious", "warning", "moon"),
    "shock": Badge("In shock", "warning", "triangle-alert"),
    "bleeding": Badge("Bleeding out", "danger", "droplet"),
}


def _next_roll(rulebook: TravellerRulebook, body: Body) -> str:
    """The chance of coming round at a round's end."""
    if "unconscious" in body.vitals.states:
        return f"{percent(end_chance(body, consciousness_dice(rulebook, body)))} to wake"
    return f"{percent(end_chance(body, rulebook.end_dice))} to recover" * ("shock" in body.vitals.states)


class TravellerRuleset:
    headings = ("Order", "Name and side", "Characteristics", "Wounds", "State", "Blood loss")

    def unhurt(self) -> Vitals:
        return Vitals()

    def blank_sheet(self, view: View) -> Profile:
        return Profile()

    def initiative(self, view: View, character: Character, combatant: Combatant) -> Terms:
        if combatant.order_roll and rules_of(view).rolled_order:
            return combatant.order_roll
        return (Term("DEX", body_of(view, character.id).score("DEX")),)

    def held_weapon(self, view: View, who: str) -> Arm:
        return weapon_in_hand(view, who)

    def roll_order(self, draft: Draft) -> None:
        rulebook = rules_of(draft)
        for combatant in (c for c in draft.present() if not c.order_roll) if rulebook.rolled_order else ():
            body = body_of(draft, combatant.who)
            bonus = dm(rulebook, body.score("DEX"))
            rolled = draft.dice.roll(Ask("initiative", body.subject, "Turn order", 2, SIDES, bonus)).total
            draft.put(replace(combatant, order_roll=(Term("2D", rolled), Term("DEX DM", bonus))))

    def begin_turn(self, draft: Draft, character: Character) -> None:
        pass

    def drop_out(self, draft: Draft, who: str) -> None:
        for patient, medic in patients(draft):
            if medic.id == who:
                stop_treatment(draft, patient, medic)

    def leave(self, draft: Draft, leaving: Container[str]) -> None:
        for patient, medic in patients(draft):
            if are_parted(medic.id, patient, leaving):
                stop_treatment(draft, patient, medic)

    def fall_due(self, draft: Draft, character: Character, countdown: Countdown) -> bool:
        rulebook, body = rules_of(draft), body_of(draft, character.id)
        medic = body.vitals.medic
        course = end_round(draft.dice, rulebook, finish_treatment(draft, body, medic) if medic else body)
        keep(draft, course.body.changed(round_ends=None))
        told = upshot(course)
        if told != Upshot():
            draft.log(Endured(draft.who(character.id), told))
        # The round before the first death roll is the last chance to do anything about it.
        last_chance = told.blood and told.blood[1] < body.deadly_at <= told.blood[1] + rulebook.blood_per_round
        return bool(medic or told.dead or told.began or "unconscious" in told.ended or last_chance)

    def describe(self, view: View, character: Character, countdown: Countdown) -> tuple[Badge, str]:
        rulebook, body, name = rules_of(view), body_of(view, character.id), character.name
        if medic := body.vitals.medic:
            odds = percent(throw_chance(rulebook, treatment_terms(view, medic)))
            return Badge(f"{medic_subject(view, medic).name} treats {name}", "accent", "heart-pulse"), f"{odds} throw"
        for state in reversed(STATES):
            if state in body.vitals.states:
                rises = f"Blood loss {body.vitals.blood_loss + rulebook.blood_per_round}"
                what = rises if state == "bleeding" else _next_roll(rulebook, body)
                what = "Its first round ends" if state in body.vitals.fresh else what
                return replace(_BADGES[state], text=f"{name}, {BEGAN[state]}"), what
        return Badge(f"{name} rallies", "muted", "bandage"), "Each 0 resets to half"

    def busy(self, view: View) -> dict[str, str]:
        return {medic.id: f"treating {view.participant(who).name}" for who, medic in patients(view)}

    def summary(self, view: View, character: Character) -> Summary:
        rulebook, body = rules_of(view), body_of(view, character.id)
        vitals, injuries = body.vitals, sorted(body.vitals.injuries, key=lambda injury: not injury.serious)
        states = [_BADGES[state] for state in STATES if state in vitals.states]
        resets = f"{' and '.join(body.zeros)} back next round" * bool(vitals.reset_due and body.zeros)
        states[1:1] = [Badge(odds, "muted")] if (odds := _next_roll(rulebook, body)) else []  # before any is cut off
        states += [Badge(resets, "muted")] * bool(resets)
        chips = (
            Badge(capitalised(severity_text(i.characteristic, i.serious)), "danger" if i.serious else "text")
            for i in injuries
        )
        timer = bleed_out_text(rulebook, body)
        return Summary(
            0,
            tuple(chips),
            tuple(location_of(injury.place) for injury in injuries),
            (Badge("Dead", "muted", "skull"),) if vitals.dead else tuple(states),
            details=(
                ", ".join(f"{name} {body.score(name)} of {body.profile.score(name)}" for name in PHYSICALS),
                *map(injury_text, injuries),
                f"Blood loss {vitals.blood_loss}: {thresholds_text(body)}",
                *[f"{timer} (rounds, this one included)"] * bool(timer),
            ),
            scores=tuple(Meter(name, body.score(name), body.profile.score(name)) for name in PHYSICALS),
            blood=Blood(vitals.blood_loss, body.shock_above, body.deadly_at, timer),
        )

    def roster_summary(self, view: View, character: Character) -> RosterSummary:
        body = body_of(view, character.id)
        vitals, lost = body.vitals, sum(body.profile.score(name) - body.score(name) for name in PHYSICALS)
        state = next((_BADGES[state] for state in reversed(STATES) if state in vitals.states), None)
        gear = ", ".join([*(weapon.name for weapon in body.profile.weapons), worn_text(body.profile)])
        return RosterSummary((body.profile.code,), state or Badge(f"{lost} damage" * bool(lost), "muted"), gear)

    def faults(self, view: View, character: Character) -> list[Problem]:
        return []
