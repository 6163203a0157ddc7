"""The referee's last word on any wound, state or timer. Each is an ordinary action, logged and undoable."""

from typing import Literal

from msgspec.structs import replace

from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.entries import AnyEvent
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.moments import Moments, merged
from stocs_desktop.campaign.stocs import body_timers
from stocs_desktop.campaign.stocs.changes import lose_aim, set_condition
from stocs_desktop.campaign.stocs.events.health import LimbRuled, StateRuled, TimerRuled, WoundRuled
from stocs_desktop.campaign.stocs.injury import has_acted
from stocs_desktop.campaign.stocs.lookups import condition_of, person_of, rules_of
from stocs_desktop.campaign.stocs.same_wound import same_wound
from stocs_desktop.campaign.stocs.summary import turns_out
from stocs_desktop.rules.common.countdown import Countdown
from stocs_desktop.rules.stocs.wounds.condition import Condition, LimbInjury, Wound
from stocs_desktop.rules.stocs.wounds.hit import panicked, roll_clock


def _override(draft: Draft, who: str, condition: Condition, event: AnyEvent) -> str:
    name = draft.get(Character, who).name
    if condition != condition_of(draft, who):
        with draft.aside() as effects:
            if condition.total_aam > condition_of(draft, who).total_aam:
                lose_aim(draft, who)
            set_condition(draft, who, condition)
        draft.log(event, effects, secret=True)
    return f"the ruling on {name}"


class SetWound(Action, tag="SetWound", kw_only=True):
    who: str
    wound: Wound
    roll_clock: bool = False

    def apply(self, draft: Draft) -> str:
        wound = self.wound
        seconds = 0
        if danger := wound.danger:
            if self.roll_clock:
                seconds = roll_clock(
                    draft.dice, rules_of(draft), person_of(draft, self.who).subject, danger.wound_class
                )
                wound = replace(wound, danger=(danger := replace(danger, started=draft.now, ends=draft.now + seconds)))
            seconds = danger.ends - draft.now
        event = WoundRuled(draft.who(self.who), wound, seconds)
        return _override(draft, self.who, condition_of(draft, self.who).with_wound(wound), event)

    def rebased(self, moments: Moments) -> Action:
        old = condition_of(moments.before, self.who).wound(self.wound.number)
        if not old:
            number = condition_of(moments.now, self.who).next_wound_number()
            return replace(self, wound=replace(self.wound, number=number))
        return replace(self, wound=merged(old, self.wound, same_wound(moments, self.who, old.number)))


class RemoveWound(Action, tag="RemoveWound", kw_only=True):
    who: str
    number: int

    def apply(self, draft: Draft) -> str:
        condition = condition_of(draft, self.who)
        if not (wound := condition.wound(self.number)):
            raise Refusal("That wound has already gone.")
        condition = replace(condition, wounds=tuple(w for w in condition.wounds if w is not wound))
        return _override(draft, self.who, condition, WoundRuled(draft.who(self.who), wound, removed=True))

    def rebased(self, moments: Moments) -> Action:
        return replace(self, number=same_wound(moments, self.who, self.number).number)


class SetLimb(Action, tag="SetLimb", kw_only=True):
    who: str
    limb: LimbInjury

    def apply(self, draft: Draft) -> str:
        condition = condition_of(draft, self.who).with_limb(self.limb.location, self.limb)
        return _override(draft, self.who, condition, LimbRuled(draft.who(self.who), self.limb))


class SetState(Action, tag="SetState", kw_only=True):
    """`seconds` is how long unconsciousness lasts, counted as for any knock-out."""

    who: str
    state: Literal["dead", "unconscious", "panicked"]
    on: bool
    seconds: int = 0

    def apply(self, draft: Draft) -> str:
        condition = condition_of(draft, self.who)
        rulebook = rules_of(draft)
        now = draft.now
        event = StateRuled(draft.who(self.who), self.state, self.on)
        if self.state == "dead":
            condition = replace(condition, dead=self.on)
            # Clocks stood still for the dead. Those that ran out meanwhile are over, not overdue.
            for countdown in list(condition.countdowns()):
                if countdown.ends <= now:
                    condition = _retimed(condition, countdown, None)
        elif self.state == "panicked":
            condition = panicked(rulebook, condition, now) if self.on else replace(condition, calms=None)
        elif self.on:
            seconds = self.seconds or rulebook.round_seconds
            wakes = now + seconds + has_acted(draft, self.who) * rulebook.round_seconds
            condition = replace(condition, wakes=wakes)
            event = replace(event, seconds=seconds, rounds=turns_out(rulebook, seconds))
        else:
            condition = replace(condition, wakes=None)
        return _override(draft, self.who, condition, event)


def _retimed(condition: Condition, countdown: Countdown, ends: int | None) -> Condition:
    """Move a countdown's end. With None, what it was counting is simply over."""
    match countdown.kind:
        case "wake":
            return replace(condition, wakes=ends)
        case "calm":
            return replace(condition, calms=ends)
        case "rest":
            return replace(condition, rests=ends)
        case "healing":
            return replace(condition, heals=ends)
        case "limb":
            limb = next(limb for limb in condition.limbs if limb.location == countdown.key)
            return condition.with_limb(limb.location, None if ends is None else replace(limb, ends=ends))
    wound = condition.wound(int(countdown.key))
    if wound and wound.first_aid and countdown.kind == "first aid":
        return condition.with_wound(
            replace(wound, first_aid=None if ends is None else replace(wound.first_aid, ends=ends))
        )
    if not wound or not (danger := wound.danger):
        return condition
    if countdown.kind == "death":
        return condition.with_wound(replace(wound, danger=None if ends is None else replace(danger, ends=ends)))
    treatment = replace(danger.treatment, ends=ends) if danger.treatment and ends is not None else None
    return condition.with_wound(replace(wound, danger=replace(danger, treatment=treatment)))


class Retime(Action, tag="Retime", kw_only=True):
    """Change the time left on one of a character's timers; with no time, remove it."""

    who: str
    countdown: Countdown
    seconds: int | None = None

    def apply(self, draft: Draft) -> str:
        condition = condition_of(draft, self.who)
        # The dead have no running timers, but their limbs can still be put right.
        if self.countdown not in replace(condition, dead=False).countdowns():
            raise Refusal("That timer is no longer running.")
        if self.countdown.kind == "healing" and self.seconds is None:
            raise Refusal("Weekly healing runs while there are wounds. Change its time, or remove the wounds.")
        badge, _ = body_timers.describe(draft, self.who, self.countdown)
        ends = None if self.seconds is None else draft.now + self.seconds
        event = TimerRuled(draft.who(self.who), badge.text, self.seconds)
        return _override(draft, self.who, _retimed(condition, self.countdown, ends), event)
