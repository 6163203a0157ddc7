"""The facts and choices on a character sheet. Everything else is derived from them."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from stocs_desktop.rules.gear import Armour, Weapon
from stocs_desktop.rules.values import Name, Value

Attribute = Literal["STR", "CON", "DEX", "WIL", "INT", "EDU"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)

SCORE_LIMIT = 99
Score = Annotated[int, Meta(ge=0, le=SCORE_LIMIT)]


class Sheet(Value, tag="stocs"):
    """An Aptitude stands in for every attribute and skill that is not given a value of its own."""

    scores: dict[Attribute, Score] = field(default_factory=dict)
    aptitude: Score = 0
    typed_skills: dict[Name, Score] = field(default_factory=dict)
    animal: bool = False
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
