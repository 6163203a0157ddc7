"""Reading a character who was last seen before a skill was renamed, here or in the campaign that sent them."""

from collections import defaultdict
from typing import TypeVar

from msgspec.structs import replace

from stocs_desktop.campaign.house_rules.renaming import Renames, following
from stocs_desktop.campaign.model.entities import CAMPAIGN_ID, FormerNames
from stocs_desktop.campaign.model.view import View
from stocs_desktop.rules.games import AnyRulebook
from stocs_desktop.rules.sharing.ancestry import Holding
from stocs_desktop.rules.sharing.parts import name_in, part_of
from stocs_desktop.rules.stocs.characters.skills import join_skill

T = TypeVar("T")

NAME_COUNT_LIMIT = 500
_ON_SHEETS = ("skills", "job_categories")
_KEYED_BY_SKILL = ("skills", "typed_skills", "raised_skills", "raised_levels")


def former_names(view: View) -> Renames:
    row = view.find(FormerNames, CAMPAIGN_ID)
    return row.renames if row else {}


def with_renames(earlier: Renames, renames: Renames) -> Renames:
    """Every former name leads straight to the present one."""
    found = dict(earlier)
    for rule in _ON_SHEETS:
        if rule in renames:
            names = {old: following(new, renames, rule) for old, new in earlier.get(rule, {}).items()} | renames[rule]
            found[rule] = dict(list(names.items())[-NAME_COUNT_LIMIT:])
    return found


def _names_in_use(rulebook: AnyRulebook, rule: str) -> dict[str, str]:
    names = []
    for row in getattr(rulebook, rule, ()):
        names += [row.name, *(join_skill(row.name, name) for name in getattr(row, "specialisations", ()))]
    return {name.casefold(): name for name in names}


def translation(view: View, theirs: Renames) -> Renames:
    """From each name that a row has had, in either campaign, to the one that it has here."""
    found: Renames = defaultdict(dict)
    for rule in _ON_SHEETS:
        in_use = _names_in_use(view.records.rulebook(), rule)
        histories = defaultdict(list)
        for old, new in (*former_names(view).get(rule, {}).items(), *theirs.get(rule, {}).items()):
            histories[new.casefold()].append(old)
        for latest, earlier in histories.items():
            names = [latest, *earlier]
            if present := next((in_use[name] for name in names if name in in_use), None):
                found[rule] |= {name: present for name in names if name not in in_use}
    return dict(found)


def _rekeyed(pieces: dict[str, T], renames: Renames) -> dict[str, T]:
    found = {}
    for key, piece in pieces.items():
        if part_of(key) in _KEYED_BY_SKILL:
            found[f"{part_of(key)}/{following(name_in(key), renames, 'skills')}"] = piece
        else:
            found[key] = piece
    return found


def translated(holding: Holding, renames: Renames) -> Holding:
    if not renames:
        return holding
    lineage = holding.lineage
    versions = {
        campaign: replace(
            version,
            outline=following(version.outline, renames),
            unanswered=following(version.unanswered, renames),
            changed=_rekeyed(version.changed, renames),
        )
        for campaign, version in lineage.versions.items()
    }
    shares = {
        campaign: replace(share, tallies=_rekeyed(share.tallies, renames)) for campaign, share in lineage.shares.items()
    }
    return Holding(following(holding.copy, renames), holding.stamp, replace(lineage, versions=versions, shares=shares))
