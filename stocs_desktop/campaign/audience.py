"""Everything that players are shown is made here, by naming what may go in. Nothing else is ever passed on."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice
from typing import get_args

from msgspec.structs import replace

from stocs_desktop.campaign import events
from stocs_desktop.campaign.entities import Combatant, Fight, Vehicle, is_friendly
from stocs_desktop.campaign.events import Entry
from stocs_desktop.campaign.narration.stories import narrate
from stocs_desktop.campaign.narration.strikes import Story
from stocs_desktop.campaign.secrecy import is_on_show, is_open_book
from stocs_desktop.campaign.vehicles.words import summarise_vehicle
from stocs_desktop.campaign.view import View
from stocs_desktop.campaign.wording import number, time_text
from stocs_desktop.rules.values import Value
from stocs_desktop.rules.vehicles.chase import Group


class Seen(Value):
    """A row of the players' turn order. `health` is empty for someone whose numbers are the referee's."""

    name: str
    friendly: bool
    acting: bool
    down: bool
    state: str = ""
    health: str = ""


class SeenChase(Value):
    terrain: str
    band: int
    escape_range: int
    pursuers: tuple[str, ...]
    quarry: tuple[str, ...]
    outcome: str = ""


class PlayerView(Value):
    title: str
    clock: str
    order: tuple[Seen, ...] = ()
    chase: SeenChase | None = None
    results: tuple[Story, ...] = ()


def _felled(strikes: Iterable[events.Strike]) -> bool:
    return any(
        (s.hit and (s.hit.dead or s.hit.unconscious_rounds))
        or (s.dose and s.dose.seconds)
        or (s.vehicle_hit and s.vehicle_hit.wrecked)
        for s in strikes
    )


def _outline(event: events.Event) -> str | None:
    """What onlookers can tell of something that befell a stranger. None if they cannot tell that it happened."""
    match event:
        case events.Attacked(strikes=strikes, check=check):
            return "Goes down" if _felled(strikes) else "Hit" if check.success else "Miss"
        case events.Damaged(strikes=strikes) | events.Engulfed(strikes=strikes):
            return "Goes down" if _felled(strikes) else "Hit" if strikes else None
        case events.Struck(harm=harm):
            down = harm and (harm.upshot.dead or {"unconscious", "shock"} & set(harm.upshot.began))
            return "Goes down" if down else "Hit" if harm else "Miss"
        case events.Drove(check=check) | events.Rolled(check=check):
            return "Success" if check.success else "Failure"
        case events.Noted():
            return ""
    return None


def _unattributed(event: events.Event) -> str:
    """A title without the doer. A miss from nowhere goes unnoticed."""
    match event:
        case events.Attacked():
            return f"{event.target} is hit" * bool(event.strikes)
        case events.Struck():
            return f"{event.target} is hit" * bool(event.harm)
        case events.Treated() | events.Aided():
            return f"{event.patient} is treated"
    return ""


class _Veil:
    """The aliases in one fight, and who in it is out of the players' sight."""

    def __init__(self, view: View, fight: str) -> None:
        members = view.in_group(Combatant, fight)
        self.unseen = {c.who for c in members if c.hidden or c.presence == "waiting"}
        vehicles = (
            view.get(Vehicle, c.who) for c in members if c.vehicle and c.who in self.unseen and c.presence != "left"
        )
        self.unseen |= {seat.who for vehicle in vehicles for seat in vehicle.seats}
        self.masks = {view.participant(c.who).name: c.alias for c in members if c.alias}
        self.forbidden = _names(view.participant(who).name for who in self.unseen)


