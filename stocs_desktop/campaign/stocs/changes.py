"""The small changes that many STOCS actions make to a draft."""

from typing import Any

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.model.entities import Fight
from stocs_desktop.campaign.stocs.events.combat import Strike
from stocs_desktop.campaign.stocs.lookups import setting_of, tactics_of
from stocs_desktop.rules.stocs.wounds.condition import Condition, settled


def set_condition(draft: Draft, who: str, condition: Condition) -> None:
    draft.set_state(who, settled(condition, draft.now))


def with_setting(fight: Fight, **changes: Any) -> Fight:
    return replace(fight, setting=replace(setting_of(fight), **changes))


def note_strike(draft: Draft, who: str, strike: Strike) -> Strike:
    draft.results.append((who, strike))
    return strike


def lose_aim(draft: Draft, who: str) -> None:
    """They have moved, or been wounded."""
    combatant = draft.combatant(who)
    if combatant and tactics_of(combatant).aim:
        draft.set_tactics(combatant, aim=None)
