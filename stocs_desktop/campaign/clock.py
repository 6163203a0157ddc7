"""The one clock. Whatever moves it, what falls due is resolved in time order."""

import heapq
from collections.abc import Callable, Container
from functools import partial
from typing import get_args

from msgspec.structs import replace

from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Character, Combatant, Project, Reminder, Smoke, Status, Vehicle
from stocs_desktop.campaign.entries import Entry, TimePassed
from stocs_desktop.campaign.events import TimeRanOut
from stocs_desktop.campaign.ruleset import Badge
from stocs_desktop.campaign.stocs.events.combat import SmokeDrifted
from stocs_desktop.campaign.stocs.events.sheets import Paid
from stocs_desktop.campaign.stocs.projects import project_falls_due
from stocs_desktop.campaign.vehicles.timers import describe_trouble, trouble_falls_due
from stocs_desktop.campaign.view import Timer, View, timers_of
from stocs_desktop.campaign.wording import money
from stocs_desktop.rules.characters.sheet import MONEY_LIMIT
from stocs_desktop.rules.explosives.smoke import away_from
from stocs_desktop.rules.wounds.condition import CountdownKind

Test = Callable[[Timer], bool]
EVERY_KIND: tuple[CountdownKind, ...] = get_args(CountdownKind)
URGENT_KINDS: tuple[CountdownKind, ...] = ("death", "task", "reminder")  # all that is worth breaking off a long job for


def is_followed(view: View, timer: Timer) -> bool:
    """Whether the table would want to hear of it. A week's healing or the end of a panic is no news."""
    if timer.countdown.kind in ("reminder", "task", "smoke", "vehicle"):
        return timer.countdown.kind in ("reminder", "task")
    character = view.get(Character, timer.owner)
    return timer.countdown.kind not in ("healing", "calm", "rest") and (character.role == "player" or character.watched)


def describe_timer(view: View, timer: Timer) -> tuple[Badge, str]:
    if timer.countdown.kind == "reminder":
        reminder = view.get(Reminder, timer.owner)
        payee = view.find(Character, reminder.payee)
        return Badge(reminder.name, "muted", "clock"), f"{money(reminder.amount)} for {payee.name}" if payee else "Due"
    if timer.countdown.kind == "task":
        project = view.get(Project, timer.owner)
        return Badge(project.name, "muted", "flask-conical"), f"{project.successes} of {project.needed}, next roll"
    if timer.countdown.kind == "smoke":
        return Badge(f"Smoke at {view.get(Smoke, timer.owner).cloud.place}", "muted", "cloud"), timer.key.capitalize()
    if timer.countdown.kind == "vehicle":
        return describe_trouble(view.get(Vehicle, timer.owner), timer.key)
    return view.ruleset.describe(view, view.get(Character, timer.owner), timer.countdown)


def _remind(draft: Draft, reminder: Reminder) -> None:
    draft.remove(Reminder, reminder.id)
    if payee := draft.find(Character, reminder.payee):
        cash = min(MONEY_LIMIT, payee.sheet.cash + reminder.amount)
        draft.put(replace(payee, stats=replace(payee.sheet, cash=cash)))
        draft.log(Paid(draft.who(payee.id), reminder.name, reminder.amount))
    else:
        draft.log(TimeRanOut(reminder.name), secret=True)


def clear_smoke(draft: Draft, smoke: Smoke) -> None:
    """With the last cloud on a spot, nobody is in or behind it any more."""
    draft.remove(Smoke, smoke.id)
    spot = smoke.cloud.spot
    if all(other.cloud.spot != spot for other in draft.in_group(Smoke, smoke.fight)):
        for combatant in draft.in_group(Combatant, smoke.fight):
            draft.set_stance(combatant, screens=away_from(combatant.stance.screens, spot))


def _drift(draft: Draft, smoke: Smoke) -> Timer | None:
    draft.log(SmokeDrifted(smoke.cloud.place, cleared=smoke.cloud.forms is None), secret=True)
    if smoke.cloud.forms is None:
        clear_smoke(draft, smoke)
        return None
    draft.put(formed := replace(smoke, cloud=replace(smoke.cloud, forms=None)))
    return min(timers_of(formed))


