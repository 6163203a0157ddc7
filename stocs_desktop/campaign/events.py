"""What happened, as data. `narration` turns it into words. Events keep the names and terms of their time."""

from typing import Literal

from msgspec import field

from stocs_desktop.rules.combat.burst import Spread
from stocs_desktop.rules.combat.impact import GuardRoll
from stocs_desktop.rules.dice import Roll
from stocs_desktop.rules.explosives.blast import Caught
from stocs_desktop.rules.explosives.chemicals import Dose
from stocs_desktop.rules.explosives.scatter import Scatter
from stocs_desktop.rules.extended import Worked
from stocs_desktop.rules.gear import WeaponKind
from stocs_desktop.rules.tasks import Check
from stocs_desktop.rules.terms import Terms
from stocs_desktop.rules.traveller.profile import Physical
from stocs_desktop.rules.traveller.throws import EndRoll, Thrown
from stocs_desktop.rules.traveller.vitals import Injury, Place, State
from stocs_desktop.rules.values import Value
from stocs_desktop.rules.vehicles.hit import VehicleHit
from stocs_desktop.rules.wounds.condition import WoundClassNumber
from stocs_desktop.rules.wounds.damage import Damage
from stocs_desktop.rules.wounds.hardship import Exposure
from stocs_desktop.rules.wounds.hit import Hit


class Noted(Value, tag=True):
    """Something with no arithmetic behind it."""

    title: str
    result: str = ""
    lines: tuple[str, ...] = ()


class Strike(Value):
    """One lot of harm and what it did. A hit with no dice was settled at the table."""

    damage: Damage | None = None
    hit: Hit | None = None
    vehicle_hit: VehicleHit | None = None
    guards: tuple[GuardRoll, ...] = ()
    cause: str = ""
    dose: Dose | None = None
    panic: Check | None = None
    inside: tuple[str, ...] = ()  # what a vehicle's penetration rolls did

    def effects(self) -> set[str]:
        """Which of the outcomes that odds are given for came about."""
        hit, dent, dose = self.hit, self.vehicle_hit, self.dose
        outcomes = {
            "wound": (hit and hit.aam) or (dent and dent.vam),
            "knock_out": (hit and hit.unconscious_rounds) or (dent and dent.crash_check) or (dose and dose.seconds),
            "mortal": (hit and (hit.dead or hit.wound_class))
            or (dent and dent.wrecked)
            or (dose and dose.clock_seconds),
        }
        return {name for name, happened in outcomes.items() if happened}


class Attacked(Value, tag=True):
    attacker: str
    target: str
    weapon: str
    check: Check
    kind: WeaponKind = "firearm"
    strikes: tuple[Strike, ...] = ()
    overruled: tuple[str, ...] = ()
    spread: Spread | None = None
    scatter: Scatter | None = None
    dud: bool = False


class Damaged(Value, tag=True):
    target: str
    strikes: tuple[Strike, ...]
    spread: Spread | None = None
    why: str = "takes damage"


class Drove(Value, tag=True):
    driver: str
    doing: str
    check: Check
    result: str


class Engulfed(Value, tag=True):
    """One victim of a warhead."""

    name: str
    caught: Caught
    blast_dice: int = 0
    fragments: int = 0
    strikes: tuple[Strike, ...] = ()


class Rolled(Value, tag=True):
    name: str
    what: str
    check: Check


class Rallied(Value, tag=True):
    name: str
    check: Check


class DeathChecked(Value, tag=True):
    name: str
    wound_class: WoundClassNumber
    check: Check


class Treated(Value, tag=True):
    medic: str
    patient: str
    wound_class: WoundClassNumber
    check: Check
    clock_seconds: int = 0  # of the milder class that a success starts


class Aided(Value, tag=True):
    medic: str
    patient: str
    check: Check
    total_aam: int


class Healed(Value, tag=True):
    name: str
    before: int
    after: int


class Progressed(Value, tag=True):
    """A period of an extended task. `needed` is left out while it is hidden from the players."""

    name: str
    period: int
    worked: Worked
    before: int
    after: int
    needed: int | None = None


class Exposed(Value, tag=True):
    day: int
    rolls: tuple[tuple[str, Exposure], ...]


class Upshot(Value):
    """What a hit or a round's end did under the 2D6 rules."""

    rolls: tuple[EndRoll, ...] = ()
    scores: dict[Physical, tuple[int, int]] = field(default_factory=dict)  # before and after
    injuries: tuple[Injury, ...] = ()
    blood: tuple[int, int, int, int] | None = None  # before, after, and the two thresholds
    began: tuple[State, ...] = ()
    ended: tuple[State, ...] = ()
    dead: bool = False


class Harmed(Value):
    """2D6 damage. With no `dice`, it was settled at the table. `critical` gives the cause of one."""

    points: int
    place: Place
    roll: Roll
    terms: Terms
    dice: int = 0
    critical: str = ""
    order: tuple[Physical, ...] = ()
    upshot: Upshot = field(default_factory=Upshot)


class Struck(Value, tag=True):
    """A 2D6 attack or, with no attacker, damage alone."""

    target: str
    harm: Harmed | None
    attacker: str = ""
    weapon: str = ""
    thrown: Thrown | None = None
    ranged: bool = False
    overruled: tuple[str, ...] = ()


class Endured(Value, tag=True):
    name: str
    upshot: Upshot


class Threw(Value, tag=True):
    title: str
    thrown: Thrown
    result: str = ""


class TimePassed(Value, tag=True):
    start: int
    end: int
    entries: "tuple[Entry, ...]" = ()


Event = (
    Noted
    | Attacked
    | Damaged
    | Drove
    | Engulfed
    | Rolled
    | Rallied
    | DeathChecked
    | Treated
    | Aided
    | Healed
    | Progressed
    | Exposed
    | Struck
    | Endured
    | Threw
    | TimePassed
)


# Nothing; what onlookers saw of a stranger; what befell one of their own, but not at whose hands; the result; all.
Shown = Literal["", "outline", "victim", "result", "whole"]


class Entry(Value):
    """A line of the log. `shown` is how much of it players may be told, and under what `masks` for names."""

    time: int
    event: Event
    round: int = 0
    secret: bool = False
    fight: str = ""  # the one on screen at the time
    shown: Shown = ""
    masks: tuple[tuple[str, str], ...] = ()
