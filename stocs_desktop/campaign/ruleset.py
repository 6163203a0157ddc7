"""All that the tracker and the clock know of a game's rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, Protocol

from stocs_desktop.campaign.entities import Character, Combatant
from stocs_desktop.rules.body import Location
from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.terms import Terms
from stocs_desktop.rules.values import Value
from stocs_desktop.rules.wounds.condition import Countdown

if TYPE_CHECKING:
    from stocs_desktop.campaign.draft import Draft
    from stocs_desktop.campaign.view import View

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


class Summary(Value):
    """A character's condition, as a row shows it."""

    penalty: int
    chips: tuple[Badge, ...] = ()
    hurt: tuple[Location, ...] = ()
    states: tuple[Badge, ...] = ()
    gauge: Gauge | None = None
    details: tuple[str, ...] = ()


class Ruleset(Protocol):
    def initiative(self, rulebook: Rulebook, character: Character, combatant: Combatant) -> Terms: ...

    def begin_turn(self, draft: Draft, character: Character) -> None: ...

    def drop_out(self, draft: Draft, who: str) -> None:
        """They are down or gone, so whatever they were doing for others stops."""

    def fall_due(self, draft: Draft, character: Character, countdown: Countdown) -> None: ...

    def describe(self, view: View, character: Character, countdown: Countdown) -> tuple[Badge, str]:
        """A timer's name, and what happens when it ends."""

    def busy(self, view: View) -> dict[str, str]:
        """Who is at work for someone else just now, and at what."""

    def summary(self, view: View, character: Character) -> Summary: ...
