"""A timeline with one action amended, and how it differs from what happened."""

from collections.abc import Iterator
from typing import NamedTuple

from stocs_desktop.campaign.corrections.amendment import Amendment, amended, preparations
from stocs_desktop.campaign.corrections.overlay import Overlay
from stocs_desktop.campaign.corrections.replay import Played, RecordedDice, Timeline, play
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.ruleset import ruleset_of
from stocs_desktop.campaign.engine.table_dice import TableDice
from stocs_desktop.campaign.model.entities import Character, Status
from stocs_desktop.campaign.model.entries import Entry, with_effects
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.moments import Moments
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.text.story import Story, narrate
from stocs_desktop.campaign.text.wording import capitalised, number, time_text
from stocs_desktop.rules.common.dice import Roll


class Outcome(NamedTuple):
    played: list[Played]
    end: Overlay
    differences: list[str]
    lost: list[str]  # the actions that can no longer happen, each with its reason


def _script(timeline: Timeline, change: Amendment) -> Iterator[tuple[Action, Played | None, list[Roll]]]:
    """Each action to play, with what it was before, if it was, and its dice."""
    for place, old in enumerate(timeline.played):
        if place == timeline.place:
            if change.first is not None:
                moved = timeline.played[change.first]
                yield moved.action, moved, moved.rolls
            if not change.strike:
                yield from ((action, None, []) for action in preparations(old.action, change))
                rolls = [change.rolls.get(n, roll) for n, roll in enumerate(old.rolls)]
                yield amended(old.action, change), old, rolls
        elif place != change.first:
            yield old.action, old, old.rolls


def _stories(entries: list[Entry]) -> list[Story]:
    return [narrate(entry.event) for cause in entries for entry, _ in with_effects(cause)]


def _log_differences(old: list[Entry], new: list[Entry]) -> list[str]:
    unmatched = _stories(new)
    lines = []
    for story in _stories(old):
        twin = next((other for other in unmatched if other.title == story.title), None)
        if not twin:
            lines.append(f"No longer: {story.headline}")
            continue
        unmatched.remove(twin)
        if twin.result != story.result:
            lines.append(f"{story.title}: {story.result or 'nothing'} → {twin.result or 'nothing'}")
    return lines + [f"Now: {story.headline}" for story in unmatched]


def _standing(view: View, who: str) -> str:
    if not view.find(Character, who):
        return "not in the campaign"
    summary = ruleset_of(view).summary(view, who)
    words = [f"{score.name} {score.left}" for score in summary.scores]
    if not words:
        words.append(f"{number(-summary.penalty)} AAM")
    if summary.states:
        words.append(summary.states[0].text.lower())
    if summary.gauge:
        words.append(summary.gauge.badge.text)
    return ", ".join(words)


def _turn(view: View) -> str:
    fight = view.fight
    if fight and fight.running and fight.actor:
        return f"{time_text(view.now)}, {view.participant(fight.actor).name}’s turn"
    return time_text(view.now)


def _state_differences(view: View, end: Overlay) -> list[str]:
    after = View(end)
    compared = []
    for who in sorted({id for kind, id in end.changes if kind is Status}):
        character = view.find(Character, who) or after.find(Character, who)
        if character:
            compared.append((character.name, _standing(view, who), _standing(after, who)))
    compared.append(("The table", _turn(view), _turn(after)))
    return [f"{name} now: {old} → {new}" for name, old, new in compared if old != new]


def work_out(
    view: View, timeline: Timeline, change: Amendment, table: TableDice, *, luck_for_death_only: bool
) -> Outcome:
    state = timeline.start
    played: list[Played] = []
    lost: list[str] = []
    mistaken = timeline.played[timeline.place]
    differences = _log_differences(mistaken.entries, []) if change.strike else []
    for action, old, rolls in _script(timeline, change):
        try:
            if old:
                action = action.rebased(Moments(View(old.before), View(old.after), View(state)))
            dice = RecordedDice(table, old.asks if old else (), rolls)
            again = play(view, state, action, dice, luck_for_death_only=luck_for_death_only)
        except Refusal as refusal:
            if old is None or old is mistaken:
                raise
            lost.append(f"{capitalised(old.label)} can no longer happen: {refusal}")
            continue
        if old:
            differences += _log_differences(old.entries, again.entries)
        else:
            differences.append(f"First: {again.label}")
        played.append(again)
        state = again.after
    return Outcome(played, state, differences + _state_differences(view, state), lost)
