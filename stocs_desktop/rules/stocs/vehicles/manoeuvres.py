"""Evading, ramming and changing the gap in a chase."""

from msgspec.structs import replace

from stocs_desktop.rules.common.terms import Term
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.vehicles.chase import Chase
from stocs_desktop.rules.stocs.vehicles.chassis import Chassis, Terrain
from stocs_desktop.rules.stocs.vehicles.driving import Contender
from stocs_desktop.rules.stocs.vehicles.state import Wear, agility

RAMMING_BAND = 1


def evasion_of(rulebook: Rulebook, chassis: Chassis, wear: Wear, *, off_road: bool) -> int:
    """A vehicle that evades is harder to hit by its agility, and never easier."""
    return max(0, agility(rulebook, chassis, wear, off_road=off_road))


def standing_target(chassis: Chassis) -> Contender:
    """A vehicle that is not being driven cannot dodge a ram."""
    return Contender((Term("Cannot dodge", 0),), 0, chassis.kg)


def ramming_terrain(rulebook: Rulebook, chase: Chase | None) -> Terrain:
    """Outside a chase, speed counts for as much as in the rulebook's second terrain."""
    if chase:
        return chase.terrain
    return rulebook.terrains[min(1, len(rulebook.terrains) - 1)]


def new_chase(terrain: Terrain, band: int) -> Chase:
    return Chase(terrain, band, trail=((0, band),))


def with_band_ruled(chase: Chase, band: int) -> Chase:
    """The ruling takes the place of the last roll's gap, and ends any run of wins by the pursuers."""
    last_round, _ = chase.trail[-1]
    return replace(chase, band=band, trail=(*chase.trail[:-1], (last_round, band)), streak=0)
