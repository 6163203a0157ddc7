"""What happened, as data. `narration` turns it into words. Events keep the names and terms of their time."""

from stocs_desktop.rules.tasks import Check
from stocs_desktop.rules.values import Value
from stocs_desktop.rules.vehicles.hit import VehicleHit
from stocs_desktop.rules.wounds.condition import WoundClassNumber
from stocs_desktop.rules.wounds.damage import Damage
from stocs_desktop.rules.wounds.hit import Hit


class Noted(Value, tag=True):
    """Something with no arithmetic behind it."""

    title: str
    result: str = ""
    lines: tuple[str, ...] = ()


class Strike(Value, array_like=True):
    """One lot of damage and what it did. No dice means that it was settled at the table."""

    damage: Damage | None
    hit: Hit | None = None
    vehicle_hit: VehicleHit | None = None


class Attacked(Value, tag=True):
    attacker: str
    target: str
    weapon: str
    check: Check
    ranged: bool = True
    strikes: tuple[Strike, ...] = ()
    overruled: tuple[str, ...] = ()


class Damaged(Value, tag=True):
    target: str
    strikes: tuple[Strike, ...]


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


class TimePassed(Value, tag=True):
    start: int
    end: int
    entries: "tuple[Entry, ...]" = ()


Event = Noted | Attacked | Damaged | Rolled | Rallied | DeathChecked | Treated | Aided | Healed | TimePassed


class Entry(Value):
    """A line of the log. A secret one is for the referee alone."""

    time: int
    event: Event
    round: int = 0
    secret: bool = False
