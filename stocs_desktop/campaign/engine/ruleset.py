"""All that the tracker and the clock know of a game's rules."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING, Literal, Protocol

from stocs_desktop.campaign.model.entities import AnySheet, AnyState, Character, Combatant
from stocs_desktop.rules.common.body import Location
from stocs_desktop.rules.common.terms import Terms
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.characters.legality import Problem
from stocs_desktop.rules.stocs.combat.ammunition import Loaded
from stocs_desktop.rules.stocs.wounds.condition import Countdown

if TYPE_CHECKING:
    from stocs_desktop.campaign.engine.draft import Draft
    from stocs_desktop.campaign.model.view import View

Tone = Literal["text", "muted", "accent", "warning", "danger"]


class Badge(Value):
    """A few words with a tone and, so that colour is never the only sign, an icon."""

    text: str
    tone: Tone = "text"
    icon: str = ""


class Gauge(Value):
    """A running clock: `share` of it is left."""

    badge: Badge
    left: str
    share: float


class Meter(Value):
    """A score that damage lowers."""

    name: str
    left: int
    full: int


class Blood(Value):
    """Blood loss against its thresholds. `timer` says when bleeding will reach them."""

    loss: int
    shock_above: int
    deadly_at: int
    timer: str = ""


class RosterSummary(Value):
    """A character in a list: words to go under the name, how they are faring, and what they carry."""

    marks: tuple[str, ...]
    health: Badge
    gear: str


class Summary(Value):
    """A character's condition, as a row shows it. `scores` stand in for `penalty`, and `blood` for `gauge`."""

    penalty: int
    chips: tuple[Badge, ...] = ()
    hurt: tuple[Location, ...] = ()
    states: tuple[Badge, ...] = ()
    gauge: Gauge | None = None
    details: tuple[str, ...] = ()
    scores: tuple[Meter, ...] = ()
    blood: Blood | None = None


class Ruleset(Protocol):
    @property
    def headings(self) -> tuple[str, ...]:
        """Of the turn order's columns."""

    def unhurt(self) -> AnyState: ...

    def blank_sheet(self, view: View) -> AnySheet: ...

    def initiative(self, view: View, character: Character, combatant: Combatant) -> Terms: ...

    def held_weapon(self, view: View, who: str) -> Loaded: ...

    def roll_order(self, draft: Draft) -> None:
        """Before each turn is given, for anyone whose place takes a roll that they have not made."""

    def begin_turn(self, draft: Draft, character: Character) -> None: ...

    def drop_out(self, draft: Draft, who: str) -> None:
        """They are down or gone, so whatever they were doing for others stops."""

    def leave(self, draft: Draft, leaving: Container[str]) -> None:
        """They have left the fight on screen, and whoever they were with."""

    def fall_due(self, draft: Draft, character: Character, countdown: Countdown) -> bool:
        """Returns whether what happened is news, which may stop the clock."""

    def describe(self, view: View, character: Character, countdown: Countdown) -> tuple[Badge, str]:
        """A timer's name, and what happens when it ends."""

    def busy(self, view: View) -> dict[str, str]:
        """Who is at work for someone else just now, and at what."""

    def summary(self, view: View, character: Character) -> Summary: ...

    def roster_summary(self, view: View, character: Character) -> RosterSummary: ...

    def faults(self, view: View, character: Character) -> list[Problem]:
        """What makes their sheet illegal."""
