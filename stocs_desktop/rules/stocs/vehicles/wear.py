"""How a vehicle's wear changes, and what a hit that gets inside does to an occupant."""

from msgspec.structs import replace

from stocs_desktop.rules.stocs.combat.impact import Threat
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.vehicles.hit import VehicleHit, is_wrecked
from stocs_desktop.rules.stocs.vehicles.state import Wear
from stocs_desktop.rules.stocs.wounds.damage import past_armour


def settled_wear(rulebook: Rulebook, wear: Wear) -> Wear:
    """A wreck has nothing left to skid, leak or burn."""
    if is_wrecked(rulebook, wear.vam):
        return replace(wear, skid=None, leak=None, fire=None)
    return wear


def after_burning(rulebook: Rulebook, wear: Wear, now: int) -> Wear:
    """A fire adds its VAM each round."""
    return replace(wear, vam=wear.vam + rulebook.fire_vam, fire=now + rulebook.round_seconds)


def after_leaking(wear: Wear) -> Wear:
    return replace(wear, leak=None, dry=True)


def after_crashing(wear: Wear) -> Wear:
    return replace(wear, crashed=True, skid=None)


def after_repair(wear: Wear) -> Wear:
    """It puts everything right, but loads no guns."""
    return Wear(magazines=wear.magazines)


def damage_inside(hit: VehicleHit) -> int:
    """An occupant takes whatever got past the vehicle's armour, rounded down."""
    through, scale = past_armour(hit.blow)
    return through // scale


def threat_inside(threat: Threat) -> Threat:
    """Within the vehicle, only what they wear can stop it."""
    return replace(threat, missile=False, barriers=())
