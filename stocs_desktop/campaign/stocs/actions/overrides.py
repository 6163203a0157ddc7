"""The referee's last word on any wound, state or timer. Each is an ordinary action, logged and undoable."""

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
from stocs_desktop.campaign.stocs.injury import has_acted, subject_of
from stocs_desktop.campaign.stocs.lookups import condition_of, rules_of
from stocs_desktop.campaign.stocs.same_wound import same_wound
from stocs_desktop.campaign.stocs.states import PANICKED, STATES_BY_NAME, RuledState
from stocs_desktop.campaign.stocs.summary import turns_out
from stocs_desktop.rules.common.countdown import Countdown
from stocs_desktop.rules.stocs.wounds.condition import Condition, LimbInjury, Wound
from stocs_desktop.rules.stocs.wounds.countdowns import end_of_lost_time, ruled_alive, with_countdown_moved, with_timer
from stocs_desktop.rules.stocs.wounds.hit import panicked, roll_clock


def _override(draft: Draft, who: str, condition: Condition, event: AnyEvent) -> str:
    name = draft.get(Character, who).name
    before = condition_of(draft, who)
    if condition != before:
        with draft.aside() as effects:
            if condition.total_aam > before.total_aam:
                lose_aim(draft, who)
            set_condition(draft, who, condition)
        draft.log(event, effects, secret=True)
    return f"the ruling on {name}"


class SetWound(Action, tag="SetWound", kw_only=True):
    who: str
    wound: Wound
    roll_clock: bool = False

    def apply(self, draft: Draft) -> str:
        danger = self.wound.danger
        if danger and self.roll_clock:
            rolled = roll_clock(draft.dice, rules_of(draft), subject_of(draft, self.who), danger.wound_class)
            danger = replace(danger, started=draft.now, ends=draft.now + rolled)
        wound = replace(self.wound, danger=danger)
        seconds = danger.ends - draft.now if danger else 0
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
        condition = replace(condition, wounds=tuple(other for other in condition.wounds if other is not wound))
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
    state: RuledState
    on: bool
    seconds: int = 0

    def apply(self, draft: Draft) -> str:
        condition = condition_of(draft, self.who)
        rulebook = rules_of(draft)
        state = STATES_BY_NAME[self.state]
        event = StateRuled(draft.who(self.who), self.state, self.on)
        if state.timer is None:  # only death does not wear off
            condition = replace(condition, dead=True) if self.on else ruled_alive(condition, draft.now)
        elif not self.on:
            condition = with_timer(condition, state.timer.kind, None)
        elif state is PANICKED:
            condition = panicked(rulebook, condition, draft.now)
        else:
            seconds = self.seconds or rulebook.round_seconds
            ends = end_of_lost_time(rulebook, draft.now, seconds, has_acted=has_acted(draft, self.who))
            condition = with_timer(condition, state.timer.kind, ends)
            event = replace(event, seconds=seconds, rounds=turns_out(rulebook, seconds))
        return _override(draft, self.who, condition, event)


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
        return _override(draft, self.who, with_countdown_moved(condition, self.countdown, ends), event)
