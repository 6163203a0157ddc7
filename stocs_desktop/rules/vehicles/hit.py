"""One hit on a vehicle."""

from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.values import Value
from stocs_desktop.rules.wounds.damage import Blow, Layer, past_armour, severity


class VehicleHit(Value):
    blow: Blow
    disability_level: int
    vam: int
    penetration_rolls: int = 0
    crash_check: bool = False
    wrecked: bool = False


def hull(av: int, armx: float, *, called: bool) -> tuple[Layer, ...]:
    """A called shot finds a weak spot with half the armour."""
    if not av:
        return ()
    return (Layer("Weak spot", av / 2, armx) if called else Layer("AV", av, armx),)


def is_wrecked(rulebook: Rulebook, vam: int) -> bool:
    return vam >= rulebook.wrecked_vam


def resolve_vehicle_hit(rulebook: Rulebook, blow: Blow, disability_level: int, earlier_vam: int) -> VehicleHit:
    """A hard hit calls for a penetration roll, and a critical that got past the armour for one more."""
    vam = severity(blow, 1, disability_level)
    rolls = (vam >= rulebook.penetration_vam) + (blow.critical and past_armour(blow)[0] > 0)
    wrecked = is_wrecked(rulebook, earlier_vam + vam)
    return VehicleHit(blow, disability_level, vam, rolls, vam >= rulebook.crash_check_vam, wrecked)
