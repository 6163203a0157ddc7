"""Moving and ending the countdowns of a condition."""

from msgspec.structs import replace

from stocs_desktop.rules.common.countdown import Countdown
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.wounds.condition import Condition, Treatment, Wound

# The field that holds each countdown of which a condition has at most one.
_FIELDS = {"wake": "wakes", "calm": "calms", "rest": "rests", "healing": "heals"}


def with_timer(condition: Condition, kind: str, ends: int | None) -> Condition:
    return replace(condition, **{_FIELDS[kind]: ends})


def _retimed_work(treatment: Treatment | None, ends: int | None) -> Treatment | None:
    if treatment is None or ends is None:
        return None
    return replace(treatment, ends=ends)


def _retimed_wound(wound: Wound, kind: str, ends: int | None) -> Wound:
    danger = wound.danger
    if kind == "first aid" and wound.first_aid:
        return replace(wound, first_aid=_retimed_work(wound.first_aid, ends))
    if not danger:
        return wound
    if kind == "death":
        return replace(wound, danger=None if ends is None else replace(danger, ends=ends))
    return replace(wound, danger=replace(danger, treatment=_retimed_work(danger.treatment, ends)))


def with_countdown_moved(condition: Condition, countdown: Countdown, ends: int | None) -> Condition:
    """With no end, what it was counting is simply over."""
    if countdown.kind in _FIELDS:
        return with_timer(condition, countdown.kind, ends)
    if countdown.kind == "limb":
        limb = next(limb for limb in condition.limbs if limb.location == countdown.key)
        return condition.with_limb(limb.location, None if ends is None else replace(limb, ends=ends))
    wound = condition.wound(int(countdown.key))
    if not wound:
        return condition
    return condition.with_wound(_retimed_wound(wound, countdown.kind, ends))


def ruled_alive(condition: Condition, now: int) -> Condition:
    """Clocks stand still for the dead. Those that ran out meanwhile are over, not overdue."""
    condition = replace(condition, dead=False)
    for countdown in list(condition.countdowns()):
        if countdown.ends <= now:
            condition = with_countdown_moved(condition, countdown, None)
    return condition


def end_of_lost_time(rulebook: Rulebook, now: int, seconds: int, *, has_acted: bool) -> int:
    """Someone who has acted in this round loses their time from the round's end."""
    if has_acted:
        return now + rulebook.round_seconds + seconds
    return now + seconds
