"""What a STOCS fight remembers, beyond what any fight does."""

from stocs_desktop.rules.common.values import Count, Value
from stocs_desktop.rules.stocs.combat.attack import Aim, Mode, Stance
from stocs_desktop.rules.stocs.vehicles.chase import Chase, Group
from stocs_desktop.rules.stocs.vehicles.state import Seat


class Tactics(Value, tag="stocs"):
    """How one combatant is fighting."""

    stance: Stance = Stance()
    aim: Aim | None = None
    mode: Mode = "single"
    rounds: Count = 0
    indirect: bool = False
    observer: str = ""
    ranged_in: str = ""  # the weapon, target and range of their last warhead
    group: Group | None = None  # a vehicle's, in a chase
    last_seat: tuple[str, Seat] | None = None  # to go back to, if the chase is taken up again

    def doing(self, *, aboard: bool) -> list[str]:
        """In words. Someone aboard a vehicle is in whatever smoke it is in."""
        words = []
        if self.aim:
            words.append("aiming")
        if self.stance.prone:
            words.append("prone")
        if self.stance.cover:
            words.append("in cover")
        if self.stance.moving:
            words.append("moving")
        if self.stance.mounted:
            words.append("riding")
        if not aboard:
            for screen in self.stance.screens:
                smoke = "behind smoke" if screen.behind else "in smoke"
                if smoke not in words:
                    words.append(smoke)
        if self.stance.evading:
            words.append("evading")
        return words


class Setting(Value, tag="stocs"):
    """What holds for everyone in the fight."""

    dark: bool = False
    off_road: bool = False
    conditions: int = 0  # to drive rolls
    chase: Chase | None = None

    @property
    def is_chase(self) -> bool:
        return self.chase is not None
