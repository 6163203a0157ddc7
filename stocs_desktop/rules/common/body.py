"""The places where a person can be hit."""

from typing import Literal, get_args

Location = Literal["head", "torso", "left arm", "right arm", "left leg", "right leg"]
Part = Literal["head", "torso", "arm", "leg"]

LOCATIONS: tuple[Location, ...] = get_args(Location)
PART: dict[Location, Part] = {
    "head": "head",
    "torso": "torso",
    "left arm": "arm",
    "right arm": "arm",
    "left leg": "leg",
    "right leg": "leg",
}
LIMBS = tuple(location for location in LOCATIONS if PART[location] in ("arm", "leg"))