def _fall_due(draft: Draft, timer: Timer) -> tuple[Timer | None, bool]:
    """Resolve one timer. Returns its owner's next timer, and whether this was news."""
    following = None
    news = True
    if timer.ends > draft.now:
        draft.set_now(timer.ends)
    if timer.countdown.kind == "reminder":
        _remind(draft, draft.get(Reminder, timer.owner))
    elif timer.countdown.kind == "vehicle":
        trouble_falls_due(draft, draft.get(Vehicle, timer.owner), timer.key)
        following = min(timers_of(draft.get(Vehicle, timer.owner)), default=None)
    elif timer.countdown.kind == "task":
        news = project_falls_due(draft, draft.get(Project, timer.owner))
        following = min(timers_of(draft.get(Project, timer.owner)), default=None)
    elif timer.countdown.kind == "smoke":
        following = _drift(draft, draft.get(Smoke, timer.owner))
    else:
        news = draft.ruleset.fall_due(draft, draft.get(Character, timer.owner), timer.countdown)
        following = min(timers_of(draft.get(Status, timer.owner)), default=None)
    return following, news


def run_clock(draft: Draft, until: int, *, featured: Test, stops: Test) -> list[Entry]:
    """Move the clock to `until`, or to the second of the first timer that `stops` it.

    Featured and stopping timers are logged as they come. What the others did is returned, for a summary.
    """
    queue = [min(timers_of(owner)) for owner in draft.due(until)]
    heapq.heapify(queue)
    rest: list[Entry] = []
    while queue and queue[0].ends <= until:
        timer = heapq.heappop(queue)
        if (status := draft.find(Status, timer.owner)) and timer not in (present := timers_of(status)):
            # Someone else's timer has changed this one, as when a medic dies.
            queue = sorted([*queue, *sorted(present)[:1]])
            continue
        with draft.aside() as entries:
            following, news = _fall_due(draft, timer)
        stop = news and stops(timer)
        if following:
            heapq.heappush(queue, following)
        if stop or ((news or timer.countdown.kind == "task") and featured(timer)):
            draft.entries += entries
        else:
            rest += entries
        if stop or (news and is_followed(draft, timer)):
            draft.alerts += [entry for entry in entries if entry not in draft.alerts[-len(entries) :]]
        if stop:
            until = draft.now
    draft.set_now(until)
    return rest


def play_out(draft: Draft, until: int) -> None:
    """A round or less, in which nothing is summarised and nothing stops the clock."""
    rest = run_clock(draft, until, featured=lambda timer: True, stops=lambda timer: False)
    draft.entries += rest


def summarise(draft: Draft, start: int, rest: list[Entry], position: int) -> None:
    """Put the summary under the entries that were logged one by one. It holds NPCs' fates, so it is secret."""
    summary = TimePassed(start, draft.now, tuple(rest))
    draft.entries.insert(
        position, Entry(draft.now, summary, 0, bool(rest), draft.campaign.fight, "" if rest else "result")
    )


def pass_time(
    draft: Draft, seconds: int, stop_at: Container[CountdownKind] = EVERY_KIND, *, quietly: bool = False
) -> None:
    """Move the clock as far as it will go. `quietly` logs no summary if there is nothing in it."""
    start, until, mark = draft.now, draft.now + seconds, len(draft.entries)
    followed = partial(is_followed, draft)
    rest = run_clock(
        draft, until, featured=followed, stops=lambda timer: timer.countdown.kind in stop_at and followed(timer)
    )
    if rest or not quietly:
        summarise(draft, start, rest, mark)
    if draft.now < until:
        draft.interrupted_until = until


def wake_clocks(draft: Draft, who: str) -> None:
    """Catch up on what fell due while a character was archived, each thing at its own time."""
    now = draft.now
    status = replace(draft.get(Status, who), dormant=False)
    draft.put(status)
    timer = min(timers_of(status), default=None)
    while timer and timer.ends <= now:
        draft.set_now(timer.ends)
        timer, _ = _fall_due(draft, timer)
    draft.set_now(now)
