"""Putting new values into the campaign's rulebook, with all that must follow them."""

from collections.abc import Mapping

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.house_rules.checks import checked, entry_for, with_dependants
from stocs_desktop.campaign.house_rules.former_names import former_names, with_renames
from stocs_desktop.campaign.house_rules.layout import layouts
from stocs_desktop.campaign.house_rules.renaming import Renames, following, renames_between, with_level_ids
from stocs_desktop.campaign.model.entities import CAMPAIGN_ID, Character, FormerNames
from stocs_desktop.campaign.stocs.entities import Project, Vehicle
from stocs_desktop.rules.stocs.rulebook import Rulebook


def _follow_in_campaign(draft: Draft, renames: Renames) -> None:
    for kind in (Character, Vehicle, Project):
        for row in draft.named(kind, ""):
            entity = draft.get(kind, row.id)
            if (followed := following(entity, renames)) != entity:
                draft.put(followed)
    if names := with_renames(former_names(draft), renames):
        draft.put(FormerNames(CAMPAIGN_ID, names))


def change_rules(draft: Draft, values: Mapping[str, object]) -> None:
    before = draft.records.rulebook()
    laid_out = layouts(draft.game)
    sound = {key: checked(laid_out[key], value, getattr(before, key)) for key, value in values.items()}
    if "skill_levels" in sound and isinstance(before, Rulebook):
        sound["skill_levels"] = with_level_ids(before.skill_levels, sound["skill_levels"])
    changes = with_dependants(draft.game, before, sound)
    if renames := renames_between(before, replace(before, **changes)):
        for key, layout in laid_out.items():
            value = getattr(before, key)
            if changes.get(key, value) == value:
                changes[key] = following(value, renames, layout.rule.style.refers)
        _follow_in_campaign(draft, renames)
    for key, value in changes.items():
        if value != getattr(before, key):
            draft.put(entry_for(laid_out[key], value))
