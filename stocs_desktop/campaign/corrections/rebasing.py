"""Making a later action mean, after a correction, what the referee meant by it at the time."""

from typing import Any, NamedTuple, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from stocs_desktop.campaign.actions.roster import SaveCharacter
from stocs_desktop.campaign.actions.sheets import EditCharacter
from stocs_desktop.campaign.actions.turns import NextRound, NextTurn, TurnTo
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.model.entities import Character, Project, Vehicle
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.actions.care import FirstAid, Stabilise
from stocs_desktop.campaign.stocs.actions.garage import EditVehicle
from stocs_desktop.campaign.stocs.actions.overrides import RemoveWound, SetWound
from stocs_desktop.campaign.stocs.actions.tasks import SaveProject
from stocs_desktop.campaign.traveller.actions import EditProfile, RuleOnVitals
from stocs_desktop.rules.stocs.wounds.condition import Wound

T = TypeVar("T")


class Moments(NamedTuple):
    """The campaign before and after an action as it first happened, and as it stands in the replay."""

    before: View
    after: View
    now: View


def merged(before: T, edited: T, now: T) -> T:
    """The change from `before` to `edited`, made to `now`. An edit carries a whole sheet, old parts and all."""
    if edited == before or now == before:
        return now if edited == before else edited
    if isinstance(before, Struct) and isinstance(edited, Struct) and isinstance(now, Struct):
        fields = zip(asdict(before).items(), asdict(edited).values(), asdict(now).values(), strict=True)
        return cast(T, replace(now, **{name: merged(old, new, present) for (name, old), new, present in fields}))
    if isinstance(before, dict) and isinstance(edited, dict) and isinstance(now, dict):
        values = {key: merged(before.get(key), edited.get(key), now.get(key)) for key in now | edited}
        return cast(T, {key: value for key, value in values.items() if value is not None})
    if isinstance(before, tuple) and isinstance(edited, tuple) and isinstance(now, tuple):
        kept = (item for item in now if item in edited or item not in before)
        return cast(T, (*kept, *(item for item in edited if item not in before and item not in now)))
    return edited


def _same_wound(moments: Moments, who: str, number: int) -> Wound:
    """Numbers shift when an earlier wound is struck, so it is found by its place and size."""
    old = moments.before.condition(who).wound(number)
    alike = [wound for wound in moments.now.condition(who).wounds if old and wound.location == old.location]
    if not old or not alike:
        raise Refusal("That wound is no longer there.")
    return min(alike, key=lambda wound: (wound.inflicted != old.inflicted, wound.number != number))


def rebased(action: Action, moments: Moments) -> Action:
    before, after, now = moments

    def carried(edited: Character | Vehicle | Project) -> Any:
        old = before.find(type(edited), edited.id)
        return merged(old, edited, now.get(type(edited), edited.id)) if old else edited

    match action:
        case NextTurn() | NextRound() if fight := after.fight:
            return TurnTo(fight.round, fight.actor)
        case EditCharacter() | SaveCharacter():
            return replace(action, character=carried(action.character))
        case EditVehicle():
            return replace(action, vehicle=carried(action.vehicle))
        case SaveProject():
            return replace(action, project=carried(action.project))
        case EditProfile(who=who):
            return replace(action, profile=carried(after.get(Character, who)).profile)
        case RuleOnVitals(who=who):
            return replace(action, vitals=merged(before.state(who), action.vitals, now.state(who)))
        case SetWound(who=who, wound=wound):
            if not (old := before.condition(who).wound(wound.number)):
                return replace(action, wound=replace(wound, number=now.condition(who).next_wound_number()))
            return replace(action, wound=merged(old, wound, _same_wound(moments, who, wound.number)))
        case RemoveWound():
            return replace(action, number=_same_wound(moments, action.who, action.number).number)
        case Stabilise() | FirstAid() if action.wound is not None:
            return replace(action, wound=_same_wound(moments, action.patient, action.wound).number)
    return action
