"""Single and extended tasks in words."""

from stocs_desktop.campaign.stocs.check_words import check_text, verdict_text
from stocs_desktop.campaign.stocs.events.tasks import BrokeThrough, Estimated, Met, Progressed, ProjectChanged, Rolled
from stocs_desktop.campaign.stocs.narration.checks import check_story, outcome_text
from stocs_desktop.campaign.text.story import Story, narrate, overt
from stocs_desktop.campaign.text.wording import signed, span_text


@narrate.register
def _rolled(event: Rolled) -> Story:
    roller = f"{event.who.name}’s team" if event.team else event.who.name
    against = f" against {event.opponent.name}" if event.opponent else ""
    return check_story(f"{roller} rolls {event.what}{against}", event.check)


@narrate.register
def _met(event: Met) -> Story:
    result = "Attacks" if event.check.success else "Keeps away"
    return overt(f"{event.who.name} is met", result, (check_text(event.check),))


@narrate.register
def _progressed(event: Progressed) -> Story:
    worked = event.worked
    support = (("Internet", worked.internet), ("Research", worked.research))
    lines = [f"{name}: {outcome_text(check, 'helps', 'no help')}" for name, check in support if check]
    lines.append(f"{check_text(worked.check)}: {verdict_text(worked.check)}")
    title = f"{event.name}, period {event.period}"
    count = f"{event.after} of {event.needed}" if event.needed else f"{event.after} so far"
    if change := event.after - event.before:
        return Story(title, f"{signed(change)}: {count}", tuple(lines), "text")
    return Story(title, f"No progress: {count}", tuple(lines))


@narrate.register
def _project_changed(event: ProjectChanged) -> Story:
    match event.what:
        case "began":
            return Story(f"{event.name} begins", f"Period: {span_text(event.seconds)}")
        case "paused":
            return Story(f"{event.name} is paused", "Nobody can work on it")
        case "completed":
            return Story(f"{event.name} is complete", span_text(event.seconds))


@narrate.register
def _broke_through(event: BrokeThrough) -> Story:
    return Story(f"Breakthrough: {event.name}", lines=(event.text,), aloud=(event.text,))


@narrate.register
def _estimated(event: Estimated) -> Story:
    result = f"{event.needed} successes needed" if event.check.success else "Cannot tell"
    return Story(f"{event.who.name} estimates {event.name}", result, (check_text(event.check),))
