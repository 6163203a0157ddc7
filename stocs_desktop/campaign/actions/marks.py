"""What persists about a combatant from round to round."""

from msgspec.structs import replace

from stocs_desktop.campaign.actions.combatants import with_crews
from stocs_desktop.campaign.actions.roster import names_text
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.ranges import set_range, set_side_range
from stocs_desktop.campaign.engine.ruleset import ruleset_of


class SetStance(Action, tag="SetStance", kw_only=True):
    """`part` is a field of Stance."""

    ids: tuple[str, ...]
    part: str
    on: bool

    def apply(self, draft: Draft) -> str:
        for combatant in map(draft.member, self.ids):
            draft.set_stance(combatant, **{self.part: self.on})
            if self.part == "moving" and self.on:
                ruleset_of(draft).lose_aim(draft, draft.member(combatant.who))
        state = "in cover" if self.part == "cover" else self.part
        return f"{names_text(draft, self.ids)} {'' if self.on else 'no longer '}{state}"


class SetSurprised(Action, tag="SetSurprised", kw_only=True):
    """The surprised lose the first round, or the present one once the fight is on."""

    ids: tuple[str, ...]
    on: bool

    def apply(self, draft: Draft) -> str:
        round = max(draft.open_fight().round, 1)
        for combatant in map(draft.member, self.ids):
            draft.put(replace(combatant, surprised=round if self.on else 0))
        return f"{names_text(draft, self.ids)} {'' if self.on else 'not '}surprised"


class SetHidden(Action, tag="SetHidden", kw_only=True):
    ids: tuple[str, ...]
    on: bool

    def apply(self, draft: Draft) -> str:
        for combatant in filter(None, map(draft.combatant, with_crews(draft, self.ids))):
            draft.put(replace(combatant, hidden=self.on))
        return f"{'hiding' if self.on else 'revealing'} {names_text(draft, self.ids)}"


class SetRevealed(Action, tag="SetRevealed", kw_only=True):
    """Whether the player screen shows their wounds and timers."""

    ids: tuple[str, ...]
    on: bool

    def apply(self, draft: Draft) -> str:
        for combatant in map(draft.member, self.ids):
            draft.put(replace(combatant, revealed=self.on))
        return f"{'showing' if self.on else 'withholding'} the numbers of {names_text(draft, self.ids)}"


class Ready(Action, tag="Ready", kw_only=True):
    """What someone holds and has in their sights. The held weapon can change their place in the order."""

    who: str
    weapon: str | None = None  # its id
    target: str | None = None
    range_m: int | None = None

    def apply(self, draft: Draft) -> str:
        old = draft.member(self.who)
        name = draft.participant(self.who).name
        draft.put(replace(old, weapon=self.weapon or old.weapon, target=self.target or old.target))
        if self.target and self.range_m is not None:
            set_range(draft, self.who, self.target, self.range_m)
        if self.weapon and self.weapon != old.weapon:
            ruleset_of(draft).lose_aim(draft, draft.member(self.who))
        if self.weapon:
            return f"{name} readying {ruleset_of(draft).held_weapon(draft, self.who).name}"
        return f"{name}’s aim"


class SetSideRange(Action, tag="SetSideRange", kw_only=True):
    side: str
    other_side: str
    metres: int

    def apply(self, draft: Draft) -> str:
        set_side_range(draft, self.side, self.other_side, self.metres)
        return f"{self.metres} m between {self.side} and {self.other_side}"
