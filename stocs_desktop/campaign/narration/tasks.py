"""Extended tasks and hostile country in words."""

from stocs_desktop.campaign import events
from stocs_desktop.campaign.narration.strikes import Story, outcome_text
from stocs_desktop.campaign.wording import check_text, number, signed, span_text, verdict_text
from stocs_desktop.rules.wounds.hit import CLASS_NAMES


def tell_progress(event: events.Progressed) -> Story:
    worked, change = event.worked, event.after - event.before
    support = (("Internet", worked.internet), ("Research", worked.research))
    lines = [f"{name}: {outcome_text(check, 'helps', 'no help')}" for name, check in support if check]
    lines.append(f"{check_text(worked.check)}: {verdict_text(worked.check)}")
    count = f"{event.after} of {event.needed}" if event.needed else f"{event.after} so far"
    result = f"{signed(change) if change else 'No progress'}: {count}"
    return Story(f"{event.name}, period {event.period}", result, tuple(lines), "text" if change else "muted")


def tell_exposure(event: events.Exposed) -> Story:
    lines = []
    for name, day in event.rolls:
        line = f"{name}: {outcome_text(day.check, 'copes', f'{number(-day.aam)} AAM')}"
        line += f". Wound class d10 rolled {day.class_roll}: " * bool(day.class_roll)
        if danger := day.danger:
            line += f"{CLASS_NAMES[danger.wound_class]}, death check in {span_text(danger.ends - danger.started)}"
        lines.append(line + "not mortal" * bool(day.class_roll and not day.danger))
    dying, hurt = [name for name, day in event.rolls if day.danger], [name for name, day in event.rolls if day.aam]
    result = f"{', '.join(dying)} dying" if dying else f"{', '.join(hurt)} hurt" if hurt else "All cope"
    return Story(
        f"Hostile country, day {event.day}", result, tuple(lines), "danger" if dying else "text" if hurt else "muted"
    )
