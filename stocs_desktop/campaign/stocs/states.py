"""All that is said of each state that a character can be in. Rows, paper, timers, the log and rulings read it here."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from stocs_desktop.campaign.model.summaries import Badge, Tone
from stocs_desktop.rules.stocs.wounds.condition import Condition

RuledState = Literal["dead", "unconscious", "panicked"]  # the names of those that the referee can set
Recovery = Literal["wakes", "calms", "slept"]  # how the end of a state is stored in the log


class StateTimer(NamedTuple):
    """The timer that ends a state. The text of `badge`, and `logged`, follow the character's name."""

    kind: str
    badge: Badge
    outcome: str
    recovery: Recovery
    logged: str
    logged_result: str = ""
    overt: bool = True  # anyone can see it end
    followed: bool = False  # the table wants to hear when it ends
    listed: bool = True


class State(NamedTuple):
    name: str
    tone: Tone
    icon: str
    holds: Callable[[Condition], bool]
    timer: StateTimer | None = None

    @property
    def title(self) -> str:
        return self.name.capitalize()

    def badge(self, text: str = "") -> Badge:
        return Badge(text or self.title, self.tone, self.icon)


WAKING = StateTimer(
    kind="wake",
    badge=Badge("wakes", "warning", "moon"),
    outcome="Conscious",
    recovery="wakes",
    logged="wakes",
    followed=True,
)
CALMING = StateTimer(
    kind="calm",
    badge=Badge("calms down", "muted", "triangle-alert"),
    outcome="At the latest",
    recovery="calms",
    logged="calms down",
    listed=False,
)
RESTING = StateTimer(
    kind="rest",
    badge=Badge("is exhausted", "muted", "moon"),
    outcome="Has slept",
    recovery="slept",
    logged="has slept",
    logged_result="No longer exhausted",
    overt=False,
)


def _is_unconscious(condition: Condition) -> bool:
    return condition.wakes is not None and not condition.gassed


def _is_gassed(condition: Condition) -> bool:
    return condition.wakes is not None and condition.gassed


DEAD = State("dead", "muted", "skull", lambda condition: condition.dead)
UNCONSCIOUS = State("unconscious", "warning", "moon", _is_unconscious, WAKING)
GASSED = State("incapacitated", "warning", "moon", _is_gassed, WAKING)
PANICKED = State("panicked", "warning", "triangle-alert", lambda condition: condition.panicked, CALMING)
EXHAUSTED = State("exhausted", "warning", "", lambda condition: condition.sleepless > 0, RESTING)

# What a row shows as states, in this order. Exhaustion is a penalty, so it goes with the wounds.
STATES = (DEAD, UNCONSCIOUS, GASSED, PANICKED)

STATES_BY_NAME = {state.name: state for state in STATES}
STATE_TIMERS = {state.timer.kind: state.timer for state in (*STATES, EXHAUSTED) if state.timer}


def states_of(condition: Condition) -> list[State]:
    return [state for state in STATES if state.holds(condition)]
