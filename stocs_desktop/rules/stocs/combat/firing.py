"""The recoil of a planned burst, and when a reloaded weapon can fire."""

from stocs_desktop.rules.stocs.combat.attack import Plan
from stocs_desktop.rules.stocs.combat.burst import effective_recoil
from stocs_desktop.rules.stocs.rulebook import Rulebook


def burst_recoil(rulebook: Rulebook, plan: Plan) -> int:
    """A mount helps only someone who is braced."""
    weapon = plan.attacker.weapon
    mount = weapon.mount if "braced" in plan.shot.options else "none"
    return effective_recoil(rulebook, weapon.recoil, mount, plan.band or rulebook.range_bands[0])


def reloaded_at(rulebook: Rulebook, now: int, rounds: int, *, has_fired: bool) -> int:
    """Reloading that takes time starts in the next round, for someone who has fired in this one."""
    if rounds and has_fired:
        rounds += 1
    return now + rounds * rulebook.round_seconds
