"""The things that a campaign stores, one row each. A row is small, because history keeps the old one."""

import secrets
from collections.abc import Iterable
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, field

from stocs_desktop.rules.common.dice import Roll, Subject
from stocs_desktop.rules.common.terms import Terms
from stocs_desktop.rules.common.time import HOUR
from stocs_desktop.rules.common.values import Count, Label, Name, Origin, Positive, Text, Value, narrowed
from stocs_desktop.rules.games import Game
from stocs_desktop.rules.sharing.ancestry import Lineage
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.combat.attack import Aim, Mode, Stance
from stocs_desktop.rules.stocs.explosives.smoke import Cloud
from stocs_desktop.rules.stocs.extended import SUCCESS_LIMIT
from stocs_desktop.rules.stocs.rulebook import Modifier
from stocs_desktop.rules.stocs.vehicles.chase import Chase, Group
from stocs_desktop.rules.stocs.vehicles.chassis import Chassis
from stocs_desktop.rules.stocs.vehicles.state import Seat, Wear
from stocs_desktop.rules.stocs.wounds.condition import Condition, Countdown
from stocs_desktop.rules.traveller.profile import Profile
from stocs_desktop.rules.traveller.vitals import Vitals

Role = Literal["player", "npc", "template"]
Presence = Literal["in", "waiting", "left"]

Topic = Literal["traits", "notes", "referee"]
AnySheet = Sheet | Profile
AnyState = Condition | Vitals
CAMPAIGN_ID = "campaign"
PLAYERS_SIDE = "Crew"
OTHER_SIDE = "Hostile"
ROLE_NAMES: dict[Role, str] = {"player": "Player character", "npc": "NPC", "template": "Template"}


def new_id() -> str:
    """Actions carry the ids of what they create, so running one again gives the same result."""
    return secrets.token_hex(5)


class Listing(NamedTuple):
    """What can be known of an entity without loading it. `shelf` is a role, a fight's state or "archived"."""

    id: str
    name: str = ""
    group: str = ""
    shelf: str = ""


class Entity(Value):
    id: str

    def listing(self) -> Listing:
        return Listing(self.id)

    def countdowns(self) -> Iterable[Countdown]:
        return ()

    @property
    def due(self) -> int | None:
        return min((countdown.ends for countdown in self.countdowns()), default=None)


class Campaign(Entity):
    name: Name
    ruleset: Game = "stocs"
    now: int = 8 * HOUR
    fight: str = ""  # the one on screen


class RuleEntry(Entity):
    """One rulebook value under its key. The campaign keeps its own, so a new release changes nobody's game."""

    value: Any
    origin: Origin


class Character(Entity):
    name: Name
    stats: AnySheet = field(name="sheet")
    role: Role = "npc"
    group: Label = ""
    watched: bool = False
    archived: bool = False

    @property
    def sheet(self) -> Sheet:
        """For STOCS code, as `profile` is for the 2D6 rules."""
        return narrowed(self.stats, Sheet)

    @property
    def profile(self) -> Profile:
        return narrowed(self.stats, Profile)

    @property
    def subject(self) -> Subject:
        return Subject(self.id, self.name, self.role == "player")

    def listing(self) -> Listing:
        return Listing(self.id, self.name, self.group, "archived" if self.archived else self.role)


class Status(Entity):
    """The condition of the character with the same id. An archived character's clocks catch up on return."""

    state: AnyState = field(default_factory=Condition, name="condition")
    dormant: bool = False

    @property
    def condition(self) -> Condition:
        """For STOCS code."""
        return narrowed(self.state, Condition)

    def countdowns(self) -> Iterable[Countdown]:
        return () if self.dormant else self.state.countdowns()


class Portrait(Entity):
    """The picture of the character with the same id. It has its own row, so that a sheet edit does not copy it."""

    jpeg: bytes


class Alias(Entity):
    """What the players call the character or vehicle with the same id, in every fight."""

    name: Name

    def listing(self) -> Listing:
        return Listing(self.id, self.name)


class Note(Entity):
    """Writing about a character or a fight. It has its own row, so that an edit or a turn does not copy it."""

    owner: str
    topic: Topic
    text: Text

    def listing(self) -> Listing:
        return Listing(self.id, group=self.owner)


def note_id(owner: str, topic: Topic) -> str:
    return f"{owner}/{topic}"


class Vehicle(Entity):
    name: Name
    chassis: Chassis
    group: Label = ""
    wear: Wear = field(default_factory=Wear)
    seats: tuple[Seat, ...] = ()

    def countdowns(self) -> Iterable[Countdown]:
        return self.wear.countdowns()

    def listing(self) -> Listing:
        return Listing(self.id, self.name, self.group, "vehicle")


class SideRange(Value, array_like=True):
    """How far apart two sides are, for any pair of them with no range of their own."""

    sides: tuple[str, str]  # sorted
    metres: Count


class Fight(Entity):
    name: Name
    created: int  # keeps the list of fights in order
    round: int = 0  # 0 while it is being prepared
    actor: str = ""
    ended: bool = False
    dark: bool = False
    off_road: bool = False
    conditions: int = 0  # to drive rolls
    chase: Chase | None = None
    ranges: tuple[SideRange, ...] = ()

    @property
    def running(self) -> bool:
        return self.round > 0 and not self.ended

    def listing(self) -> Listing:
        shelf = "ended" if self.ended else "running" if self.round else "prepared"
        return Listing(self.id, self.name, f"{self.created:08}", shelf)


