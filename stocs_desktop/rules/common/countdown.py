"""A wait on the campaign’s clock."""

from stocs_desktop.rules.common.values import Value


class Countdown(Value):
    """Something that will fall due. `key` tells apart the wounds or limbs that it may concern."""

    ends: int
    kind: str  # a key of its game’s table of timer kinds
    key: int | str = 0
