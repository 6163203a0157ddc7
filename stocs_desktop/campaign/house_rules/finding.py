"""Finding rules by their words, or by what is inside their tables."""

from functools import lru_cache
from typing import Any, NamedTuple

from stocs_desktop.campaign.house_rules.columns import Cells
from stocs_desktop.campaign.house_rules.layout import Layout
from stocs_desktop.campaign.house_rules.numbers import DASHES
from stocs_desktop.campaign.text.search import folded
from stocs_desktop.rules.common.values import Origin, Value


@lru_cache(maxsize=512)
def _plain(text: str) -> str:
    """A keyboard has no −, × or ½."""
    return folded(text.replace("\u202f", "")).translate(DASHES).replace("×", "x").replace("⁄", "/")


@lru_cache(maxsize=4096)
def _row_words(layout: Layout, place: int, cells: Cells) -> str:
    return _plain(f"{layout.row_name(place, cells)} {layout.phrase(cells)}")


class Query(Value):
    text: str = ""
    supplied_only: bool = False


class _Wording(NamedTuple):
    value: Any
    about: str
    rows: list[str]

    def places_with(self, words: list[str], places: list[int]) -> list[int]:
        return [place for place in places if all(word in self.rows[place] for word in words)]


class Finder:
    def __init__(self) -> None:
        self._wordings: dict[str, _Wording] = {}

    def _wording(self, layout: Layout, value: Any) -> _Wording:
        if layout.key not in self._wordings or self._wordings[layout.key].value != value:
            about = _plain(f"{layout.title} {layout.chapter} {layout.rule.about}")
            rows = [_row_words(layout, place, cells) for place, cells in enumerate(layout.rows(value))]
            self._wordings[layout.key] = _Wording(value, about, rows)
        return self._wordings[layout.key]

    def rows(self, layout: Layout, value: Any, origin: Origin, query: Query) -> list[int] | None:
        """The places of the rows that are wanted, or None if the rule is not."""
        places = list(range(1 if layout.single else len(value)))
        if query.supplied_only:
            origins = layout.origins(value) or [origin] * len(places)
            places = [place for place in places if origins[place] == "supplied"]
            if not places:
                return None
        words = _plain(query.text).split()
        if not words:
            return places
        wording = self._wording(layout, value)
        words = [word for word in words if word not in _plain(layout.title)]
        if found := wording.places_with(words, places):
            return found
        words = [word for word in words if word not in wording.about]
        if not words:
            return places
        return wording.places_with(words, places) or None
