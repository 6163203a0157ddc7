"""A 2D6 character's sheet: six characteristics, free skills and gear."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from stocs_desktop.rules.common.values import Count, Name, Origin, Value

Physical = Literal["STR", "DEX", "END"]
Characteristic = Literal["STR", "DEX", "END", "INT", "EDU", "SOC"]
PHYSICALS: tuple[Physical, ...] = get_args(Physical)
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # a profile leaves out I and O, which look like figures
HIGHEST_SCORE = len(DIGITS) - 1
HIGHEST_SKILL = 15
USUAL_SCORE = 7


def parent_skill(name: str) -> str:
    return name.partition("(")[0].strip().casefold()


def _is_speciality(name: str) -> bool:
    return "(" in name


class Weapon(Value):
    """A weapon, which does `dice` d6 plus `bonus`. With no range, it is used hand to hand."""

    name: Name
    skill: Name
    dice: Annotated[int, Meta(ge=1, le=30)]
    bonus: Annotated[int, Meta(ge=-99, le=99)] = 0
    characteristic: Characteristic = "DEX"
    range_m: Count = 0
    magazine: Count = 0  # 0 needs no ammunition
    origin: Origin = "supplied"
    id: str = ""  # tells it from its owner's other weapons; the catalogue's rows have none


class Protection(Value):
    name: Name
    protection: Count
    origin: Origin = "supplied"


class Profile(Value, tag="traveller"):
    """The scores are the unwounded ones. A skill that is not listed is unskilled; one at 0 is not."""

    scores: dict[Characteristic, Annotated[int, Meta(ge=1, le=HIGHEST_SCORE)]] = field(default_factory=dict)
    skills: dict[Name, Annotated[int, Meta(ge=0, le=HIGHEST_SKILL)]] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Protection, ...] = ()

    @property
    def is_animal(self) -> bool:
        return False

    def score(self, characteristic: Characteristic) -> int:
        return self.scores.get(characteristic, USUAL_SCORE)

    def skill(self, name: str) -> int | None:
        """The best speciality serves for its parent skill. One that they lack is at 0 if they have another."""
        kin = {known: level for known, level in self.skills.items() if parent_skill(known) == parent_skill(name)}
        if not kin:
            return None
        if not _is_speciality(name):
            return max(kin.values())
        for known, level in kin.items():
            if known.casefold() == name.casefold():
                return level
        return max((level for known, level in kin.items() if not _is_speciality(known)), default=0)

    @property
    def code(self) -> str:
        """Such as 7A8956."""
        return "".join(DIGITS[self.score(name)] for name in CHARACTERISTICS)
