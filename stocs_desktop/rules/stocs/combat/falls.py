"""Riding too fast, and falling."""

from stocs_desktop.rules.common.dice import DICE_LIMIT, Pool
from stocs_desktop.rules.common.terms import rounded_up
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.characters.skills import skill_for, skill_value
from stocs_desktop.rules.stocs.rulebook import Rulebook


def safe_speed(rulebook: Rulebook, sheet: Sheet) -> int:
    """Metres a round. Going faster takes a Ride roll."""
    return skill_value(rulebook, sheet, skill_for(rulebook, "riding"))


def fall_pool(rulebook: Rulebook, metres: int, *, from_horse: bool) -> Pool:
    """`metres` is the height, or the horse's speed in a round. Part of a die counts as a whole one."""
    metres_a_die = rulebook.horse_fall_speed if from_horse else rulebook.fall_metres
    return Pool(min(DICE_LIMIT, rounded_up(metres, metres_a_die)))
