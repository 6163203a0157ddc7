"""A rule's table as an item model."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QObject, Qt, Signal

from stocs_desktop.campaign.house_rules.columns import NEEDED, Cells
from stocs_desktop.campaign.house_rules.layout import Fault, Layout
from stocs_desktop.gui.look.theme import BODY, BOLD, MEDIUM, SMALL, lines, metrics
from stocs_desktop.gui.rulebook.cells import ORIGIN_MEANINGS, PADDING, Entry, OriginChip
from stocs_desktop.gui.widgets.cells import Cell, Row
from stocs_desktop.gui.widgets.rows import Index, RowModel
from stocs_desktop.rules.common.values import Origin

_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable
_WIDEST = 22  # lines
_LONGEST_WITHOUT_TIP = 30  # characters


class _Extra(Enum):
    """A column of the table that is not one of the rule's own."""

    LABEL = auto()
    ORIGIN = auto()


_Slot = int | _Extra  # what a column of the table shows


class Position(NamedTuple):
    """In the rule's own rows and columns, whichever way the table is turned."""

    row: int
    column: int


class Shown(NamedTuple):
    """`places` are the rows that a search has left."""

    layout: Layout
    rows: list[Cells]
    places: Sequence[int]
    origins: Sequence[Origin] = ()
    fault: Fault | None = None

    def name_of(self, place: int) -> str:
        return self.layout.row_name(place, self.rows[place])

    def of_row(self, place: int) -> object:
        """All that a row's look depends on."""
        marked = self.fault.column if self.fault and self.fault.row == place else None
        return self.rows[place], self.origins[place : place + 1], marked


def _slots_of(layout: Layout) -> list[_Slot]:
    slots: list[_Slot] = [_Extra.LABEL, 0] if layout.single else list(range(len(layout.columns)))
    if layout.rule.label:
        slots.insert(0, _Extra.LABEL)
    if layout.has_origins and len(layout.columns) > 6:
        slots.insert(1, _Extra.ORIGIN)  # beside the name, since the table is too wide to show its end
    elif layout.has_origins:
        slots.append(_Extra.ORIGIN)
    return slots


def _heading(layout: Layout, slot: _Slot) -> str:
    if slot is _Extra.LABEL:
        return layout.rule.label
    if slot is _Extra.ORIGIN:
        return "Origin"
    return layout.columns[slot].heading


def _holds_figures(layout: Layout, slot: _Slot) -> bool:
    return not layout.single and isinstance(slot, int) and layout.columns[slot].notation.figures


def _longest_texts(layout: Layout, slot: _Slot, rows: Collection[Cells]) -> Sequence[str]:
    if slot is _Extra.LABEL:
        return list(layout.labels)
    if slot is _Extra.ORIGIN:
        return ["supplied   "]
    values = {row[slot] for row in rows}
    return sorted(map(layout.columns[slot].write, values), key=len)[-3:]


def _entry(shown: Shown, at: Position, *, right: bool) -> Entry:
    layout = shown.layout
    column = layout.columns[at.column]
    cell = shown.rows[at.row][at.column]
    text = column.write(cell)
    at_fault = shown.fault and shown.fault.row == at.row and shown.fault.column == column
    if cell is NEEDED or at_fault:
        return Entry(text, "danger", right=right, icon="circle-alert")
    if cell == column.default and len(layout.columns) > 3:
        return Entry(text, "muted", right=right)  # so that what is particular stands out
    return Entry(text, right=right, strong=at.column in layout.key_places or layout.single)


