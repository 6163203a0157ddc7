"""What the referee says should have been different about one action."""

from typing import Any

from msgspec import field
from msgspec.structs import replace

from stocs_desktop.campaign.actions.combatants import SetStance
from stocs_desktop.campaign.actions.sheets import RollTask
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.stocs.actions.attacks import Attack
from stocs_desktop.campaign.stocs.actions.downtime import Endure
from stocs_desktop.campaign.stocs.actions.gear import ChangeArmour
from stocs_desktop.campaign.stocs.actions.hazards import ApplyDamage, Fall
from stocs_desktop.campaign.stocs.actions.tasks import EstimateProject, Undertake
from stocs_desktop.campaign.traveller.actions import Assail, Inflict, Throw2D
from stocs_desktop.rules.common.dice import Roll
from stocs_desktop.rules.common.terms import nonzero
from stocs_desktop.rules.common.values import Value


class Amendment(Value):
    """None leaves a thing as it was. `first` is a later action that should have come before this one."""

    strike: bool = False
    victim: str | None = None
    range_m: int | None = None
    modifier: int = 0
    damage: int | None = None
    critical: bool | None = None
    seconds: int | None = None
    armour: tuple[str, bool] | None = None  # a piece, and whether the victim had it on
    stances: dict[str, bool] = field(default_factory=dict)  # the victim's
    rolls: dict[int, Roll] = field(default_factory=dict)  # by their place among the action's
    first: int | None = None


def inputs_of(action: Action) -> dict[str, Any]:
    """Those of an Amendment's fields that mean something for this action, with their values in it."""
    match action:
        case Attack(target=target, shot=shot):
            return {"victim": target, "range_m": shot.range_m, "modifier": 0}
        case Assail(target=target, aim=aim):
            return {"victim": target, "range_m": aim.range_m, "modifier": 0}
        case ApplyDamage(ids=ids) | Inflict(ids=ids):
            alone = {"victim": ids[0]} if len(ids) == 1 else {}
            return alone | {"damage": action.damage, "critical": action.critical}
        case Fall(who=who):
            return {"victim": who}
        case RollTask() | Undertake() | Throw2D() | Endure() | EstimateProject():
            return {"modifier": 0}
        case AdvanceTime(seconds=seconds):
            return {"seconds": seconds}
    return {}


def _inputs(action: Action, change: Amendment) -> dict[str, Any]:
    return {name: old if (new := getattr(change, name)) is None else new for name, old in inputs_of(action).items()}


def amended(action: Action, change: Amendment) -> Action:
    inputs, extra = _inputs(action, change), nonzero("Correction", change.modifier)
    match action:
        case Attack(shot=shot):
            shot = replace(shot, range_m=inputs["range_m"], extra=shot.extra + extra)
            return replace(action, target=inputs["victim"], shot=shot)
        case Assail(aim=aim):
            return replace(
                action, target=inputs["victim"], aim=replace(aim, range_m=inputs["range_m"], extra=aim.extra + extra)
            )
        case ApplyDamage(ids=ids) | Inflict(ids=ids):
            ids = (inputs["victim"],) if "victim" in inputs else ids
            return replace(action, ids=ids, damage=inputs["damage"], critical=inputs["critical"])
        case Fall():
            return replace(action, who=inputs["victim"])
        case RollTask() | Undertake() | Throw2D() | Endure() | EstimateProject():
            return replace(action, modifiers=action.modifiers + extra)
        case AdvanceTime():
            return replace(action, seconds=inputs["seconds"])
    return action


def preparations(action: Action, change: Amendment) -> list[Action]:
    """What should have been entered about the victim beforehand. It stays so afterwards."""
    if not (victim := _inputs(action, change).get("victim")):
        return []
    dressing = [ChangeArmour(victim, *change.armour)] if change.armour else []
    return [*dressing, *(SetStance((victim,), part, on) for part, on in change.stances.items())]
