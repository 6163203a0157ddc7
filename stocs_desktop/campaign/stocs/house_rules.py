"""What a STOCS lite rulebook must be, beyond sound cells, and what follows a change to it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from stocs_desktop.campaign.house_rules.layout import Fault, cell_fault, layouts
from stocs_desktop.campaign.house_rules.particulars import Flaw, Particulars, bands_out_of_order
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.stocs.entities import Project, Vehicle
from stocs_desktop.campaign.stocs.lookups import sheet_of
from stocs_desktop.campaign.stocs.renamed_skills import renamed_levels, renamed_skills, with_level_ids
from stocs_desktop.campaign.text.search import folded
from stocs_desktop.campaign.text.wording import counted
from stocs_desktop.rules.common.problem import Problem
from stocs_desktop.rules.common.values import narrowed
from stocs_desktop.rules.games import AnyRulebook
from stocs_desktop.rules.stocs.characters.legality import faults
from stocs_desktop.rules.stocs.characters.sheet import ATTRIBUTES
from stocs_desktop.rules.stocs.characters.skills import join_skill, split_skill
from stocs_desktop.rules.stocs.characters.tables import GeneralSkill, Level
from stocs_desktop.rules.stocs.gear import Armour, Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook


def _range_band_flaws(bands: Sequence[Any]) -> Iterator[Flaw]:
    return bands_out_of_order(bands, [(band.times_range, band.metres) for band in bands])


def _skill_flaws(skills: Sequence[GeneralSkill]) -> Iterator[Flaw]:
    for place, skill in enumerate(skills):
        if set("()") & set(skill.name) or skill.name.upper() in ATTRIBUTES:
            yield Flaw(place, "name", "A general skill’s name cannot hold brackets, or be an attribute’s.")
        if len({folded(name) for name in skill.specialisations}) < len(skill.specialisations):
            yield Flaw(place, "specialisations", "One is listed twice.")
    if not any(skill.in_use for skill in skills):
        yield Flaw(0, "in_use", "At least one skill must be in use.")


def _level_flaws(levels: Sequence[Level]) -> Iterator[Flaw]:
    for place, (lower, level) in enumerate(pairwise(levels), 1):
        if level.bonus <= lower.bonus:
            yield Flaw(place, "bonus", f"It must be higher than that of {lower.name}, the level before it.")


def _terrain_flaws(terrains: Sequence[Any]) -> Iterator[Flaw]:
    for place, terrain in enumerate(terrains):
        if terrain.start > terrain.escape_range:
            yield Flaw(place, "start", f"A chase cannot start beyond its escape range of {terrain.escape_range}.")


def _armour_flaws(pieces: Sequence[Armour]) -> Iterator[Flaw]:
    for place, piece in enumerate(pieces):
        if not piece.covers or len(set(piece.covers)) < len(piece.covers):
            yield Flaw(place, "covers", "List at least one location, and each only once.")


def _unarmed_flaws(weapon: Weapon) -> Iterator[Flaw]:
    if weapon.ranged or weapon.magazine:
        field = "kind" if weapon.ranged else "magazine"
        yield Flaw(0, field, "Bare hands must be Unarmed or Melee, with no ammunition.")


_FLAW_FINDERS: dict[str, Callable[[Any], Iterator[Flaw]]] = {
    "range_bands": _range_band_flaws,
    "skills": _skill_flaws,
    "skill_levels": _level_flaws,
    "terrains": _terrain_flaws,
    "armour": _armour_flaws,
    "unarmed": _unarmed_flaws,
}


def _nearest_resource(before: Rulebook, after: Rulebook) -> str:
    """To the one that the internet gave before."""
    was = next((row.modifier for row in before.resources if row.name == before.internet_resources), 0)
    return min(after.resources, key=lambda row: abs(row.modifier - was)).name


def _check_escape_ranges(rulebook: Rulebook) -> None:
    layout = layouts("stocs")["terrains"]
    bands = len(rulebook.chase_bands)
    for place, terrain in enumerate(rulebook.terrains):
        if terrain.escape_range > bands:
            cause = f"It is {terrain.escape_range}, but Chase ranges has only {counted(bands, 'row')}."
            raise cell_fault(layout, layout.rows(rulebook.terrains), place, layout.column("escape_range"), cause)


class StocsParticulars(Particulars):
    renamable_rules = ("skills", "skill_levels", "job_categories", "weapons", "armour")
    rules_named_on_sheets = ("skills", "job_categories")
    kinds_that_name_rows = (Character, Vehicle, Project)
    sheet_fields = MappingProxyType({"typed_skills": "skills", "raised_skills": "skills", "category": "job_categories"})

    def flaws(self, key: str, value: Any) -> Iterator[Flaw]:
        if key in _FLAW_FINDERS:
            yield from _FLAW_FINDERS[key](value)

    def with_dependants(self, rulebook: AnyRulebook, values: Mapping[str, Any]) -> dict[str, Any]:
        before = narrowed(rulebook, Rulebook)
        after = replace(before, **values)
        values = dict(values)
        resources = [row.name for row in after.resources]
        if after.internet_resources not in resources:
            if "internet_resources" in values:
                cause = f"It must be a task resource: {', '.join(resources)}."
                raise Fault(layouts("stocs")["internet_resources"], cause)
            # Or a row could never be renamed: neither rule could change before the other.
            values["internet_resources"] = _nearest_resource(before, after)
        _check_escape_ranges(after)
        return values

    def with_ids(self, key: str, before: Any, after: Any) -> Any:
        if key == "skill_levels":
            return with_level_ids(before, after)
        return after

    def sheet_faults(self, rulebook: AnyRulebook, character: Character) -> list[Problem]:
        return faults(narrowed(rulebook, Rulebook), sheet_of(character))

    def renamed(self, key: str, before: Sequence[Any], after: Sequence[Any]) -> dict[str, str]:
        if key == "skills":
            return renamed_skills(before, after)
        if key == "skill_levels":
            return renamed_levels(before, after)
        return super().renamed(key, before, after)

    def names_of(self, row: Any) -> list[str]:
        if isinstance(row, GeneralSkill):
            return [row.name, *(join_skill(row.name, name) for name in row.specialisations)]
        return [row.name]

    def short_name(self, key: str, name: str) -> str:
        return split_skill(name)[1] if key == "skills" else ""


PARTICULARS = StocsParticulars()
