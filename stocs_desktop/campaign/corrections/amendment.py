"""What the referee says should have been different about one action."""

from msgspec import field

from stocs_desktop.campaign.actions.marks import SetStance
from stocs_desktop.campaign.actions.sheets import ChangeArmour
from stocs_desktop.campaign.engine.action import Action, Inputs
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


def _inputs(action: Action, change: Amendment) -> Inputs:
    inputs = action.inputs()
    for name in inputs:
        if (new := getattr(change, name)) is not None:
            inputs[name] = new
    return inputs


def amended(action: Action, change: Amendment) -> Action:
    return action.amended(_inputs(action, change), nonzero("Correction", change.modifier))


def preparations(action: Action, change: Amendment) -> list[Action]:
    """What should have been entered about the victim beforehand. It stays so afterwards."""
    if not (victim := _inputs(action, change).get("victim")):
        return []
    actions: list[Action] = []
    if change.armour:
        piece, worn = change.armour
        actions.append(ChangeArmour(who=victim, name=piece, on=worn))
    for part, on in change.stances.items():
        actions.append(SetStance(ids=(victim,), part=part, on=on))
    return actions
