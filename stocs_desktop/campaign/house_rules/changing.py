"""Putting new values into the campaign's rulebook, with all that must follow them."""

from collections.abc import Mapping

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.house_rules.checks import checked, entry_for, with_dependants
from stocs_desktop.campaign.house_rules.former_names import former_names_after
from stocs_desktop.campaign.house_rules.layout import layouts
from stocs_desktop.campaign.house_rules.particulars import particulars_of
from stocs_desktop.campaign.house_rules.renaming import Renamer, renames_between
from stocs_desktop.campaign.model.entities import CAMPAIGN_ID, FormerNames


def _follow_in_campaign(draft: Draft, renamer: Renamer) -> None:
    for kind in particulars_of(draft.game).kinds_that_name_rows:
        for row in draft.named(kind, ""):
            entity = draft.get(kind, row.id)
            followed = renamer.follow(entity)
            if followed != entity:
                draft.put(followed)
    if names := former_names_after(draft, renamer):
        draft.put(FormerNames(CAMPAIGN_ID, names))


def change_rules(draft: Draft, values: Mapping[str, object]) -> None:
    game = draft.game
    before = draft.records.rulebook()
    laid_out = layouts(game)
    sound = {}
    for key, value in values.items():
        old = getattr(before, key)
        sound[key] = particulars_of(game).with_ids(key, old, checked(laid_out[key], value, old))
    changes = with_dependants(game, before, sound)
    if renames := renames_between(game, before, replace(before, **changes)):
        renamer = Renamer(game, renames)
        for key, layout in laid_out.items():
            old = getattr(before, key)
            if changes.get(key, old) == old:
                changes[key] = renamer.follow(old, layout.rule.style.refers)
        _follow_in_campaign(draft, renamer)
    for key, value in changes.items():
        if value != getattr(before, key):
            draft.put(entry_for(laid_out[key], value))
