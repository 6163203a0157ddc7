"""The campaign as an action is changing it. Nothing is stored until the action has finished."""

import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol

from msgspec.structs import replace

from stocs_desktop.campaign.engine.dice import DraftDice
from stocs_desktop.campaign.engine.secrecy import exposure_of, is_unseen
from stocs_desktop.campaign.engine.shortlists import Shortlists
from stocs_desktop.campaign.engine.table_dice import TableDice
from stocs_desktop.campaign.model.entities import (
    CAMPAIGN_ID,
    Campaign,
    Changes,
    Combatant,
    Entity,
    Fight,
    Key,
    Listing,
    Status,
    combatant_id,
)
from stocs_desktop.campaign.model.entries import AnyEvent, Entry
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.events import HoldEnded
from stocs_desktop.campaign.model.store import E, Records, due_among, find_among, group_among
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.text.story import Story
from stocs_desktop.rules.common.dice import Ask
from stocs_desktop.rules.common.terms import Terms
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.games import AnyState

_CAMPAIGN = Campaign, CAMPAIGN_ID


class Hooks(Protocol):
    """The part of a game's `Ruleset` that a draft calls by itself."""

    def drop_out(self, draft: "Draft", who: str) -> None: ...

    def boost(self, draft: "Draft", ask: Ask) -> Terms: ...


class Draft(View):
    def __init__(
        self,
        records: Records,
        hooks: Hooks,
        dice: TableDice,
        *,
        luck_for_death_only: bool,
        is_out_of_sight: Callable[[View, str], bool] = lambda view, who: False,
    ) -> None:
        """Only a draft whose log will be kept needs to know who is out of the party's sight."""
        super().__init__(records)
        self._is_out_of_sight = is_out_of_sight
        self._hooks = hooks
        # A weak link back, so that a draft and all that it holds are freed as soon as it is dropped.
        self.dice = DraftDice(dice, partial(hooks.boost, weakref.proxy(self)), death_only=luck_for_death_only)
        self.changes: Changes = {}
        self.lately_put: dict[Key, Entity] = {}  # for the clock, which must hear of any timer that another has started
        self.entries: list[Entry] = []
        self.alerts: list[Entry] = []  # what the referee must not miss
        self.gist: Story | None = None  # of an action with many entries, for the referee's glance
        self.interrupted_until: int | None = None
        self.resume: Value | None = None  # the action that carries on from there
        self.results: list[tuple[str, Value]] = []  # by whom they concern, for estimates to count
        self.parts: list[tuple[Value, slice]] = []  # the actions that it was made of, and which rolls each had
        self._shortlists = Shortlists()

    def find(self, kind: type[E], id: str) -> E | None:
        return find_among(self.changes, self.records, kind, id)

    @property
    def campaign(self) -> Campaign:
        """It is read about ten times for each timer that falls due, so the way to it is kept short."""
        changed = self.changes.get(_CAMPAIGN)
        return changed if isinstance(changed, Campaign) else super().campaign

    def in_group(self, kind: type[E], group: str) -> list[E]:
        return group_among(self.changes, self.records, kind, group)

    def due(self, until: int) -> list[Entity]:
        return due_among(self.changes, self.records, until)

    def members_where(self, fight: str, test: Callable[[Combatant], bool]) -> list[Combatant]:
        ids = self._shortlists.ids(Combatant, test, fight, partial(super().members_where, fight, test))
        members = (self.find(Combatant, id) for id in ids)
        return [member for member in members if member and member.fight == fight and test(member)]

    def due_where(self, until: int, test: Callable[[Status], bool]) -> list[Status]:
        ids = self._shortlists.ids(Status, test, until, partial(super().due_where, until, test))
        statuses = (self.find(Status, id) for id in ids)
        passing = (status for status in statuses if status and test(status))
        return [status for status in passing if status.due is not None and status.due <= until]

    def named(self, kind: type[Entity], prefix: str) -> list[Listing]:
        kept = [row for row in self.records.named(kind, prefix) if (kind, row.id) not in self.changes]
        changed = (entity.listing() for entity in self.changes.values() if isinstance(entity, kind))
        return kept + [row for row in changed if row.name.startswith(prefix)]

    def put(self, entity: Entity) -> None:
        self.changes[type(entity), entity.id] = entity
        self.lately_put[type(entity), entity.id] = entity
        self._shortlists.consider(entity)

    def remove(self, kind: type[Entity], id: str) -> None:
        self.changes[kind, id] = None

    def set_now(self, now: int) -> None:
        self.put(replace(self.campaign, now=now))

    def set_state(self, who: str, state: AnyState) -> None:
        status = self.get(Status, who)
        self.put(replace(status, state=state))
        if state.down and not status.state.down:
            self._hooks.drop_out(self, who)
            self.end_holds(self.campaign.fight, who)

    def release(self, held: Combatant) -> None:
        self.put(replace(held, held_by=""))
        if held.fight == self.campaign.fight:
            self.log(HoldEnded(self.who(held.held_by), self.who(held.who)))

    def end_holds(self, fight: str, who: str) -> None:
        """Both any hold on them, and any that they have on others."""
        for combatant in self.held_in(fight):
            if who in (combatant.who, combatant.held_by):
                self.release(combatant)

    def set_tactics(self, combatant: Combatant, **changes: Any) -> None:
        self.put(combatant.with_tactics(**changes))

    def set_stance(self, combatant: Combatant, **changes: Any) -> None:
        self.set_tactics(combatant, stance=replace(combatant.tactics.stance, **changes))

    def open_fight(self) -> Fight:
        if not (fight := self.fight):
            raise Refusal("There is no fight yet. Add a combatant to start one.")
        return fight

    def member(self, who: str) -> Combatant:
        """Their row in the fight on screen, even if they have left it."""
        return self.get(Combatant, combatant_id(self.open_fight().id, who))

    @contextmanager
    def aside(self) -> Iterator[list[Entry]]:
        """Collects what is logged meanwhile, to go under its cause or into a summary."""
        outer = self.entries
        self.entries = []
        settled = self.dice.progress.begin_aside()
        try:
            yield self.entries
        finally:
            self.entries = outer
            self.dice.progress.end_aside(settled)

    def log(self, event: AnyEvent, effects: Iterable[Entry] = (), *, secret: bool = False) -> None:
        """An event about someone who is hidden, or out of sight on the players' map, is secret."""
        campaign = self.campaign
        fight = self.fight
        about = [who.id for who in event.people() if who.id]
        hidden = [who for who in about if is_unseen(self, campaign.fight, who) or self._is_out_of_sight(self, who)]
        self.entries.append(
            Entry(
                time=campaign.now,
                event=event,
                round=fight.round if fight and fight.running else 0,
                secret=secret or bool(hidden),
                fight=campaign.fight,
                shown="" if secret else exposure_of(self, event, about, hidden),
                aliases=tuple((who, alias) for who in about if (alias := self.alias(who))),
                effects=tuple(effects),
            )
        )
        self.dice.progress.logged(self.entries[-1])

    def announce(self, event: AnyEvent, effects: Iterable[Entry] = (), *, secret: bool = False) -> None:
        """Log it, and tell the referee, who may not have the log in view."""
        self.log(event, effects, secret=secret)
        self.alerts.append(self.entries[-1])
