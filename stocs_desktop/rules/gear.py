"""Weapons and armour. A character holds copies, so a changed catalogue alters nobody's gear."""

from typing import Literal

from stocs_desktop.rules.body import Location
from stocs_desktop.rules.dice import Pool
from stocs_desktop.rules.values import Amount, Count, Name, Origin, Value

WeaponKind = Literal["firearm", "melee", "unarmed"]
Harm = Literal["weapon", "unarmed", "taser", "blast"]


class Weapon(Value):
    name: Name
    kind: WeaponKind
    skill: Name
    damage: Pool
    armx: Amount = 1.0
    range_m: Count = 0
    magazine: Count = 0  # 0 needs no ammunition
    dex: int = 0
    two_handed: bool = False
    origin: Origin = "supplied"

    @property
    def ranged(self) -> bool:
        return self.kind not in ("melee", "unarmed")

    @property
    def harm(self) -> Harm:
        return "unarmed" if self.kind == "unarmed" else "weapon"


class Armour(Value):
    name: Name
    av: Count
    covers: tuple[Location, ...]
    origin: Origin = "supplied"
