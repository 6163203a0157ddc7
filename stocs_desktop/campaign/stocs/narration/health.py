"""Wounds, states, treatment and hardship in words."""

from stocs_desktop.campaign.model.events import Who
from stocs_desktop.campaign.stocs.check_words import check_text
from stocs_desktop.campaign.stocs.events.health import (
    Aided,
    Befell,
    DeathChecked,
    Exposed,
    FellIll,
    Healed,
    KeptWatch,
    LimbMended,
    LimbRuled,
    Outlasted,
    Rallied,
    StateRuled,
    TimerRuled,
    Treated,
    TreatmentBegan,
    WoundRuled,
)
from stocs_desktop.campaign.stocs.narration.checks import outcome_text
from stocs_desktop.campaign.stocs.states import PANICKED, STATE_TIMERS
from stocs_desktop.campaign.stocs.summary import limb_text, unconscious_text, wound_badge
from stocs_desktop.campaign.text.story import Story, group_text, narrate, overt, ruling
from stocs_desktop.campaign.text.wording import capitalised, counted, number, span_text
from stocs_desktop.rules.stocs.wounds.hardship import Exposure
from stocs_desktop.rules.stocs.wounds.hit import CLASS_NAMES


def _exposure_text(who: Who, exposure: Exposure) -> str:
    outcome = outcome_text(exposure.check, "copes", f"{number(-exposure.aam)} AAM")
    line = f"{who.name}: {outcome}"
    if not exposure.class_roll:
        return line
    fate = "not mortal"
    if danger := exposure.danger:
        fate = f"{CLASS_NAMES[danger.wound_class]}, death check in {span_text(danger.ends - danger.started)}"
    return f"{line}. Wound class d10 rolled {exposure.class_roll}: {fate}"


@narrate.register
def _befell(event: Befell) -> Story:
    name = event.who.name
    if event.what == "unhorsed":
        return overt(f"{name} is out of the saddle", "", ("Ride or fall (F) rolls the fall",))
    if event.what == "unrested":
        return Story(f"{name} is not resting", "The day of nursing starts again")
    timer = next(timer for timer in STATE_TIMERS.values() if timer.recovery == event.what)
    if timer.overt:
        return overt(f"{name} {timer.logged}", timer.logged_result)
    return Story(f"{name} {timer.logged}", timer.logged_result)


@narrate.register
def _limb_mended(event: LimbMended) -> Story:
    return Story(f"{event.who.name}’s {event.location} works again")


@narrate.register
def _rallied(event: Rallied) -> Story:
    result = "Recovers" if event.check.success else f"Still {PANICKED.name}"
    return Story(f"{event.who.name} fights panic", result, (check_text(event.check),))


@narrate.register
def _death_checked(event: DeathChecked) -> Story:
    title = f"{event.who.name}, {CLASS_NAMES[event.wound_class]} death check"
    lines = (check_text(event.check),)
    if event.check.success:
        return Story(title, "Pulls through", lines, "text", fate="pulled through")
    return Story(title, "Dies", lines, "danger", fate="died")


@narrate.register
def _treatment_began(event: TreatmentBegan) -> Story:
    work = CLASS_NAMES[event.wound_class] if event.wound_class else "First aid"
    return overt(f"{event.medic.name} starts treating {event.patient.name}", work)


@narrate.register
def _treated(event: Treated) -> Story:
    if not event.check.success:
        result = f"Still {CLASS_NAMES[event.wound_class]}"
    elif event.clock_seconds:
        result = f"Now {CLASS_NAMES[event.wound_class + 1]}, {span_text(event.clock_seconds)}"
    else:
        result = "Wound is safe"
    return Story(
        f"{event.medic.name} treats {event.patient.name}",
        result,
        (f"{CLASS_NAMES[event.wound_class]}: {outcome_text(event.check, 'stabilised', 'failed')}",),
        "text" if event.check.success else "warning",
        unattributed=f"{event.patient.name} is treated",
    )


@narrate.register
def _aided(event: Aided) -> Story:
    return Story(
        f"{event.medic.name} gives {event.patient.name} first aid",
        f"AAM now {number(-event.total_aam)}" if event.check.success else "No help",
        (check_text(event.check),),
        unattributed=f"{event.patient.name} is treated",
    )


@narrate.register
def _healed(event: Healed) -> Story:
    return Story(f"{event.who.name} heals for a week", f"AAM {number(-event.before)} to {number(-event.after)}")


@narrate.register
def _fell_ill(event: FellIll) -> Story:
    return Story(
        f"{event.who.name} falls ill: {event.illness}", f"Class III, death check in {span_text(event.seconds)}"
    )


@narrate.register
def _kept_watch(event: KeptWatch) -> Story:
    result = f"Stays awake, exhaustion {number(event.exhaustion)}" if event.check.success else "Falls asleep"
    return Story(f"{event.who.name} fights sleep", result, (check_text(event.check),))


@narrate.register
def _exposed(event: Exposed) -> Story:
    title = f"Hostile country, day {event.day}"
    days = list(zip(event.group, event.exposures, strict=True))
    lines = tuple(_exposure_text(who, exposure) for who, exposure in days)
    if dying := [who.name for who, exposure in days if exposure.danger]:
        return Story(title, f"{', '.join(dying)} dying", lines, "danger")
    if hurt := [who.name for who, exposure in days if exposure.aam]:
        return Story(title, f"{', '.join(hurt)} hurt", lines, "text")
    return Story(title, "All cope", lines)


@narrate.register
def _outlasted(event: Outlasted) -> Story:
    result = counted(event.planned_days, "day")
    if event.days < event.planned_days:
        result = f"Stopped after {event.days} of {result}"
    losses = ", ".join(f"{who.name} {number(-aam)}" for who, aam in zip(event.group, event.total_aams, strict=True))
    return Story(f"{group_text(event.group)} in hostile country", result, (f"AAM now: {losses}",))


@narrate.register
def _wound_ruled(event: WoundRuled) -> Story:
    result = wound_badge(event.wound).text
    if event.removed:
        result += " removed"
    elif event.wound.danger:
        result += f", {CLASS_NAMES[event.wound.danger.wound_class]}, {span_text(event.seconds)}"
    return ruling(event.who, result)


@narrate.register
def _limb_ruled(event: LimbRuled) -> Story:
    return ruling(event.who, limb_text(event.limb))


@narrate.register
def _state_ruled(event: StateRuled) -> Story:
    if not event.on:
        return ruling(event.who, f"Not {event.state}")
    result = capitalised(event.state)
    if event.seconds:
        result += f" {unconscious_text(event.rounds, event.seconds)}"
    return ruling(event.who, result)


@narrate.register
def _timer_ruled(event: TimerRuled) -> Story:
    left = "removed" if event.seconds is None else span_text(event.seconds)
    return ruling(event.who, f"{event.timer}: {left}")