class GridModel(RowModel[int]):
    """A rule that is one row is turned on its side, with a line for each of its parts."""

    typed = Signal(int, int, str)  # the rule's row and column

    def __init__(self, parent: QObject) -> None:
        super().__init__(self._row, parent)
        self.shown: Shown | None = None
        self._slots: list[_Slot] = []

    def present(self, shown: Shown) -> None:
        before = self.shown
        keys = list(range(len(shown.layout.columns)) if shown.layout.single else shown.places)
        if not before or before.layout is not shown.layout:
            self._start_afresh(shown, keys)
            return
        self.shown = shown
        if keys == self.keys and not shown.layout.single and len(before.rows) == len(shown.rows):
            changed = [key for key in keys if before.of_row(key) != shown.of_row(key)]
            self.rebuild(*changed)
            renamed = any(before.name_of(key) != shown.name_of(key) for key in changed)
        else:
            self.show(keys)
            renamed = True
        if renamed:  # the header then measures every name again
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, max(0, len(self.keys) - 1))

    def _start_afresh(self, shown: Shown, keys: list[int]) -> None:
        layout = shown.layout
        self.beginResetModel()
        self.shown = shown
        self.keys = keys
        self._rows = {}
        self._slots = _slots_of(layout)
        self.headings = tuple(_heading(layout, slot) for slot in self._slots)
        self.right_aligned = tuple(place for place, slot in enumerate(self._slots) if _holds_figures(layout, slot))
        self.endResetModel()

    @property
    def is_single(self) -> bool:
        return bool(self.shown and self.shown.layout.single)

    def _position(self, key: int, slot: int) -> Position:
        if self.is_single:
            return Position(row=0, column=key)
        return Position(row=key, column=slot)

    def cell_at(self, index: Index) -> Position | None:
        if not index.isValid() or not self.shown:
            return None
        slot = self._slots[index.column()]
        if isinstance(slot, _Extra):
            return None
        return self._position(self.keys[index.row()], slot)

    def index_of(self, row: int, column: int) -> Index:
        """Invalid if that row is not on show."""
        key = column if self.is_single else row
        slot = 0 if self.is_single else column
        if key not in self.keys:
            return QModelIndex()
        return self.index(self.keys.index(key), self._slots.index(slot))

    def _row(self, key: int) -> Row:
        assert self.shown
        layout = self.shown.layout
        cells: list[Cell] = []
        tips: list[tuple[str, ...]] = []
        for place, slot in enumerate(self._slots):
            if slot is _Extra.LABEL:
                label = layout.columns[key].heading if layout.single else layout.label(key)
                cells.append(Entry(label, "muted"))
                tips.append(())
            elif slot is _Extra.ORIGIN:
                origin = self.shown.origins[key]
                cells.append(OriginChip(origin))
                tips.append((ORIGIN_MEANINGS[origin],))
            else:
                entry = _entry(self.shown, self._position(key, slot), right=place in self.right_aligned)
                cells.append(entry)
                tips.append((entry.text,) if len(entry.text) > _LONGEST_WITHOUT_TIP else ())
        return Row(tuple(cells), tips=tuple(tips))

    def widths(self, rows: Collection[Cells]) -> list[int]:
        """From the text alone: Qt's own measuring would build and size every cell."""
        assert self.shown
        layout = self.shown.layout
        if layout.single:
            return [lines(12), lines(14)]
        least = lines(5 if len(self._slots) < 5 else 2)
        widths = []
        for heading, slot in zip(self.headings, self._slots, strict=True):
            widest = max(least, metrics(SMALL, BOLD).horizontalAdvance(heading))
            for text in _longest_texts(layout, slot, rows):
                widest = max(widest, metrics(BODY, MEDIUM).horizontalAdvance(text[:99]))
            widths.append(min(lines(_WIDEST), widest + 2 * PADDING + 4))
        return widths

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical and role == Qt.ItemDataRole.DisplayRole and self.shown:
            if section >= len(self.keys) or self.keys[section] >= len(self.shown.rows):
                return ""
            return self.shown.name_of(self.keys[section])
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        """Qt asks this several times for each cell that it paints."""
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return _FIXED if isinstance(self._slots[index.column()], _Extra) else _EDITABLE

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        at = self.cell_at(index)
        if role != Qt.ItemDataRole.EditRole or not at:
            return False
        if value != index.data():
            self.typed.emit(at.row, at.column, value)
        return True
