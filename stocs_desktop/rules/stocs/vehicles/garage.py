"""Making a vehicle, from the catalogue or from a real one's figures."""

from msgspec.structs import replace

from stocs_desktop.rules.common.terms import nearest
from stocs_desktop.rules.common.weapons import told_apart
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.vehicles.chassis import Chassis, Model, VehicleClass


def build(rulebook: Rulebook, model: Model) -> Chassis:
    """Weapons that the catalogue no longer lists are left off."""
    known = {weapon.name: weapon for weapon in rulebook.weapons}
    return replace(model.chassis, weapons=told_apart([known[name] for name in model.weapons if name in known]))


def _disability_level(rulebook: Rulebook, kg: int) -> int:
    for row in reversed(rulebook.vehicle_levels):
        if row.kg <= kg:
            return row.disability_level
    return rulebook.vehicle_levels[0].disability_level


def convert(rulebook: Rulebook, kind: VehicleClass, kmh: int, kg: int, armour_percent: int = 0) -> Chassis:
    """Mass gives the DL and class the rest. `armour_percent` is for one over- or under-armoured for its class."""
    return Chassis(
        kmh=kmh,
        agility=kind.agility,
        disability_level=_disability_level(rulebook, kg),
        av=nearest(kind.av * (100 + armour_percent), 100),
        size=kind.size,
        kg=kg,
        seats=kind.seats,
        skill=kind.skill,
        off_road=kind.off_road,
        cabin=kind.cabin,
    )
