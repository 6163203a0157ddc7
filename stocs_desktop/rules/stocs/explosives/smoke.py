"""Clouds of smoke, and shooting through them."""

from stocs_desktop.rules.common.dice import Dice, Subject, roll_pool
from stocs_desktop.rules.common.time import MINUTE
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.gear import Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook


class Spot(Value, array_like=True):
    """Where a warhead goes off: the id of whoever stands there, or of the attack that strayed, and a name for it."""

    id: str
    name: str


class Cloud(Value):
    """Clouds with one `spot` overlap. `forms` is None once it has formed."""

    spot: str
    forms: int | None
    ends: int
    place: str  # the spot in words


class Screen(Value):
    """Where someone stands in relation to the smoke on a spot."""

    spot: str
    behind: bool = False


def away_from(screens: tuple[Screen, ...], spot: str) -> tuple[Screen, ...]:
    return tuple(screen for screen in screens if screen.spot != spot)


def cloud_radius(rulebook: Rulebook, weapon: Weapon) -> float:
    """For gas too. Phosphorus covers half the width."""
    return rulebook.cloud_diameters_m[weapon.large_cloud] / (4 if weapon.warhead == "phosphorus" else 2)


def roll_cloud(
    dice: Dice, rulebook: Rulebook, subject: Subject, weapon: Weapon, spot: Spot, now: int, *, windy: bool
) -> Cloud:
    forms = None
    pool = rulebook.phosphorus_lasting
    if weapon.warhead == "smoke":
        rounds = roll_pool(dice, "smoke", subject, "Rounds for the smoke to form", rulebook.smoke_forming)
        forms = now + max(1, rounds) * rulebook.round_seconds
        pool = rulebook.smoke_lasting
    seconds = max(1, roll_pool(dice, "smoke", subject, "Minutes that the smoke lasts", pool)) * MINUTE
    return Cloud(spot.id, forms, (forms or now) + (seconds // 2 if windy else seconds), spot.name)


def smoke_modifier(
    rulebook: Rulebook,
    clouds: tuple[Cloud, ...],
    attacker: tuple[Screen, ...],
    target: tuple[Screen, ...],
    *,
    thermal: bool,
) -> int:
    """Smoke hides both ways. Two people behind the same cloud see each other; the thickest spot counts."""
    forming, behind, inside = rulebook.smoke_modifiers
    worst = 0
    for spot in {screen.spot for screen in attacker + target}:
        places = [screen.behind for screen in attacker + target if screen.spot == spot]
        formed = sorted((cloud.forms is None for cloud in clouds if cloud.spot == spot), reverse=True)[:2]
        if places == [True] or (Screen(spot, True) in target and Screen(spot, True) not in attacker):
            worst = min(worst, sum(behind if thick else forming for thick in formed))
        elif not all(places):
            worst = min(worst, inside * sum(formed))
    return min(0, worst + rulebook.thermal_sight * thermal)
