"""The best guess at which of a rule's columns each pasted column is."""

import re
from collections.abc import Sequence

from stocs_desktop.campaign.house_rules.columns import NEEDED, Column
from stocs_desktop.campaign.house_rules.notation import Number, Options, Throw, bare
from stocs_desktop.campaign.house_rules.numbers import split_unit
from stocs_desktop.campaign.house_rules.units import scale_between
from stocs_desktop.exchange.headings import IGNORED, ORIGIN, Headings, Slots, fits, is_free_text
from stocs_desktop.exchange.published import split_heading

# Books have these columns, and no field that goes by another name is ever meant by them.
_OF_NO_USE = ("tl", "techlevel", "cost", "price", "lc", "legality", "notes", "traits", "page", "source", "year", "rof")
_ROLL = re.compile(r"[0-9]+ ?d(?:6|10)?(?![0-9a-z])", re.IGNORECASE)


def _is_full_of_words(column: Column, cells: Sequence[str]) -> bool:
    """As when Range holds Pistol and Rifle, or Type holds none of the kinds that the rules know."""
    if not cells or any(fits(column, cell) for cell in cells):
        return False
    if isinstance(column.notation, Options):
        return True
    return column.notation.figures and not any(re.search("[0-9]", cell) for cell in cells)


def _shows_what_it_is(column: Column, heading: str, cells: Sequence[str]) -> bool:
    """Rolls are damage, and kilograms are a weight, whatever they are headed."""
    if isinstance(column.notation, Throw) or column.field == "dice":
        return all(_ROLL.match(cell) for cell in cells)
    if not isinstance(column.notation, Number):
        return False
    units = [split_unit(cell)[1] or split_heading(heading)[1] for cell in cells]
    return all(scale_between(unit, column.notation.unit) for unit in units)


class Matcher:
    """Headings come first, then the column of names, and then what the cells hold. The rest is left out."""

    def __init__(self, headings: Headings, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self._headings = headings
        self._header = header
        self._cells = [[row[place] for row in rows if bare(row[place])] for place in range(len(header))]
        self._found: dict[int, Column] = {}

    def slots(self) -> Slots:
        self._match_headings()
        self._match_names()
        self._match_contents()
        self._match_the_last_one_needed()
        return tuple(self._found.get(place, IGNORED) for place in range(len(self._header)))

    def _free_columns(self) -> list[Column]:
        headings = self._headings
        taken = set(self._found.values())
        if headings.low in taken:
            taken.add(headings.layout.columns[0])
        return [column for column in (headings.label, *headings.layout.columns) if column and column not in taken]

    def _open_places(self) -> list[int]:
        return [
            place
            for place, heading in enumerate(self._header)
            if place not in self._found
            and not self._headings.named(heading)
            and bare(split_heading(heading)[0]) not in _OF_NO_USE
        ]

    def _match_headings(self) -> None:
        headings = self._headings
        exact_first = sorted(range(len(self._header)), key=lambda place: not headings.is_exact(self._header[place]))
        for place in exact_first:
            heading = self._header[place]
            column = headings.named(heading)
            if not column or column in self._found.values():
                continue
            # `Armour` over the first column heads the names, though it can also mean AV.
            cells_agree = self._cells[place] and not is_free_text(column) and self._suits(column, place)
            is_confirmed = headings.is_exact(heading) or cells_agree
            if place == 0 and headings.name and headings.name in self._free_columns() and not is_confirmed:
                column = headings.name
            if headings.name and column is not ORIGIN and _is_full_of_words(column, self._cells[place]):
                continue
            self._found[place] = column

    def _match_names(self) -> None:
        name = self._headings.name
        if name is None or name not in self._free_columns():
            return
        for place, cells in enumerate(self._cells):
            has_words = not cells or any(re.search(r"[^\W\d]{3}", cell) for cell in cells)
            if place not in self._found and has_words:
                self._found[place] = name
                return
        self._found.setdefault(0, name)

    def _suits(self, column: Column, place: int) -> bool:
        return all(fits(column, cell) for cell in self._cells[place])

    def _match_contents(self) -> None:
        for column in self._free_columns():
            places = [place for place in self._open_places() if self._cells[place] and self._suits(column, place)]
            if column.notation.figures:
                places = [
                    place for place in places if _shows_what_it_is(column, self._header[place], self._cells[place])
                ]
            elif column.default is not NEEDED or is_free_text(column):
                continue
            if len(places) == 1:
                self._found[places[0]] = column

    def _match_the_last_one_needed(self) -> None:
        needed = [column for column in self._free_columns() if column.default is NEEDED]
        if len(needed) != 1 or needed[0].refers:
            return
        places = [place for place in self._open_places() if self._suits(needed[0], place)]
        if len(places) == 1:
            self._found[places[0]] = needed[0]
