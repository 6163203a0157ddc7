"""The campaign as an action is changing it. Nothing is stored until the action has finished."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from stocs_desktop.campaign.entities import AnyState, Changes, Combatant, Entity, Fight, Status, combatant_id
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.events import Entry, Event, Strike
from stocs_desktop.campaign.luck import LuckyDice
from stocs_desktop.campaign.ruleset import Ruleset
from stocs_desktop.campaign.store import E, Records
from stocs_desktop.campaign.table_dice import TableDice
from stocs_desktop.campaign.view import View
from stocs_desktop.rules.tasks import Check
from stocs_desktop.rules.wounds.condition import Condition, settled


class Draft(View):
    def __init__(self, records: Records, ruleset: Ruleset, dice: TableDice, *, luck_for_death_only: bool) -> None:
        super().__init__(records, ruleset)
        self.dice = LuckyDice(self, dice, death_only=luck_for_death_only)
        self.changes: Changes = {}
        self.entries: list[Entry] = []
        self.alerts: list[Entry] = []  # what the referee must not miss
        self.interrupted_until: int | None = None
        # For estimates, which play an action many times and count what came of it.
        self.to_hit: Check | None = None
        self.strikes: dict[str, list[Strike]] = {}

    def find(self, kind: type[E], id: str) -> E | None:
        if (kind, id) not in self.changes:
            return self.records.find(kind, id)
        entity = self.changes[kind, id]
        return entity if isinstance(entity, kind) else None

    def in_group(self, kind: type[E], group: str) -> list[E]:
        kept = [e for e in self.records.in_group(kind, group) if (kind, e.id) not in self.changes]
        return kept + [e for e in self.changes.values() if isinstance(e, kind) and e.listing().group == group]

    def due(self, until: int) -> list[Entity]:
        kept = [e for e in self.records.due(until) if (type(e), e.id) not in self.changes]
        return kept + [e for e in self.changes.values() if e and e.due is not None and e.due <= until]

    def put(self, entity: Entity) -> None:
        self.changes[type(entity), entity.id] = entity

    def remove(self, kind: type[Entity], id: str) -> None:
        self.changes[kind, id] = None

    def set_now(self, now: int) -> None:
        self.put(replace(self.campaign, now=now))

    def set_state(self, who: str, state: AnyState) -> None:
        status = self.get(Status, who)
        self.put(replace(status, state=state))
        if state.down and not status.state.down:
            self.ruleset.drop_out(self, who)

    def set_condition(self, who: str, condition: Condition) -> None:
        self.set_state(who, settled(condition, self.now))

    def set_stance(self, combatant: Combatant, **changes: Any) -> None:
        self.put(replace(combatant, stance=replace(combatant.stance, **changes)))

    def note_strike(self, who: str, strike: Strike) -> Strike:
        self.strikes.setdefault(who, []).append(strike)
        return strike

    def open_fight(self) -> Fight:
        if not (fight := self.fight):
            raise Refusal("There is no fight yet. Add a combatant to start one.")
        return fight

    def member(self, who: str) -> Combatant:
        """Their row in the fight on screen, even if they have left it."""
        return self.get(Combatant, combatant_id(self.open_fight().id, who))

    def log(self, event: Event, about: Iterable[str] = (), *, secret: bool = False, below: int = 0) -> None:
        """An event about someone hidden is secret. It goes `below` that many entries, which it brought about."""
        fight = self.fight
        secret = secret or any(c.hidden for who in about if (c := self.combatant(who)))
        entry = Entry(self.now, event, fight.round if fight and fight.running else 0, secret, self.campaign.fight)
        self.entries.insert(len(self.entries) - below, entry)

    def announce(self, event: Event, about: Iterable[str] = ()) -> None:
        """Log it, and tell the referee, who may not have the log in view."""
        self.log(event, about)
        self.alerts.append(self.entries[-1])
