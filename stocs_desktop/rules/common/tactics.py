"""What someone does with their turn, left to themselves, in either game.

They keep their target while that is sensible, and otherwise spread their side's fire over the nearest whom they can
see. They use the best weapon for the range, and never fire into an ally. They do not move, throw or give up.
"""

from collections.abc import Callable, Iterable, Sequence
from math import floor, log
from typing import Literal, NamedTuple

from stocs_desktop.rules.common.geometry import Point, along, distance, nearest_share
from stocs_desktop.rules.common.orders import Order
from stocs_desktop.rules.common.values import Value

Deed = Literal["attack", "reload", "aim", "break free", "hold"]
Supply = Literal["loaded", "needs reloading", "being loaded", "spent"]

# The reasons for holding that a move would mend.
UNSIGHTED = "Sees no enemy"
OUT_OF_REACH = "No enemy in reach"
ALLY_IN_THE_WAY = "An ally is in the way"

_ABOUT_AS_NEAR = 1.5  # times the distance of the nearest enemy
_AT_ARMS_LENGTH_M = 2
_WORTH_CHANGING = 1.25  # another weapon must be this much better than the one in hand
_WORTH_RELOADING = 2  # an empty weapon must be this much better than a loaded one
_WORTH_AIMING = 0.5  # below this chance to hit
_HALF_A_BODY_M = 0.3


class Way(NamedTuple):
    """A weapon, used in one mode. `rounds` are those of a burst whose length can be chosen."""

    weapon: str
    mode: str = "single"
    rounds: int = 0


class Option(NamedTuple):
    """One way of attacking one enemy. `worth` is the damage to be expected."""

    way: Way
    chance: float
    worth: float
    ranged: bool
    allowed: bool  # as things stand
    supply: Supply = "loaded"
    aim_helps: bool = False


class Enemy(Value):
    """Never one who has fallen or given up. `attackers` are those of our side who already go for them."""

    id: str
    metres: int
    attackers: int = 0
    last_resort: bool = False  # a vehicle, or someone who is holding their fire


class Outlook(NamedTuple):
    """What can be done about one enemy. Working it out is slow, so it is asked only for the likely ones."""

    options: Sequence[Option] = ()
    seen: bool = True
    ally_in_the_way: bool = False


class Decision(NamedTuple):
    deed: Deed
    target: str = ""
    way: Way | None = None
    reason: str = ""


def in_order_of_choice(enemies: Sequence[Enemy], last_target: str, order: Order) -> list[Enemy]:
    """Whom they were told to go for, their last target, and then the least beset of those who are about as near."""
    nearest = max(1, min((enemy.metres for enemy in enemies if not enemy.last_resort), default=1))

    def remoteness(enemy: Enemy) -> int:
        if enemy.metres <= nearest:
            return 0
        return floor(log(enemy.metres / nearest, _ABOUT_AS_NEAR))

    def place(enemy: Enemy) -> tuple[bool, bool, bool, int, int, int]:
        # Nobody goes on shooting into the distance with an enemy at their elbow.
        is_kept = enemy.id == last_target and (nearest > _AT_ARMS_LENGTH_M or enemy.metres <= _AT_ARMS_LENGTH_M)
        is_ordered = enemy.id == order.target
        return not is_ordered, not is_kept, enemy.last_resort, remoteness(enemy), enemy.attackers, enemy.metres

    return sorted(enemies, key=place)


def best_of(options: Iterable[Option], held: str) -> Option | None:
    def worth(option: Option) -> float:
        return option.worth * _WORTH_CHANGING if option.way.weapon == held else option.worth

    return max(options, key=worth, default=None)


def stands_in_the_line(attacker: Point, target: Point, ally: Point) -> bool:
    share = nearest_share(attacker, target, ally)
    return 0 < share < 1 and distance(along(attacker, target, share), ally) <= _HALF_A_BODY_M


def _against(enemy: Enemy, outlook: Outlook, held: str) -> Decision | None:
    safe = [option for option in outlook.options if not (option.ranged and outlook.ally_in_the_way)]
    best = best_of((option for option in safe if option.allowed), held)
    unready = best_of((option for option in safe if option.supply in ("needs reloading", "being loaded")), held)
    if unready and (not best or unready.worth > best.worth * _WORTH_RELOADING):
        if unready.supply == "being loaded":
            return Decision("hold", reason="Still loading")
        return Decision("reload", way=unready.way)
    if not best:
        return None
    deed: Deed = "aim" if best.aim_helps and best.chance < _WORTH_AIMING else "attack"
    return Decision(deed, enemy.id, best.way)


def decide(
    enemies: Sequence[Enemy], outlook_on: Callable[[Enemy], Outlook], *, held: str, last_target: str, order: Order
) -> Decision:
    if order.kind == "hold fire":
        return Decision("hold", reason="Ordered to hold fire")
    reason = UNSIGHTED if enemies else "No enemy is left"
    for enemy in in_order_of_choice(enemies, last_target, order):
        outlook = outlook_on(enemy)
        if not outlook.seen:
            continue
        if decision := _against(enemy, outlook, held):
            return decision
        if outlook.ally_in_the_way and any(option.allowed for option in outlook.options):
            reason = ALLY_IN_THE_WAY
        elif reason == UNSIGHTED:
            reason = OUT_OF_REACH
    return Decision("hold", reason=reason)
