"""The timers of a STOCS character’s condition: what each is called, and what happens when it ends."""

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.medics import medic_subject
from stocs_desktop.campaign.engine.timers import Timer
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.changes import set_condition
from stocs_desktop.campaign.stocs.check_words import chance_text
from stocs_desktop.campaign.stocs.events.health import Befell, Healed, LimbMended
from stocs_desktop.campaign.stocs.lookups import condition_of, person_of, rules_of
from stocs_desktop.campaign.stocs.states import STATE_TIMERS
from stocs_desktop.campaign.stocs.summary import danger_badge, limb_text
from stocs_desktop.campaign.stocs.treatment import as_cared_for, check_for_death, finish_attempt, finish_first_aid
from stocs_desktop.rules.common.countdown import Countdown
from stocs_desktop.rules.common.values import narrowed
from stocs_desktop.rules.stocs.wounds.condition import Condition, Danger, LimbInjury, Treatment, Wound
from stocs_desktop.rules.stocs.wounds.countdowns import with_timer
from stocs_desktop.rules.stocs.wounds.healing import healed_for_a_week
from stocs_desktop.rules.stocs.wounds.hit import CLASS_NAMES, as_victim, death_terms


def _mortal_wound(condition: Condition, countdown: Countdown) -> tuple[Wound, Danger]:
    return next((wound, danger) for wound, danger in condition.dangers() if wound.number == countdown.key)


def _first_aid(condition: Condition, countdown: Countdown) -> tuple[Wound, Treatment]:
    wound = narrowed(condition.wound(int(countdown.key)), Wound)
    return wound, narrowed(wound.first_aid, Treatment)


def _limb(condition: Condition, countdown: Countdown) -> LimbInjury:
    return next(limb for limb in condition.limbs if limb.location == countdown.key)


def resolve(draft: Draft, timer: Timer) -> bool:
    who = timer.owner
    countdown = timer.countdown
    character = draft.get(Character, who)
    condition = condition_of(draft, who)
    match countdown.kind:
        case "treatment" | "death":
            wound, danger = _mortal_wound(condition, countdown)
            if countdown.kind == "treatment" and danger.treatment:
                finish_attempt(draft, character, wound, danger, danger.treatment)
            else:
                check_for_death(draft, character, wound, danger)
        case "first aid":
            wound, treatment = _first_aid(condition, countdown)
            finish_first_aid(draft, character, wound, treatment)
        case "limb":
            limb = _limb(condition, countdown)
            set_condition(draft, who, condition.with_limb(limb.location, None))
            draft.log(LimbMended(draft.who(who), limb.location))
        case "healing":
            healed = healed_for_a_week(rules_of(draft), as_cared_for(draft, who))
            set_condition(draft, who, healed)
            draft.log(Healed(draft.who(who), condition.total_aam, healed.total_aam))
        case kind:
            set_condition(draft, who, with_timer(condition, kind, None))
            draft.log(Befell(draft.who(who), STATE_TIMERS[kind].recovery))
    return True


def describe(view: View, who: str, countdown: Countdown) -> tuple[Badge, str]:
    name = view.get(Character, who).name
    condition = condition_of(view, who)
    match countdown.kind:
        case "treatment" | "death":
            _, danger = _mortal_wound(condition, countdown)
            wound_class = CLASS_NAMES[danger.wound_class]
            if countdown.kind == "treatment" and danger.treatment:
                medic = medic_subject(view, danger.treatment.medic).name
                return Badge(f"{medic} treats {name}", "accent", "heart-pulse"), f"{wound_class} roll"
            lives = chance_text(death_terms(as_victim(rules_of(view), person_of(view, who))))
            return danger_badge(danger, f"{name}, {wound_class}"), f"{lives} to live"
        case "first aid":
            _, treatment = _first_aid(condition, countdown)
            medic = medic_subject(view, treatment.medic).name
            return Badge(f"{medic} treats {name}", "accent", "bandage"), "First aid roll"
        case "limb":
            return Badge(f"{name}, {limb_text(_limb(condition, countdown))}", "muted", "bone"), "Mends"
        case "healing":
            healed = healed_for_a_week(rules_of(view), as_cared_for(view, who))
            return Badge(f"{name} heals", "muted", "bandage"), f"{condition.total_aam - healed.total_aam} AAM"
        case kind:
            timer = STATE_TIMERS[kind]
            return replace(timer.badge, text=f"{name} {timer.badge.text}"), timer.outcome
