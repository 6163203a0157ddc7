"""What a change of rules upsets. Nothing here alters anyone."""

from collections import defaultdict
from collections.abc import Sequence

from stocs_desktop.campaign.house_rules.layout import layouts
from stocs_desktop.campaign.house_rules.names import loose_names
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.lookups import sheet_of
from stocs_desktop.rules.games import AnyRulebook
from stocs_desktop.rules.stocs.characters.legality import faults
from stocs_desktop.rules.stocs.rulebook import Rulebook

_NAMED = 6


def _listed(names: Sequence[str], separator: str) -> str:
    return separator.join(names[:_NAMED]) + f", and {len(names) - _NAMED} more" * (len(names) > _NAMED)


def _made_illegal(view: View, before: Rulebook, after: Rulebook) -> list[str]:
    """The party only. Anyone else is flagged when their sheet is opened."""
    told = []
    for who in view.party():
        character = view.get(Character, who)
        if now := faults(after, sheet_of(character)):
            known = {problem.text for problem in faults(before, sheet_of(character))}
            told += [f"{character.name} ({problem.text})" for problem in now if problem.text not in known][:1]
    return sorted(told)


def consequences(view: View, before: AnyRulebook, after: AnyRulebook) -> list[str]:
    changed = {key for key in layouts(view.game) if getattr(before, key) != getattr(after, key)}
    lines = []
    if isinstance(before, Rulebook) and isinstance(after, Rulebook) and (illegal := _made_illegal(view, before, after)):
        lines.append(f"Made illegal, and flagged but not altered: {_listed(illegal, '; ')}.")
    now = loose_names(view.game, after, changed)
    loose = defaultdict(list)
    known = set(loose_names(view.game, before, changed) if now else ())
    for name, user, source in now:
        if (name, user, source) not in known:
            loose[user, source].append(name)
    for (user, source), names in loose.items():
        lines.append(f"Named in {user}, but not listed in {source}: {_listed(names, ', ')}.")
    return lines
