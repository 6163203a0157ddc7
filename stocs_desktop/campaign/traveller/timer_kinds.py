"""The table of every kind of timer in the 2D6 rules."""

from msgspec.structs import replace

from stocs_desktop.campaign.actions.reminders import REMINDER
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.medics import medic_subject
from stocs_desktop.campaign.engine.timers import Timer, TimerKind
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.text.wording import percent
from stocs_desktop.campaign.traveller.bodies import body_of, keep, rules_of, upshot
from stocs_desktop.campaign.traveller.events import Endured, Upshot
from stocs_desktop.campaign.traveller.treatment import finish_treatment, treatment_terms
from stocs_desktop.campaign.traveller.words import BADGES, BEGAN, next_roll_text
from stocs_desktop.rules.traveller.throws import throw_chance
from stocs_desktop.rules.traveller.vitals import STATES
from stocs_desktop.rules.traveller.wounds import end_round


def _end_round(draft: Draft, timer: Timer) -> bool:
    rulebook = rules_of(draft)
    body = body_of(draft, timer.owner)
    medic = body.vitals.medic
    course = end_round(draft.dice, rulebook, finish_treatment(draft, body, medic) if medic else body)
    keep(draft, course.body.changed(round_ends=None))
    told = upshot(course)
    if told != Upshot():
        draft.log(Endured(draft.who(timer.owner), told))
    # The round before the first death roll is the last chance to do anything about it.
    last_chance = told.blood and told.blood[1] < body.deadly_at <= told.blood[1] + rulebook.blood_per_round
    return bool(medic or told.dead or told.began or "unconscious" in told.ended or last_chance)


def _describe(view: View, timer: Timer) -> tuple[Badge, str]:
    rulebook = rules_of(view)
    body = body_of(view, timer.owner)
    name = view.participant(timer.owner).name
    if medic := body.vitals.medic:
        odds = percent(throw_chance(rulebook, treatment_terms(view, medic)))
        return Badge(f"{medic_subject(view, medic).name} treats {name}", "accent", "heart-pulse"), f"{odds} throw"
    for state in reversed(STATES):
        if state in body.vitals.states:
            rises = f"Blood loss {body.vitals.blood_loss + rulebook.blood_per_round}"
            what = rises if state == "bleeding" else next_roll_text(rulebook, body)
            what = "Its first round ends" if state in body.vitals.fresh else what
            return replace(BADGES[state], text=f"{name}, {BEGAN[state]}"), what
    return Badge(f"{name} rallies", "muted", "bandage"), "Each 0 resets to half"


def _refuse_retiming(timer: Timer, seconds: int | None) -> Action:
    raise Refusal("That timer is the end of the round. Change what it rolls for on the Health tab.")


TIMER_KINDS: dict[str, TimerKind] = {
    "round": TimerKind(describe=_describe, fall_due=_end_round, retiming=_refuse_retiming, wants_medic=True),
    "reminder": REMINDER,
}
