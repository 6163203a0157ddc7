"""What a change of rules upsets. Nothing here alters anyone."""

from collections import defaultdict
from collections.abc import Sequence

from stocs_desktop.campaign.house_rules.layout import layouts
from stocs_desktop.campaign.house_rules.names import loose_names
from stocs_desktop.campaign.house_rules.particulars import particulars_of
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.view import View
from stocs_desktop.rules.games import AnyRulebook, Game

_MOST_NAMED = 6


def _listed(names: Sequence[str], separator: str) -> str:
    text = separator.join(names[:_MOST_NAMED])
    if len(names) > _MOST_NAMED:
        text += f", and {len(names) - _MOST_NAMED} more"
    return text


def _made_illegal(view: View, before: AnyRulebook, after: AnyRulebook) -> list[str]:
    """The party only. Anyone else is flagged when their sheet is opened."""
    particulars = particulars_of(view.game)
    told = []
    for who in view.party():
        character = view.get(Character, who)
        faults = particulars.sheet_faults(after, character)
        if not faults:
            continue
        known = {fault.text for fault in particulars.sheet_faults(before, character)}
        new = [fault.text for fault in faults if fault.text not in known]
        if new:
            told.append(f"{character.name} ({new[0]})")
    return sorted(told)


def _left_loose(game: Game, before: AnyRulebook, after: AnyRulebook) -> list[str]:
    changed = {key for key in layouts(game) if getattr(before, key) != getattr(after, key)}
    loose_now = loose_names(game, after, changed)
    if not loose_now:
        return []
    loose_before = set(loose_names(game, before, changed))
    by_rules = defaultdict(list)
    for loose in loose_now:
        if loose not in loose_before:
            by_rules[loose.user, loose.source].append(loose.name)
    return [
        f"Named in {user}, but not listed in {source}: {_listed(names, ', ')}."
        for (user, source), names in by_rules.items()
    ]


def consequences(view: View, before: AnyRulebook, after: AnyRulebook) -> list[str]:
    lines = []
    if illegal := _made_illegal(view, before, after):
        lines.append(f"Made illegal, and flagged but not altered: {_listed(illegal, '; ')}.")
    return lines + _left_loose(view.game, before, after)
