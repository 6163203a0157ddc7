"""One hit on a vehicle."""

from stocs_desktop.rules.common.dice import DICE_LIMIT
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.wounds.damage import Blow, Layer, severity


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
    if called:
        return (Layer("Weak spot", av / 2, armx),)
    return (Layer("AV", av, armx),)


def is_wrecked(rulebook: Rulebook, vam: int) -> bool:
    return vam >= rulebook.wrecked_vam


def resolve_vehicle_hit(rulebook: Rulebook, blow: Blow, disability_level: int, earlier_vam: int) -> VehicleHit:
    """A hard hit calls for a penetration roll, and a critical that does any VAM for one more."""
    vam = severity(blow, 1, disability_level)
    rolls = 0
    if vam >= rulebook.penetration_vam:
        rolls += 1
    if blow.critical and vam >= rulebook.critical_penetration_vam:
        rolls += 1
    crash_check = vam >= rulebook.crash_check_vam
    wrecked = is_wrecked(rulebook, earlier_vam + vam)
    return VehicleHit(blow, disability_level, vam, rolls, crash_check, wrecked)


def occupant_dice(rulebook: Rulebook, hit: VehicleHit) -> int:
    """The d10s that everyone aboard takes from one shattering hit."""
    if hit.vam < rulebook.shattering_vam:
        return 0
    return min(DICE_LIMIT, hit.vam // rulebook.vam_per_occupant_die)
