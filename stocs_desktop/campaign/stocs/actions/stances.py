"""Aiming, shelter and darkness."""

from typing import Literal

from stocs_desktop.campaign.actions.marks import Ready
from stocs_desktop.campaign.actions.roster import names_text
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.turns import has_attacked
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.changes import lose_aim, with_setting
from stocs_desktop.campaign.stocs.events.combat import Aimed
from stocs_desktop.campaign.stocs.lookups import tactics_of
from stocs_desktop.rules.stocs.combat.aiming import take_aim
from stocs_desktop.rules.stocs.combat.attack import Stance


class Shelter(Action, tag="Shelter", kw_only=True):
    """What stands between someone and harm: a barrier, smoke, or protection from chemicals."""

    ids: tuple[str, ...]
    what: Literal["barrier", "screens", "protection"]
    to: Stance

    def apply(self, draft: Draft) -> str:
        for who in self.ids:
            combatant = draft.member(draft.place_of(who) if self.what == "screens" else who)
            draft.set_stance(combatant, **{self.what: getattr(self.to, self.what)})
        noun = "place in the smoke" if self.what == "screens" else self.what
        return f"{names_text(draft, self.ids)}’s {noun}"


class SetDarkness(Action, tag="SetDarkness", kw_only=True):
    dark: bool

    def apply(self, draft: Draft) -> str:
        draft.put(with_setting(draft.open_fight(), dark=self.dark))
        return "darkness" if self.dark else "light"


class TakeAim(Action, tag="TakeAim", kw_only=True):
    """They stand still to do it. With `on` false, they give it up."""

    who: str
    target: str = ""
    range_m: int | None = None
    on: bool = True

    def apply(self, draft: Draft) -> str:
        Ready(who=self.who, target=self.target, range_m=self.range_m).apply(draft)
        if self.on:
            self._take_aim(draft)
        else:
            lose_aim(draft, self.who)
        return f"{draft.participant(self.who).name}’s aim"

    def _take_aim(self, draft: Draft) -> None:
        own = draft.member(self.who)
        fight = draft.open_fight()
        if not own.target:
            raise Refusal("Choose a target to aim at.")
        draft.must_be_up(self.who)
        held = tactics_of(own).aim
        if held and held.target == own.target:
            return
        aim = take_aim(own.target, fight.round, has_attacked=has_attacked(fight, own))
        draft.set_stance(own.with_tactics(aim=aim), moving=False)
        draft.log(Aimed(draft.who(self.who), draft.who(own.target)))
