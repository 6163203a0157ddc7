"""Finding rules by their words, or by what is inside their tables."""

from functools import lru_cache
from typing import Any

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


class Finder:
    def __init__(self) -> None:
        self._texts: dict[str, tuple[Any, str, list[str]]] = {}

    def _words(self, layout: Layout, value: Any) -> tuple[str, list[str]]:
        """Those about the rule, and those of each row."""
        if layout.key not in self._texts or self._texts[layout.key][0] != value:
            about = _plain(f"{layout.title} {layout.chapter} {layout.rule.about}")
            rows = [_row_words(layout, place, cells) for place, cells in enumerate(layout.rows(value))]
            self._texts[layout.key] = value, about, rows
        return self._texts[layout.key][1:]

    def rows(self, layout: Layout, value: Any, origin: Origin, query: Query) -> list[int] | None:
        """The places of the rows that are wanted, or None if the rule is not."""
        places = list(range(1 if layout.single else len(value)))
        if query.supplied_only:
            origins = layout.origins(value) or [origin] * len(places)
            if not (places := [place for place in places if origins[place] == "supplied"]):
                return None
        if not (words := _plain(query.text).split()):
            return places
        about, rows = self._words(layout, value)
        words = [word for word in words if word not in _plain(layout.title)]
        if found := [place for place in places if all(word in rows[place] for word in words)]:
            return found
        words = [word for word in words if word not in about]
        return [place for place in places if all(word in rows[place] for word in words)] or (None if words else places)
