"""The one clock. Whatever moves it, what falls due is resolved in time order."""

import heapq
from collections.abc import Callable, Container
from functools import partial
from typing import get_args

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.ruleset import Badge
from stocs_desktop.campaign.model.entities import (
    Character,
    Combatant,
    Entity,
    Project,
    Reminder,
    Smoke,
    Status,
    Vehicle,
)
from stocs_desktop.campaign.model.entries import Entry, TimePassed
from stocs_desktop.campaign.model.events import TimeRanOut
from stocs_desktop.campaign.model.view import Timer, View, timers_of
from stocs_desktop.campaign.stocs.events.combat import SmokeDrifted
from stocs_desktop.campaign.stocs.events.sheets import Paid
from stocs_desktop.campaign.stocs.projects import project_falls_due
from stocs_desktop.campaign.stocs.vehicles.timers import describe_trouble, trouble_falls_due
from stocs_desktop.campaign.text.wording import money
from stocs_desktop.rules.stocs.characters.sheet import MONEY_LIMIT
from stocs_desktop.rules.stocs.explosives.smoke import away_from
from stocs_desktop.rules.stocs.wounds.condition import CountdownKind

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


def _drift(draft: Draft, smoke: Smoke) -> None:
    draft.log(SmokeDrifted(smoke.cloud.place, cleared=smoke.cloud.forms is None), secret=True)
    if smoke.cloud.forms is None:
        clear_smoke(draft, smoke)
    else:
        draft.put(replace(smoke, cloud=replace(smoke.cloud, forms=None)))


def _fall_due(draft: Draft, timer: Timer) -> bool:
    """Resolve one timer. Returns whether that was news."""
    if timer.ends > draft.now:
        draft.set_now(timer.ends)
    if timer.countdown.kind == "reminder":
        _remind(draft, draft.get(Reminder, timer.owner))
    elif timer.countdown.kind == "vehicle":
        trouble_falls_due(draft, draft.get(Vehicle, timer.owner), timer.key)
    elif timer.countdown.kind == "task":
        return project_falls_due(draft, draft.get(Project, timer.owner))
    elif timer.countdown.kind == "smoke":
        _drift(draft, draft.get(Smoke, timer.owner))
    else:
        return draft.ruleset.fall_due(draft, draft.get(Character, timer.owner), timer.countdown)
    return True


class _Queue:
    """Each owner's first timer, soonest first. One timer may start, move or end another owner's."""

    def __init__(self, draft: Draft, until: int) -> None:
        self._draft = draft
        self._heap: list[tuple[Timer, str]] = []
        self._firsts: dict[str, Timer | None] = {}
        for owner in draft.due(until):
            self._note(owner)
        draft.lately_put.clear()

    def _note(self, owner: Entity) -> None:
        key = f"{type(owner).__name__} {owner.id}"
        first = min(timers_of(owner), default=None)
        if first and first != self._firsts.get(key):
            heapq.heappush(self._heap, (first, key))
        self._firsts[key] = first

    def next_by(self, until: int) -> Timer | None:
        for owner in self._draft.lately_put.values():
            self._note(owner)
        self._draft.lately_put.clear()
        while self._heap and self._heap[0][0].ends <= until:
            timer, key = heapq.heappop(self._heap)
            if timer == self._firsts[key]:
                self._firsts[key] = None
                return timer
        return None


def run_clock(draft: Draft, until: int, *, featured: Test, stops: Test) -> list[Entry]:
    """Move the clock to `until`, or to the second of the first timer that `stops` it.

    Featured and stopping timers are logged as they come. What the others did is returned, for a summary.
    """
    queue = _Queue(draft, until)
    rest: list[Entry] = []
    while timer := queue.next_by(until):
        with draft.aside() as entries:
            news = _fall_due(draft, timer)
        stop = news and stops(timer)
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
        _fall_due(draft, timer)
        timer = min(timers_of(draft.get(Status, who)), default=None)
    draft.set_now(now)
