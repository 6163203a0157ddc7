"""Any rule's value as rows of cells, and back."""

from collections import deque
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import msgspec
from msgspec import inspect

from stocs_desktop.campaign.house_rules.columns import NEEDED, Cells, Column, Unread, as_fields, columns_of
from stocs_desktop.campaign.house_rules.notation import Switch, Words
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.search import folded
from stocs_desktop.campaign.text.wording import capitalised, counted
from stocs_desktop.rules.common.dice import Pool
from stocs_desktop.rules.common.values import Origin
from stocs_desktop.rules.games import RULEBOOKS, Game, default_rulebook, default_rules

CHAPTER_TITLES = {"npcs": "NPCs"}


class Layout:
    """A `single` rule is one row. Otherwise rows come and go, unless the rule has fixed `labels` for them."""

    def __init__(self, game: Game, key: str, annotation: Any) -> None:
        self.game = game
        self.key = key
        self.annotation = annotation
        self.rule = rule = default_rules(game)[key]
        self.title = rule.title
        self.chapter = CHAPTER_TITLES.get(rule.chapter, capitalised(rule.chapter))
        self.default = getattr(default_rulebook(game), key)
        self.type = row = inspect.type_info(annotation)
        sample = self.default
        count = 0
        self.labels: tuple[str, ...] = ()
        match self.type:
            case inspect.VarTupleType(item_type=item, min_length=shortest, max_length=longest):
                row = item
                sample = None
                count = (shortest or 0) * (shortest == longest)
            case inspect.TupleType(item_types=(inspect.StructType() as item, *_)) if item.cls is not Pool:
                row = item
                sample = None
                count = len(self.default)
            case inspect.DictType(value_type=inspect.DictType() as item):
                row = item
                sample = next(iter(self.default.values()))
                self.labels = tuple(map(capitalised, self.default))
        self.labels = self.labels or rule.labels or tuple(str(place + 1) for place in range(count))
        self.single = row is self.type
        self.grows = not self.single and not self.labels
        self._row_type = row
        self._recent: deque[tuple[Any, list[Cells]]] = deque(maxlen=3)
        self.columns = tuple(columns_of(row, rule, sample))
        self.has_origins = self.grows and any(field.name == "origin" for field in getattr(row, "fields", ()))
        fields = [column.field for column in self.columns]
        key_fields = rule.key or (("low",) if rule.die else ("name",) if "name" in fields else ())
        self.key_places = tuple(fields.index(field) for field in key_fields if self.grows)
        self.sorts_itself = rule.rising or bool(rule.die)

    def rows(self, value: Any) -> list[Cells]:
        """One edit of a catalogue asks for its old and its new rows many times, so the last few are kept."""
        rows = next((rows for known, rows in self._recent if known == value), None)
        if rows is None:
            items = [value] if self.single else value.values() if isinstance(value, dict) else value
            rows = [tuple([column.take(item) for column in self.columns]) for item in items]
            self._recent.appendleft((value, rows))
        return list(rows)

    def plain(self, rows: Sequence[Cells]) -> Any:
        """What `rows` came from, as the plain data that converts to it. Rows have no origins yet."""
        items: list[Any] = [as_fields(self.columns, cells) for cells in rows]
        if not self.columns[0].path:
            items = [item[""] for item in items]
        elif isinstance(self._row_type, inspect.TupleType):
            items = [list(item.values()) for item in items]
        if self.single:
            return items[0]
        return dict(zip(self.default, items, strict=True)) if isinstance(self.default, dict) else items

    @cached_property
    def default_rows(self) -> list[Cells]:
        return self.rows(self.default)

    def origins(self, value: Any) -> list[Origin]:
        """Of each row, or none."""
        return [row.origin for row in value] if self.has_origins else []

    def texts(self, cells: Cells) -> list[str]:
        return [column.write(cell) for column, cell in zip(self.columns, cells, strict=True)]

    def label(self, place: int) -> str:
        return self.labels[place] if place < len(self.labels) else str(place + 1)

    def grid(self, value: Any) -> list[list[str]]:
        """The headings, and then every row, in words."""
        lines = [[column.heading for column in self.columns], *map(self.texts, self.rows(value))]
        if self.rule.label:
            return [[self.label(n - 1) if n else self.rule.label, *line] for n, line in enumerate(lines)]
        return lines

    def identity(self, place: int, cells: Cells) -> object:
        """What makes a row the same row in another version of the table."""
        parts = (cells[key] for key in self.key_places)
        return tuple(folded(part) if isinstance(part, str) else part for part in parts) or place

    def row_name(self, place: int, cells: Cells) -> str:
        """Such as `Long`, `Score 15` or `Class II`."""
        parts = []
        for key in self.key_places:
            column = self.columns[key]
            cell = cells[key]
            if cell is not NEEDED and not isinstance(cell, Unread):
                parts.append(
                    column.write(cell)[:80]
                    if isinstance(column.notation, Words)
                    else f"{column.heading} {column.write(cell)}"
                )
        return ", ".join(parts) or f"{self.rule.label} {self.label(place)}" * bool(self.rule.label)

    def summary(self, value: Any) -> str:
        """In a few words, for a list of rules."""
        rows = self.rows(value) if self.single else []
        if not rows:
            return counted(len(value), "row")
        if len(self.columns) == 1 and isinstance(self.columns[0].notation, Switch):
            return "On" if value else "Off"
        if len(self.columns) <= 4:
            return " / ".join(self.texts(rows[0]))
        told = zip(self.columns, rows[0], strict=True)
        return " / ".join(
            column.write(cell) for column, cell in told if column.notation.figures and cell != column.default
        )

    def phrase(self, cells: Cells, skipped: Sequence[int] = ()) -> str:
        """A row on one line, without what it leaves at the default."""
        if len(self.columns) == 1:
            return self.summary(cells[0]) if self.single else self.texts(cells)[0]
        told = (pair for place, pair in enumerate(zip(self.columns, cells, strict=True)) if place not in skipped)
        return "; ".join(
            column.heading if cell is True else f"{column.heading} {text}"
            for column, cell in told
            if cell != column.default and (text := column.write(cell))
        )


class Fault(Refusal):
    """What is wrong with a rule, and where. Rows count from 1, below any headings."""

    def __init__(
        self, layout: Layout, cause: object, row: int | None = None, column: Column | None = None, name: str = ""
    ) -> None:
        self.row = row
        self.column = column
        where = [layout.title]
        if row is not None and not layout.single:
            where.append(f"row {row + 1}" + f" ({name})" * bool(name and not layout.rule.die))
        if column and (len(layout.columns) > 1 or not layout.single):
            where.append(f"column {column.heading}")
        super().__init__(f"{', '.join(where)}: {cause}")


@cache
def layouts(game: Game) -> dict[str, Layout]:
    """In the order of the chapters."""
    types = {field.name: field.type for field in msgspec.structs.fields(RULEBOOKS[game])}
    return {key: Layout(game, key, types[key]) for key in default_rules(game)}