class Combatant(Entity):
    """A character's or vehicle's part in one fight.

    Marks hold the round in which a thing happened, so a new round clears them without a write.
    Someone who leaves keeps the row, so that coming back earns no second turn.
    """

    fight: str
    who: str
    side: Label
    joined: int
    vehicle: bool = False
    group: Group | None = None  # a vehicle's, in a chase
    last_seat: tuple[str, Seat] | None = None  # to go back to, if the chase is taken up again
    presence: Presence = "in"
    arrives: Count = 0  # the round in which a waiting reinforcement comes in; 0 waits for the referee
    took_part: bool = False  # of someone who has left: they did so after it began
    hidden: bool = False
    revealed: bool = False  # players may see their numbers
    initiative: int | None = None  # the referee's override
    began: int = 0
    attacked: int = 0
    acted: int = 0
    delayed: int = 0
    surprised: int = 0
    stance: Stance = Stance()
    aim: Aim | None = None
    weapon: str = ""  # the id of the one in hand
    target: str = ""
    ranges: dict[str, Count] = field(default_factory=dict)  # to others, by id; only one of a pair holds it
    mode: Mode = "single"
    rounds: Count = 0
    indirect: bool = False
    observer: str = ""
    ranged_in: str = ""  # the weapon, target and range of their last warhead
    order_roll: Terms = ()  # where a game rolls for the order, once

    def listing(self) -> Listing:
        return Listing(self.id, self.who, self.fight)


def is_friendly(combatant: Combatant | None, participant: Character | Vehicle) -> bool:
    """On the players' side: in the fight, or else by their group."""
    player = isinstance(participant, Character) and participant.role == "player"
    return player or (combatant.side if combatant else participant.group) == PLAYERS_SIDE


def combatant_id(fight: str, who: str) -> str:
    return f"{fight}/{who}"


class Reminder(Entity):
    """The referee's own timer, or the wait for a sum that goes to `payee`."""

    name: Name
    ends: int
    payee: str = ""
    amount: int = 0

    def listing(self) -> Listing:
        return Listing(self.id, group=self.payee)

    def countdowns(self) -> Iterable[Countdown]:
        return (Countdown(self.ends, "reminder"),)


class Smoke(Entity):
    fight: str
    cloud: Cloud

    def listing(self) -> Listing:
        return Listing(self.id, group=self.fight)

    def countdowns(self) -> Iterable[Countdown]:
        clears = Countdown(self.cloud.ends, "smoke", "clears")
        return (clears,) if self.cloud.forms is None else (Countdown(self.cloud.forms, "smoke", "forms"), clears)


class Breakthrough(Value):
    """The referee's own until the count reaches `at`."""

    at: Positive
    text: Annotated[str, Meta(min_length=1, max_length=2000)]
    revealed: bool = False


class Project(Entity):
    """An extended task. `hired` are the skills of nameless helpers; `surfer` searches the Internet."""

    name: Name
    skill: Name
    members: tuple[str, ...]
    resources: Modifier
    period: Annotated[int, Meta(ge=1)]
    needed: Annotated[int, Meta(ge=1, le=SUCCESS_LIMIT)]
    hidden: bool = False  # the number needed, from players
    hired: tuple[Count, ...] = ()
    modifier: int = 0
    researcher: str = ""
    surfer: str = ""
    breakthroughs: tuple[Breakthrough, ...] = ()
    successes: Count = 0
    periods: int = 0
    rolls: int | None = None  # when next; None while it is paused or complete

    @property
    def complete(self) -> bool:
        return self.successes >= self.needed

    def listing(self) -> Listing:
        return Listing(self.id, self.name, shelf="complete" if self.complete else "")

    def countdowns(self) -> Iterable[Countdown]:
        return () if self.rolls is None else (Countdown(self.rolls, "task"),)


class Play(Value, array_like=True):
    action: str  # as JSON
    rolls: tuple[Roll, ...]


class Correction(Entity):
    """Steps `since` to `until` were played again as `plays`, by the step after them. Their old log is not shown."""

    since: int
    until: int
    plays: tuple[Play, ...]
    notes: tuple[tuple[str, tuple[str, ...]], ...]  # what was logged of this and any that it replaced

    def listing(self) -> Listing:
        return Listing(self.id, str(self.since))


class Exchange(Entity):
    """What was taken from files for the character with the same id."""

    lineage: Lineage


class FormerNames(Entity):
    """The campaign's one record of renamed skills, since a character file may still use the old names."""

    renames: dict[str, dict[str, str]]  # by rule: the present name for each old one


# By their names in the file, which never change.
KINDS: dict[str, type[Entity]] = {
    "Campaign": Campaign,
    "RuleEntry": RuleEntry,
    "Character": Character,
    "Status": Status,
    "Portrait": Portrait,
    "Alias": Alias,
    "Note": Note,
    "Vehicle": Vehicle,
    "Fight": Fight,
    "Combatant": Combatant,
    "Reminder": Reminder,
    "Smoke": Smoke,
    "Project": Project,
    "Correction": Correction,
    "Exchange": Exchange,
    "FormerNames": FormerNames,
}

Key = tuple[type[Entity], str]
Changes = dict[Key, Entity | None]  # None is a removal
