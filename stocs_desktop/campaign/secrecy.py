"""Deciding, as it is logged, how much of an event the players may be told."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from stocs_desktop.campaign import events
from stocs_desktop.campaign.entities import PLAYERS_SIDE, Character, Fight

if TYPE_CHECKING:
    from stocs_desktop.campaign.view import View


def is_on_show(fight: Fight) -> bool:
    """A fight that is still being prepared may be an ambush."""
    return not fight.ended and bool(fight.round or fight.chase)


def is_open_book(view: View, who: str) -> bool:
    """Whether the players may see their numbers: their own, their vehicles', and any that the referee reveals."""
    combatant, character = view.combatant(who), view.find(Character, who)
    if combatant and (combatant.revealed or (combatant.vehicle and combatant.side == PLAYERS_SIDE)):
        return True
    return character is not None and character.role == "player"


def exposure_of(view: View, event: events.Event, about: Sequence[str]) -> events.Shown:
    strangers = [who for who in about if not is_open_book(view, who)]
    if not strangers:
        return "result" if about else "whole"
    fight = view.fight
    if not fight or not is_on_show(fight) or not all(view.combatant(who) for who in strangers):
        return ""
    # An attack's result is all about its target, who is named last.
    return "result" if isinstance(event, events.Attacked | events.Struck) and about[-1] not in strangers else "outline"
