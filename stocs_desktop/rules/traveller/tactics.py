"""What a 2D6 fight remembers, beyond what any fight does."""

from stocs_desktop.rules.common.terms import Terms
from stocs_desktop.rules.common.values import Value


class Stance(Value):
    """What someone keeps doing from round to round."""

    cover: bool = False
    moving: bool = False


class Tactics(Value, tag="traveller"):
    stance: Stance = Stance()
    order_roll: Terms = ()  # where the order is rolled for, once

    def doing(self, *, aboard: bool) -> list[str]:
        words = []
        if self.stance.cover:
            words.append("in cover")
        if self.stance.moving:
            words.append("moving")
        return words
