"""Any dice that the referee cares to roll, as they fell."""

from stocs_desktop.rules.common.dice_notation import Handful
from stocs_desktop.rules.common.values import Value


class RolledHandful(Value):
    handful: Handful
    faces: tuple[int, ...]


class FreeRoll(Value):
    typed: str
    rolled: tuple[RolledHandful, ...]
    bonus: int

    @property
    def total(self) -> int:
        return sum(each.handful.worth(each.faces) for each in self.rolled) + self.bonus
