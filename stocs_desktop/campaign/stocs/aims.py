"""Losing an aim."""

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft


def lose_aim(draft: Draft, who: str) -> None:
    """They have moved, or been wounded."""
    combatant = draft.combatant(who)
    if combatant and combatant.aim:
        draft.put(replace(combatant, aim=None))
