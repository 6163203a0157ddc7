"""Every value that a 2D6 rule takes. Field names are the rules' stable keys."""

from typing import Annotated

from msgspec import Meta

from stocs_desktop.rules.common.body import Part
from stocs_desktop.rules.common.modifier import Modifier
from stocs_desktop.rules.common.values import Amount, Count, Name, Positive, Value
from stocs_desktop.rules.traveller.profile import Characteristic, Physical, Protection, Weapon

Throw = Annotated[int, Meta(ge=1, le=10)]  # a number of d6


class Band(Value):
    """Reaches to `times_range` times the weapon's range."""

    name: Name
    modifier: int
    times_range: Amount


class BodyRow(Value):
    low: Positive
    high: Positive
    part: Part


class CalledPath(Value):
    part: Part
    first: Physical
    second: Physical


class WoundWords(Value):
    characteristic: Physical
    part: Part
    light: Name
    serious: Name


class KnownSkill(Value):
    name: Name
    characteristic: Characteristic


class TravellerRulebook(Value):
    # Tasks
    round_seconds: Positive
    task_target: int
    dm_divisor: Positive
    dm_offset: int
    unskilled: int
    difficulties: tuple[Modifier, ...]
    skills: tuple[KnownSkill, ...]
    # Attacks
    rolled_order: bool
    range_bands: tuple[Band, ...]
    target_in_cover: int
    movement: int
    called_shot: int
    called_movement: Positive
    critical_throw: Positive
    critical_effect: int
    called_paths: tuple[CalledPath, ...]
    hit_locations: tuple[BodyRow, ...]
    location_from_attack: bool
    # Wounds
    end_dice: Throw
    grave_end_dice: Throw
    blood_per_wound: Count
    blood_per_round: Positive
    medical_skill: Name
    ask_npc_splits: bool
    wound_words: tuple[WoundWords, ...]
    # Gear
    unarmed: Weapon
    weapons: tuple[Weapon, ...]
    armour: tuple[Protection, ...]
