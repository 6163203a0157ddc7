"""Reading a campaign, for screens and actions alike."""

from collections.abc import Iterable
from typing import NamedTuple, get_args

from stocs_desktop.campaign.engine.ruleset import Ruleset
from stocs_desktop.campaign.model.entities import (
    CAMPAIGN_ID,
    Alias,
    AnyState,
    Campaign,
    Character,
    Combatant,
    Entity,
    Fight,
    Listing,
    Note,
    Status,
    Topic,
    Vehicle,
    combatant_id,
    note_id,
)
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.events import Who
from stocs_desktop.campaign.model.store import E, Records
from stocs_desktop.campaign.text.wording import parse_span
from stocs_desktop.rules.common.terms import Term, Terms, total
from stocs_desktop.rules.common.values import narrowed
from stocs_desktop.rules.games import Game
from stocs_desktop.rules.stocs.characters.person import Person
from stocs_desktop.rules.stocs.combat.order import order_key
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.vehicles.state import stoppage
from stocs_desktop.rules.stocs.wounds.condition import Condition, Countdown, CountdownKind

_RANKS = {kind: rank for rank, kind in enumerate(get_args(CountdownKind))}


class Timer(NamedTuple):
    """Sorts in the order of falling due: within one second, treatment comes before a death check."""

    ends: int
    rank: int
    owner: str
    key: str
    countdown: Countdown


def timers_of(owner: Entity) -> list[Timer]:
    return [Timer(c.ends, _RANKS[c.kind], owner.id, str(c.key), c) for c in owner.countdowns()]


class View:
    def __init__(self, records: Records, ruleset: Ruleset) -> None:
        self.records = records
        self.ruleset = ruleset

    def find(self, kind: type[E], id: str) -> E | None:
        return self.records.find(kind, id)

    def in_group(self, kind: type[E], group: str) -> list[E]:
        return self.records.in_group(kind, group)

    def due(self, until: int) -> list[Entity]:
        return self.records.due(until)

    def named(self, kind: type[Entity], prefix: str) -> list[Listing]:
        return self.records.named(kind, prefix)

    def get(self, kind: type[E], id: str) -> E:
        entity = self.find(kind, id)
        if entity is None:
            raise Refusal(f"That {kind.__name__.lower()} is no longer in the campaign.")
        return entity

    @property
    def campaign(self) -> Campaign:
        return self.get(Campaign, CAMPAIGN_ID)

    @property
    def now(self) -> int:
        return self.campaign.now

    @property
    def game(self) -> Game:
        return self.campaign.ruleset

    @property
    def rulebook(self) -> Rulebook:
        """For STOCS code. What serves both games goes through `ruleset`."""
        return narrowed(self.records.rulebook(), Rulebook)

    @property
    def round_seconds(self) -> int:
        return self.records.rulebook().round_seconds

    @property
    def fight(self) -> Fight | None:
        return self.find(Fight, self.campaign.fight)

    @property
    def off_road(self) -> bool:
        return bool(self.fight and self.fight.off_road)

    def parse_span(self, text: str) -> int:
        return parse_span(text, self.round_seconds)

    def party(self) -> list[str]:
        """The living player characters."""
        return [row.id for row in self.records.on_shelf(Character, "player") if not self.state(row.id).dead]

    def state(self, who: str) -> AnyState:
        return self.get(Status, who).state

    def incapacity(self, who: str) -> str:
        """Why they cannot act, if they cannot."""
        state = self.state(who)
        return f"{self.participant(who).name} is {state.incapacity}." if state.down else ""

    def must_be_up(self, who: str) -> None:
        if reason := self.incapacity(who):
            raise Refusal(reason)

    def condition(self, who: str) -> Condition:
        return self.get(Status, who).condition

    def person(self, who: str) -> Person:
        character = self.get(Character, who)
        combatant = self.combatant(who)
        mounted = bool(combatant and combatant.stance.mounted and not self.get(Fight, combatant.fight).ended)
        return Person(character.subject, character.sheet, self.condition(who), mounted)

    def participant(self, who: str) -> Character | Vehicle:
        return self.find(Character, who) or self.get(Vehicle, who)

    def who(self, id: str) -> Who:
        return Who(id, self.participant(id).name)

    def group(self, ids: Iterable[str]) -> tuple[Who, ...]:
        return tuple(self.who(id) for id in ids)

    def alias(self, who: str) -> str:
        """The name that the players know them by, if it is not their own."""
        alias = self.find(Alias, who)
        return alias.name if alias else ""

    def note(self, owner: str, topic: Topic) -> str:
        note = self.find(Note, note_id(owner, topic))
        return note.text if note else ""

    def combatant(self, who: str) -> Combatant | None:
        """Their part in the fight on screen."""
        combatant = self.find(Combatant, combatant_id(self.campaign.fight, who))
        return combatant if combatant and combatant.presence != "left" else None

    def present(self) -> list[Combatant]:
        """Those who are in the fight on screen now, in the order of joining."""
        members = (c for c in self.in_group(Combatant, self.campaign.fight) if c.presence == "in")
        return sorted(members, key=lambda c: c.joined)

    def initiative(self, combatant: Combatant) -> Terms:
        if combatant.initiative is not None:
            return (Term("Set by the referee", combatant.initiative),)
        if combatant.vehicle:
            return (Term("Vehicle", self.rulebook.vehicle_dex),)
        return self.ruleset.initiative(self, self.get(Character, combatant.who), combatant)

    def order(self, fight: Fight) -> list[Combatant]:
        """Everyone in the fight in the order of acting, then the reinforcements who wait."""
        members = [c for c in self.in_group(Combatant, fight.id) if c.presence != "left"]
        if fight.ended:
            members = [c for c in members if c.vehicle or not self.get(Character, c.who).archived]
        return sorted(
            members,
            key=lambda c: (
                c.presence == "waiting",
                order_key(vehicle=c.vehicle, initiative=total(self.initiative(c)), joined=c.joined),
            ),
        )

    def is_down(self, combatant: Combatant) -> bool:
        if combatant.vehicle:
            return bool(stoppage(self.rulebook, self.get(Vehicle, combatant.who).wear))
        return self.state(combatant.who).down

    def timers(self, limit: int) -> list[Timer]:
        """The soonest timers. Each owner's first timer is indexed, so `limit` owners are enough."""
        return sorted(timer for owner in self.records.due(limit=limit) for timer in timers_of(owner))[:limit]
