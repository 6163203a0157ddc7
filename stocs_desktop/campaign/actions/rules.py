"""Changing the campaign's own rulebook."""

from typing import Any

from msgspec import ValidationError, json
from msgspec.structs import asdict

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import RuleEntry
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.rules.books import build_rulebook, default_rules


def set_rule(draft: Draft, key: str, value: object) -> None:
    plain, default = json.decode(json.encode(value)), default_rules(draft.game)[key]
    try:
        build_rulebook(draft.game, (asdict(draft.records.rulebook()) | {key: plain}).items())
    except ValidationError as error:
        raise Refusal(f"{default.title} cannot take that value: {error}.") from error
    draft.put(RuleEntry(key, plain, default.origin if plain == default.value else "house"))


class SetRule(Action):
    key: str
    value: Any

    def apply(self, draft: Draft) -> str:
        set_rule(draft, self.key, self.value)
        return f"changing the rule {default_rules(draft.game)[self.key].title}"
