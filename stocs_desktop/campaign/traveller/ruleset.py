"""The 2D6 rules, as the tracker and the clock see them."""

from collections.abc import Collection

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.medics import are_parted
from stocs_desktop.campaign.engine.ruleset import Ruleset
from stocs_desktop.campaign.model.entities import Character, Combatant
from stocs_desktop.campaign.model.summaries import Badge, Blood, Meter, RosterSummary, Summary
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.text.wording import capitalised
from stocs_desktop.campaign.traveller import narration  # noqa: F401 - it gives this game's events their words
from stocs_desktop.campaign.traveller.bodies import body_of, rules_of, tactics_of, weapon_in_hand
from stocs_desktop.campaign.traveller.timer_kinds import TIMER_KINDS
from stocs_desktop.campaign.traveller.treatment import patients, stop_treatment
from stocs_desktop.campaign.traveller.words import (
    BADGES,
    bleed_out_text,
    injury_text,
    location_of,
    next_roll_text,
    severity_text,
    thresholds_text,
    worn_text,
)
from stocs_desktop.rules.common.dice import Ask
from stocs_desktop.rules.common.terms import Term, Terms
from stocs_desktop.rules.traveller.profile import PHYSICALS, Profile, Weapon
from stocs_desktop.rules.traveller.tactics import Tactics
from stocs_desktop.rules.traveller.throws import SIDES, dm
from stocs_desktop.rules.traveller.vitals import STATES, Vitals


class TravellerRuleset(Ruleset):
    timer_kinds = TIMER_KINDS
    headings = ("Order", "Name and side", "Characteristics", "Wounds", "State", "Blood loss")

    def unhurt(self) -> Vitals:
        return Vitals()

    def blank_sheet(self, view: View) -> Profile:
        return Profile()

    def fresh_tactics(self) -> Tactics:
        return Tactics()

    def initiative(self, view: View, combatant: Combatant) -> Terms:
        rolled = tactics_of(combatant).order_roll
        if rolled and rules_of(view).rolled_order:
            return rolled
        return (Term("DEX", body_of(view, combatant.who).score("DEX")),)

    def held_weapon(self, view: View, who: str) -> Weapon:
        return weapon_in_hand(view, who)

    def roll_order(self, draft: Draft) -> None:
        rulebook = rules_of(draft)
        if not rulebook.rolled_order:
            return
        for combatant in draft.present():
            if tactics_of(combatant).order_roll:
                continue
            body = body_of(draft, combatant.who)
            bonus = dm(rulebook, body.score("DEX"))
            rolled = draft.dice.roll(Ask("initiative", body.subject, "Turn order", 2, SIDES, bonus)).total
            draft.set_tactics(combatant, order_roll=(Term("2D", rolled), Term("DEX DM", bonus)))

    def drop_out(self, draft: Draft, who: str) -> None:
        for patient, medic in patients(draft):
            if medic.id == who:
                stop_treatment(draft, patient, medic)

    def leave(self, draft: Draft, leaving: Collection[str]) -> None:
        for patient, medic in patients(draft):
            if are_parted(medic.id, patient, leaving):
                stop_treatment(draft, patient, medic)

    def busy(self, view: View) -> dict[str, str]:
        return {medic.id: f"treating {view.participant(who).name}" for who, medic in patients(view)}

    def summary(self, view: View, who: str) -> Summary:
        rulebook = rules_of(view)
        body = body_of(view, who)
        vitals = body.vitals
        injuries = sorted(body.vitals.injuries, key=lambda injury: not injury.serious)
        states = [BADGES[state] for state in STATES if state in vitals.states]
        resets = f"{' and '.join(body.zeros)} back next round" * bool(vitals.reset_due and body.zeros)
        states[1:1] = (
            [Badge(odds, "muted")] if (odds := next_roll_text(rulebook, body)) else []
        )  # before any is cut off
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
        vitals = body.vitals
        lost = sum(body.profile.score(name) - body.score(name) for name in PHYSICALS)
        state = next((BADGES[state] for state in reversed(STATES) if state in vitals.states), None)
        gear = ", ".join([*(weapon.name for weapon in body.profile.weapons), worn_text(body.profile)])
        return RosterSummary((body.profile.code,), state or Badge(f"{lost} damage" * bool(lost), "muted"), gear)


RULESET = TravellerRuleset()
