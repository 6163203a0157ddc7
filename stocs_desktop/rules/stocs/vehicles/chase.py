"""The gap between pursuers and quarry."""

from typing import Literal

from msgspec.structs import replace

from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.vehicles.chassis import Terrain

Group = Literal["pursuers", "quarry"]
Move = Literal[-1, 0, 1]  # close, hold or open

TRAIL_LIMIT = 12  # as much as the board can draw; the log has the rest


class Chase(Value):
    terrain: Terrain
    band: int
    trail: tuple[tuple[int, int], ...]  # (round, band after it); round 0 is the start
    rolled: int = 0  # the round of the last roll for position
    streak: int = 0  # the pursuers' wins running at range 1
    outcome: Literal["", "escaped", "cornered"] = ""


def other_group(group: Group) -> Group:
    return "quarry" if group == "pursuers" else "pursuers"


def band_after(chase: Chase, move: Move) -> int:
    return max(1, chase.band + move)


def escapes(chase: Chase, move: Move) -> bool:
    """The quarry is gone on opening the gap past the terrain's escape range."""
    return move > 0 and band_after(chase, move) > chase.terrain.escape_range


def after_roll(chase: Chase, round: int, winner: Group, move: Move) -> Chase:
    """The pursuers' streak grows while they win at Range 1 and stay there. Anything else ends it."""
    band = band_after(chase, move)
    streak = 0
    if winner == "pursuers" and chase.band == 1 and band == 1:
        streak = chase.streak + 1
    return replace(
        chase,
        band=band,
        trail=(*chase.trail, (round, band))[-TRAIL_LIMIT:],
        rolled=round,
        streak=streak,
        outcome="escaped" if escapes(chase, move) else "",
    )


def may_be_cornered(rulebook: Rulebook, chase: Chase) -> bool:
    return chase.streak >= rulebook.cornered_wins and not chase.outcome
