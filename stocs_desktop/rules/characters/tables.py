"""The rows of the rulebook's tables for making characters."""

from stocs_desktop.rules.characters.sheet import Attribute
from stocs_desktop.rules.values import Count, Label, Name, Origin, Value


class PointCost(Value):
    score: Count
    cost: Count


class Level(Value):
    name: Name
    bonus: Count
    general_cost: Count
    specialisation_cost: Count


class GeneralSkill(Value):
    name: Name
    attribute: Attribute
    about: str
    specialisations: tuple[Name, ...]
    in_use: bool = True
    origin: Origin = "supplied"


class JobCategory(Value):
    name: Name
    base_salary: Count
    taxed: bool = True


class CashLevel(Value):
    """Holds from this level up to the next row's."""

    level: Count
    cash: int


class HeadCover(Value):
    """Holds up to this per cent of the head."""

    coverage: Count
    perception: int


class Archetype(Value):
    """Attributes and skills are listed most important first. One weapon is picked from each list."""

    name: Name
    attributes: tuple[Attribute, ...]
    skills: tuple[str, ...]
    job: Label
    weapons: tuple[tuple[Name, ...], ...] = ()
    armour: tuple[Name, ...] = ()


class Competence(Value):
    """`points` is the per cent of the attribute points that is spent; `levels` go to the skills in order."""

    name: Name
    points: Count
    levels: tuple[Name, ...]
