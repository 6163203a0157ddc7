"""The campaign as it was, or as it might have been: the stored rows, with some swapped."""

from collections.abc import Callable

from stocs_desktop.campaign.model.entities import Changes, Entity, Listing, RuleEntry
from stocs_desktop.campaign.model.store import E, Past, Records, due_among, find_among, group_among
from stocs_desktop.rules.games import AnyRulebook, Game, build_rulebook


class Overlay:
    def __init__(self, base: Records, game: Game, changes: Changes) -> None:
        self._base = base
        self._game = game
        self.changes = changes
        self._rulebook: AnyRulebook | None = None

    def then(self, changes: Changes) -> "Overlay":
        following = Overlay(self._base, self._game, self.changes | changes)
        following._rulebook = None if any(kind is RuleEntry for kind, _ in changes) else self._rulebook
        return following

    def _own(self, kind: type[E]) -> list[E]:
        return [entity for entity in self.changes.values() if isinstance(entity, kind)]

    def _listed(self, kind: type[Entity], stored: list[Listing], wanted: Callable[[Listing], bool]) -> list[Listing]:
        own = filter(wanted, (entity.listing() for entity in self._own(kind)))
        return [*(row for row in stored if (kind, row.id) not in self.changes), *own]

    def find(self, kind: type[E], id: str) -> E | None:
        return find_among(self.changes, self._base, kind, id)

    def in_group(self, kind: type[E], group: str) -> list[E]:
        return group_among(self.changes, self._base, kind, group)

    def due(self, until: int | None = None, limit: int | None = None) -> list[Entity]:
        return sorted(due_among(self.changes, self._base, until), key=lambda entity: entity.due or 0)[:limit]

    def listings(self, kind: type[Entity]) -> list[Listing]:
        return self._listed(kind, self._base.listings(kind), lambda row: True)

    def on_shelf(self, kind: type[Entity], shelf: str) -> list[Listing]:
        rows = self._listed(kind, self._base.on_shelf(kind, shelf), lambda row: row.shelf == shelf)
        return sorted(rows, key=lambda row: (row.name, row.id))  # the order in which the party joins a fight

    def named(self, kind: type[Entity], prefix: str) -> list[Listing]:
        return self._listed(kind, self._base.named(kind, prefix), lambda row: row.name.startswith(prefix))

    def rulebook(self) -> AnyRulebook:
        if self._rulebook is None:
            values = ((rule.id, rule.value) for rule in self.in_group(RuleEntry, ""))
            self._rulebook = build_rulebook(self._game, values) if self._own(RuleEntry) else self._base.rulebook()
        return self._rulebook

    def history(self, since: int) -> list[Past]:
        return self._base.history(since)

    def origin(self, entry: int) -> tuple[int, int, int]:
        return self._base.origin(entry)
