"""Which skills and levels a change of rules has renamed."""

from collections.abc import Sequence

from msgspec.structs import replace

from stocs_desktop.campaign.house_rules.renamed_rows import renamed_rows
from stocs_desktop.rules.common.labels import unused
from stocs_desktop.rules.stocs.characters.skills import join_skill
from stocs_desktop.rules.stocs.characters.tables import GeneralSkill, Level


def renamed_levels(before: Sequence[Level], after: Sequence[Level]) -> dict[str, str]:
    """Levels are a ladder, so one with as many rungs has the same levels, whatever they are called and worth."""
    if len(before) != len(after):
        return renamed_rows(before, after)
    return {old.name: new.name for old, new in zip(before, after, strict=True) if old.name != new.name}


def with_level_ids(before: Sequence[Level], after: Sequence[Level]) -> tuple[Level, ...]:
    """Each keeps the key that sheets know it by. A new one takes no key that was in use."""
    renames = renamed_levels(before, after)
    keys = {renames.get(level.name, level.name): level.key for level in before}
    taken = {level.key for level in before}
    levels = []
    for level in after:
        key = keys.get(level.name) or unused(level.key, taken)
        taken.add(key)
        levels.append(replace(level, id="" if key == level.name else key))
    return tuple(levels)


def _renamed_specialisations(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    gone = [name for name in old if name not in new]
    come = [name for name in new if name not in old]
    if len(gone) == len(come) == 1:
        return {gone[0]: come[0]}
    in_place = len(old) == len(new) and all(old.index(name) == new.index(name) for name in old if name in new)
    if in_place and len(gone) < len(old):
        return dict(zip(gone, come, strict=True))
    return {}


def renamed_skills(before: Sequence[GeneralSkill], after: Sequence[GeneralSkill]) -> dict[str, str]:
    renames = renamed_rows(before, after)
    successors = {row.name: row for row in after}
    for old in before:
        new = successors.get(renames.get(old.name, old.name))
        if new:
            for was, now in _renamed_specialisations(old.specialisations, new.specialisations).items():
                renames[join_skill(old.name, was)] = join_skill(new.name, now)
    return renames
