"""Every event in words."""

from collections import Counter
from typing import assert_never

from stocs_desktop.campaign import events
from stocs_desktop.campaign.narration.strikes import Story, outcome_text, tell_attack, tell_damage, tell_engulfed
from stocs_desktop.campaign.narration.tasks import tell_exposure, tell_progress
from stocs_desktop.campaign.narration.throws import tell_endured, tell_struck, tell_threw
from stocs_desktop.campaign.wording import check_text, counted, number, span_text, time_text, verdict_text
from stocs_desktop.rules.wounds.hit import CLASS_NAMES


def _treatment(event: events.Treated) -> Story:
    title = f"{event.medic} treats {event.patient}"
    if not event.check.success:
        result = f"Still {CLASS_NAMES[event.wound_class]}"
    elif event.clock_seconds:
        result = f"Now {CLASS_NAMES[event.wound_class + 1]}, {span_text(event.clock_seconds)}"
    else:
        result = "Wound is safe"
    line = f"{CLASS_NAMES[event.wound_class]}: {outcome_text(event.check, 'stabilised', 'failed')}"
    return Story(title, result, (line,), "text" if event.check.success else "warning")


def _time_passed(event: events.TimePassed) -> Story:
    lines = [f"{time_text(event.start)} to {time_text(event.end)}"]
    tally: Counter[str] = Counter()
    for entry in event.entries:
        story = narrate(entry.event)
        told = ". ".join(part for part in (story.title, story.result, *story.lines) if part)
        lines.append(f"{time_text(entry.time, event.start)}  {told}")
        if isinstance(entry.event, events.DeathChecked):
            tally["pulled through" if entry.event.check.success else "died"] += 1
        elif isinstance(entry.event, events.Endured) and entry.event.upshot.dead:
            tally["died"] += 1
    result = ", ".join(f"{count} {fate}" for fate, count in tally.items())
    result = result or (counted(len(event.entries), "event") if event.entries else "")
    title = f"Time passes: {span_text(event.end - event.start)}"
    return Story(title, result, tuple(lines), "text" if tally else "muted")


def narrate(event: events.Event) -> Story:
    match event:
        case events.Noted(title, result, lines):
            return Story(title, result, lines)
        case events.Attacked():
            return tell_attack(event)
        case events.Damaged():
            return tell_damage(event)
        case events.Drove(driver, doing, check, result):
            return Story(f"{driver} {doing}", result, (f"{check_text(check)}: {verdict_text(check)}",), "text")
        case events.Engulfed():
            return tell_engulfed(event)
        case events.Rolled(name, what, check):
            result = f"{verdict_text(check)} by {check.margin}"
            return Story(f"{name} rolls {what}", result.capitalize(), (check_text(check),), "text")
        case events.Rallied(name, check):
            result = "Recovers" if check.success else "Still panicked"
            return Story(f"{name} fights panic", result, (check_text(check),))
        case events.DeathChecked(name, wound_class, check):
            title, line = f"{name}, {CLASS_NAMES[wound_class]} death check", check_text(check)
            if check.success:
                return Story(title, "Pulls through", (line,), "text")
            return Story(title, "Dies", (line,), "danger")
        case events.Treated():
            return _treatment(event)
        case events.Aided(medic, patient, check, total_aam):
            result = f"AAM now {number(-total_aam)}" if check.success else "No help"
            return Story(f"{medic} gives {patient} first aid", result, (check_text(check),))
        case events.Healed(name, before, after):
            return Story(f"{name} heals for a week", f"AAM {number(-before)} to {number(-after)}")
        case events.Progressed():
            return tell_progress(event)
        case events.Exposed():
            return tell_exposure(event)
        case events.Struck():
            return tell_struck(event)
        case events.Endured():
            return tell_endured(event)
        case events.Threw():
            return tell_threw(event)
        case events.TimePassed():
            return _time_passed(event)
        case _:
            assert_never(event)
