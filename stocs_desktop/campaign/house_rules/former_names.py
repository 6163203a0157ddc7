"""Reading a character who was last seen before a skill was renamed, here or in the campaign that sent them."""

from collections import defaultdict
from collections.abc import Container
from typing import TypeVar

from msgspec.structs import replace

from stocs_desktop.campaign.house_rules.names import names_in_rule
from stocs_desktop.campaign.house_rules.particulars import particulars_of
from stocs_desktop.campaign.house_rules.renaming import Renamer, Renames
from stocs_desktop.campaign.model.entities import CAMPAIGN_ID, FormerNames
from stocs_desktop.campaign.model.view import View
from stocs_desktop.rules.sharing.ancestry import Holding
from stocs_desktop.rules.sharing.parts import name_in, part_of, parts_of

T = TypeVar("T")

NAME_COUNT_LIMIT = 500


def former_names(view: View) -> Renames:
    row = view.find(FormerNames, CAMPAIGN_ID)
    return row.renames if row else {}


def former_names_after(view: View, renamer: Renamer) -> Renames:
    """Every former name leads straight to the present one."""
    found = dict(former_names(view))
    for rule in particulars_of(view.game).rules_named_on_sheets:
        if rule in renamer.renames:
            names = {old: renamer.follow(new, rule) for old, new in found.get(rule, {}).items()}
            names |= renamer.renames[rule]
            found[rule] = dict(list(names.items())[-NAME_COUNT_LIMIT:])
    return found


def translation(view: View, theirs: Renames) -> Renamer:
    """From each name that a row has had, in either campaign, to the one that it has here."""
    ours = former_names(view)
    found: Renames = defaultdict(dict)
    for rule in particulars_of(view.game).rules_named_on_sheets:
        in_use = {name.casefold(): name for name in names_in_rule(view.records.rulebook(), rule)}
        histories = defaultdict(list)
        for old, new in (*ours.get(rule, {}).items(), *theirs.get(rule, {}).items()):
            histories[new.casefold()].append(old)
        for latest, earlier in histories.items():
            names = [latest, *earlier]
            present = next((in_use[name] for name in names if name in in_use), None)
            if present:
                found[rule] |= {name: present for name in names if name not in in_use}
    return Renamer(view.game, dict(found))


def _rekeyed(pieces: dict[str, T], keyed_by_skill: Container[str], renamer: Renamer) -> dict[str, T]:
    found = {}
    for key, piece in pieces.items():
        if part_of(key) in keyed_by_skill:
            found[f"{part_of(key)}/{renamer.skill(name_in(key))}"] = piece
        else:
            found[key] = piece
    return found


def translated(holding: Holding, renamer: Renamer) -> Holding:
    if not renamer.renames:
        return holding
    keyed_by_skill = parts_of(holding.copy).keyed_by_skill
    versions = {}
    for campaign, version in holding.lineage.versions.items():
        versions[campaign] = replace(
            version,
            outline=renamer.follow(version.outline),
            unanswered=renamer.follow(version.unanswered),
            changed=_rekeyed(version.changed, keyed_by_skill, renamer),
        )
    shares = {}
    for campaign, share in holding.lineage.shares.items():
        shares[campaign] = replace(share, tallies=_rekeyed(share.tallies, keyed_by_skill, renamer))
    lineage = replace(holding.lineage, versions=versions, shares=shares)
    return Holding(renamer.follow(holding.copy), holding.stamp, lineage)
