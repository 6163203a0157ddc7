"""Changing the campaign's own rulebook."""

from collections.abc import Mapping
from typing import Any

from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.rules.games import default_rules


def set_rules(draft: Draft, values: Mapping[str, object]) -> None:
    # Imported here, since every action is loaded before the first paint.
    from stocs_desktop.campaign.house_rules.changing import change_rules

    change_rules(draft, values)


def set_rule(draft: Draft, key: str, value: object) -> None:
    set_rules(draft, {key: value})


class SetRule(Action, tag="SetRule", kw_only=True):
    key: str
    value: Any

    def apply(self, draft: Draft) -> str:
        set_rule(draft, self.key, self.value)
        return f"changing the rule {default_rules(draft.game)[self.key].title}"


class SetRules(Action, tag="SetRules", kw_only=True):
    """Several rules as one step, which is refused whole if any is bad."""

    values: dict[str, Any]
    label: str = "importing a rulebook"

    def apply(self, draft: Draft) -> str:
        set_rules(draft, self.values)
        return self.label
