"""Deciding, as it is logged, how much of an event the players may be told."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from stocs_desktop.campaign import events
from stocs_desktop.campaign.entities import PLAYERS_SIDE, Character, Combatant, Fight, Vehicle

if TYPE_CHECKING:
    from stocs_desktop.campaign.view import View


def is_on_show(fight: Fight) -> bool:
    """A fight that is still being prepared may be an ambush."""
    return not fight.ended and bool(fight.round or fight.chase)


def is_open_book(view: View, who: str, combatant: Combatant | None) -> bool:
    """Whether the players may see their numbers: their own, their vehicles', and any that the referee reveals."""
    if combatant and combatant.revealed:
        return True
    if combatant and combatant.vehicle:
        aboard = (view.combatant(seat.who) for seat in view.get(Vehicle, who).seats)
        return all(part.side == PLAYERS_SIDE for part in (combatant, *aboard) if part)
    return (character := view.find(Character, who)) is not None and character.role == "player"


def _befallen(event: events.Event, about: Sequence[str]) -> str:
    """Whom the result is all about: an attack's target, who is named last, or a patient, who is named first."""
    if isinstance(event, events.Attacked | events.Struck):
        return about[-1]
    return about[0] if isinstance(event, events.Treated | events.Aided) else ""


def exposure_of(view: View, event: events.Event, about: Sequence[str], parts: dict[str, Combatant]) -> events.Shown:
    """`parts` has those of them who are in the fight on screen."""
    hidden = [who for who, part in parts.items() if part.hidden]
    strangers = [who for who in about if who in hidden or not is_open_book(view, who, parts.get(who))]
    if not strangers:
        return "result" if about else "whole"
    befalls_them = _befallen(event, about) not in ("", *strangers)
    if not hidden and all(map(parts.get, strangers)) and (fight := view.fight) and is_on_show(fight):
        return "result" if befalls_them else "outline"
    return "victim" if befalls_them else ""