class Audience:
    def __init__(self, view: View) -> None:
        self._view = view
        self._veil = cache(partial(_Veil, view))

    def story(self, entry: Entry) -> Story | None:
        """A headline at most: the arithmetic holds other people's numbers. Whoever is hidden now is left out too."""
        if not entry.shown:
            return None
        told, veil = narrate(entry.event), self._veil(entry.fight)
        if entry.shown == "whole":  # it is about nobody, so any name in it is the referee's own word
            return Story(told.title, told.result, told.lines * isinstance(entry.event, events.Noted), told.tone)
        title = _unattributed(entry.event) if entry.shown == "victim" else told.title
        result = _outline(entry.event) if entry.shown == "outline" else told.result
        if not title or result is None or veil.forbidden.search(f"{title}\n{result}"):
            return None
        masks = dict(entry.masks) | veil.masks
        title, result = (_names(masks).sub(lambda name: masks[name[0]], part) for part in (title, result))
        return Story(title, result, tone="text" if entry.shown == "outline" else told.tone)

    def stories(self, newest_first: Iterable[Entry]) -> Iterator[tuple[Entry, Story]]:
        """A summary of time passing is secret, but may hold the players' own healing."""
        for entry in newest_first:
            inner = entry.event.entries[::-1] if isinstance(entry.event, events.TimePassed) else ()
            yield from ((each, story) for each in (*inner, entry) if (story := self.story(each)))

    def _turn_on_show(self, fight: Fight, order: list[Combatant], visible: list[Combatant]) -> str:
        """During a hidden one's turn the mark stays put. With nobody marked, the players would know."""
        places = {combatant.who: place for place, combatant in enumerate(order)}
        if not fight.actor or any(c.who == fight.actor for c in visible):
            return fight.actor
        able = [c.who for c in visible if not self._view.is_down(c)]
        return next((who for who in reversed(able) if places[who] < places[fight.actor]), next(iter(able), ""))

    def _name(self, combatant: Combatant) -> str:
        return combatant.alias or self._view.participant(combatant.who).name

    def _seen(self, combatant: Combatant, *, acting: bool) -> Seen:
        view, down = self._view, self._view.is_down(combatant)
        participant = view.participant(combatant.who)
        seen = Seen(self._name(combatant), is_friendly(combatant, participant), acting, down, "Down" * down)
        if not is_open_book(view, combatant.who, combatant):
            return seen
        if isinstance(participant, Vehicle):
            summary = summarise_vehicle(view, participant)
            health = [f"{number(-summary.penalty)} VAM"] * bool(summary.penalty)
        else:
            summary = view.ruleset.summary(view, participant)
            health = [f"{number(-summary.penalty)} AAM"] * bool(summary.penalty)
        health += [f"{score.name} {score.left}" for score in summary.scores if score.left < score.full]
        health += [f"{summary.gauge.badge.text} {summary.gauge.left}"] if summary.gauge else []
        health += [f"blood loss {summary.blood.loss}"] if summary.blood and summary.blood.loss else []
        return replace(seen, state=summary.states[0].text if summary.states else "", health=", ".join(health))

    def player_view(self, newest_first: Iterable[Entry], results: int) -> PlayerView:
        view, fight = self._view, self._view.fight
        if fight and is_on_show(fight):
            newest_first = (entry for entry in newest_first if entry.fight == fight.id)
        stories = tuple(story for _, story in islice(self.stories(newest_first), results))
        if not fight or not is_on_show(fight):
            return PlayerView(view.campaign.name, time_text(view.now), results=stories)
        everyone, seen_chase = view.order(fight), None
        visible = [combatant for combatant in everyone if combatant.who not in self._veil(fight.id).unseen]
        if chase := fight.chase:
            pursuers, quarry = (tuple(self._name(c) for c in visible if c.group == g) for g in get_args(Group))
            seen_chase = SeenChase(
                chase.terrain.name, chase.band, chase.terrain.escape_range, pursuers, quarry, chase.outcome
            )
        actor = self._turn_on_show(fight, everyone, visible)
        order = tuple(self._seen(combatant, acting=combatant.who == actor) for combatant in visible)
        return PlayerView(
            f"Round {fight.round}" if fight.round else "The chase is on",
            time_text(view.now),
            order,
            seen_chase,
            stories,
        )


def _names(names: Iterable[str]) -> re.Pattern[str]:
    """Whole names only, so that Thug 1 is not found in Thug 12."""
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")
