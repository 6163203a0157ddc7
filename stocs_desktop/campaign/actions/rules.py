"""Changing the campaign's own rulebook."""

from collections.abc import Mapping
from typing import Any

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.draft import Draft
from stocs_desktop.rules.books import default_rules


def set_rules(draft: Draft, values: Mapping[str, object]) -> None:
    # Imported here, since every action is loaded before the first paint.
    from stocs_desktop.campaign.house.checks import checked, entry_for, with_dependants
    from stocs_desktop.campaign.house.layout import layouts

    rulebook, laid_out = draft.records.rulebook(), layouts(draft.game)
    sound = {key: checked(laid_out[key], value, getattr(rulebook, key)) for key, value in values.items()}
    for key, value in with_dependants(draft.game, rulebook, sound).items():
        if value != getattr(rulebook, key):
            draft.put(entry_for(laid_out[key], value))


def set_rule(draft: Draft, key: str, value: object) -> None:
    set_rules(draft, {key: value})


class SetRule(Action):
    key: str
    value: Any

    def apply(self, draft: Draft) -> str:
        set_rule(draft, self.key, self.value)
        return f"changing the rule {default_rules(draft.game)[self.key].title}"


class SetRules(Action):
    """Several rules as one step, which is refused whole if any is bad."""

    values: dict[str, Any]
    label: str = "importing a rulebook"

    def apply(self, draft: Draft) -> str:
        set_rules(draft, self.values)
        return self.label
