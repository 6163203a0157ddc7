"""A rule's table, edited in place."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QEvent, QItemSelectionModel, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QComboBox, QHeaderView, QLineEdit, QStyleOptionViewItem, QWidget

from stocs_desktop.campaign.house_rules.columns import NEEDED, Cells, Column
from stocs_desktop.campaign.house_rules.layout import Fault, Layout
from stocs_desktop.gui.look.theme import BODY, BOLD, MEDIUM, SMALL, colour, lines, metrics
from stocs_desktop.gui.rulebook.cells import ORIGIN_MEANINGS, PADDING, Entry, OriginChip
from stocs_desktop.gui.widgets.cells import Cell, Row
from stocs_desktop.gui.widgets.entry import ENTER
from stocs_desktop.gui.widgets.rows import CellDelegate, Index, RowModel, RowView
from stocs_desktop.rules.common.values import Origin

_WIDEST = 22  # lines


class Shown(NamedTuple):
    """`places` are the rows that a search has left."""

    layout: Layout
    rows: list[Cells]
    places: Sequence[int]
    origins: Sequence[Origin] = ()
    fault: Fault | None = None

    def of_row(self, place: int) -> object:
        """All that a row's look depends on."""
        marked = self.fault.column if self.fault and self.fault.row == place else None
        return self.rows[place], self.origins[place : place + 1], marked


class GridModel(RowModel[int]):
    """A rule that is one row is turned on its side, with a line for each of its parts."""

    typed = Signal(int, int, str)  # the rule's row and column

    def __init__(self, parent: QObject) -> None:
        super().__init__(self._row, parent)
        self.shown: Shown | None = None
        self._slots: list[int | str] = []  # a column of the rule, "label" or "origin"

    def present(self, shown: Shown) -> None:
        layout = shown.layout
        before = self.shown
        keys = range(len(layout.columns)) if layout.single else shown.places
        if before and before.layout is layout:
            self.shown = shown
            if list(keys) == self.keys and not layout.single and len(before.rows) == len(shown.rows):
                self.rebuild(*(key for key in keys if before.of_row(key) != shown.of_row(key)))
            else:
                self.show(list(keys))
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, max(0, len(self.keys) - 1))
            return
        self.beginResetModel()
        self.shown = shown
        self.keys = list(keys)
        self._rows = {}
        self._slots = ["label", 0] if layout.single else [*range(len(layout.columns))]
        if layout.rule.label:
            self._slots.insert(0, "label")
        if layout.has_origins:  # beside the name, in a table that is too wide to show its end
            self._slots.insert(1 if len(layout.columns) > 6 else len(self._slots), "origin")
        titles = {"label": layout.rule.label, "origin": "Origin"}
        self.headings = tuple(titles[s] if isinstance(s, str) else layout.columns[s].heading for s in self._slots)
        figures = [n for n, s in enumerate(self._slots) if isinstance(s, int) and layout.columns[s].notation.figures]
        self.right_aligned = () if layout.single else tuple(figures)
        self.endResetModel()

    def cell_at(self, index: Index) -> tuple[int, int] | None:
        """The rule's own row and column."""
        if not index.isValid() or not self.shown or isinstance(slot := self._slots[index.column()], str):
            return None
        return (0, self.keys[index.row()]) if self.shown.layout.single else (self.keys[index.row()], slot)

    def index_of(self, row: int, column: int) -> Index:
        key, slot = (column, 0) if self.shown and self.shown.layout.single else (row, column)
        return self.index(self.keys.index(key), self._slots.index(slot)) if key in self.keys else self.index(-1, -1)

    def _entry(self, shown: Shown, row: int, place: int, *, right: bool) -> Entry:
        column = shown.layout.columns[place]
        cell = shown.rows[row][place]
        fault = shown.fault
        if cell is NEEDED or (fault and (fault.row, fault.column) == (row, column)):
            return Entry(column.write(cell), "danger", right, icon="circle-alert")
        usual = cell == column.default and len(shown.layout.columns) > 3  # so that what is particular stands out
        strong = place in shown.layout.key_places or shown.layout.single
        return Entry(column.write(cell), "muted" if usual else "text", right, strong and not usual)

    def _row(self, key: int) -> Row:
        assert self.shown
        shown = self.shown
        layout = self.shown.layout
        cells: list[Cell] = []
        tips: list[tuple[str, ...]] = []
        for n, slot in enumerate(self._slots):
            if slot == "label":
                cells.append(Entry(layout.columns[key].heading if layout.single else layout.label(key), "muted"))
                tips.append(())
            elif isinstance(slot, str):
                cells.append(OriginChip(shown.origins[key]))
                tips.append((ORIGIN_MEANINGS[shown.origins[key]],))
            else:
                entry = self._entry(shown, *((0, key) if layout.single else (key, slot)), right=n in self.right_aligned)
                cells.append(entry)
                tips.append((entry.text,) * (len(entry.text) > 30))
        return Row(tuple(cells), tips=tuple(tips))

    def widths(self, rows: Collection[Cells]) -> list[int]:
        """From the text alone: Qt's own measuring would build and size every cell."""
        assert self.shown
        layout = self.shown.layout
        if layout.single:
            return [lines(12), lines(14)]
        found = []
        for heading, slot in zip(self.headings, self._slots, strict=True):
            if isinstance(slot, str):
                texts = ["supplied   "] if slot == "origin" else list(layout.labels)
            else:
                texts = sorted(map(layout.columns[slot].write, {row[slot] for row in rows}), key=len)[-3:]
            widest = max((metrics(BODY, MEDIUM).horizontalAdvance(text[:99]) for text in texts), default=0)
            widest = max(
                widest, metrics(SMALL, BOLD).horizontalAdvance(heading), lines(5 if len(self._slots) < 5 else 2)
            )
            found.append(min(lines(_WIDEST), widest + 2 * PADDING + 4))
        return found

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical and role == Qt.ItemDataRole.DisplayRole and self.shown:
            place = self.keys[section] if section < len(self.keys) else len(self.shown.rows)
            return self.shown.layout.row_name(place, self.shown.rows[place]) if place < len(self.shown.rows) else ""
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if self.cell_at(index) else flags

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if role != Qt.ItemDataRole.EditRole or not (cell := self.cell_at(index)):
            return False
        if value != index.data():
            self.typed.emit(*cell, value)
        return True


class _Delegate(CellDelegate):
    def __init__(self, view: "Grid", choices: Callable[[Column], Sequence[str]]) -> None:
        super().__init__(view, view.cells)
        self._grid = view
        self._choices = choices

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        current = index == self._grid.currentIndex() and self._grid.hasFocus()
        single = self._grid.is_single
        if current or (single and index.column()):  # a lone value looks like the field that it is
            painter.setPen(colour("accent" if current else "border"))
            painter.drawRect(option.rect.adjusted(0, 1, -1, -3) if single else option.rect.adjusted(0, 0, -1, -2))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = self._grid.cells
        cell = model.cell_at(index)
        if not (cell and model.shown and (choices := self._choices(model.shown.layout.columns[cell[1]]))):
            return QLineEdit(parent)
        box = QComboBox(parent, editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, maxVisibleItems=20)
        box.addItems(list(choices))
        box.activated.connect(self._picked)
        return box

    def _picked(self) -> None:
        """Losing the focus stores the choice. Enter also picks, and must not store it twice."""
        QTimer.singleShot(0, self._grid, self._grid.setFocus)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        box = option.rect
        editor.setGeometry(box.x(), box.y(), max(box.width(), lines(7)), box.height())

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if not editor.isVisible() and (line := editor.lineEdit() if isinstance(editor, QComboBox) else editor):
            assert isinstance(line, QLineEdit)
            line.setText(index.data())
            line.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QComboBox | QLineEdit)
        model.setData(index, editor.currentText() if isinstance(editor, QComboBox) else editor.text())


class Grid(RowView):
    discard_wanted = Signal()
    selected_backdrop = "hover"

    def __init__(self, parent: QWidget, choices: Callable[[Column], Sequence[str]]) -> None:
        super().__init__(parent)
        self.cells = GridModel(self)
        self.attach(self.cells, "No rows")
        self.setItemDelegate(_Delegate(self, choices))
        self.setAccessibleName("The rule’s values")
        self.setSelectionMode(RowView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setHorizontalScrollMode(RowView.ScrollMode.ScrollPerPixel)
        self.setCornerButtonEnabled(False)
        self.setStyleSheet("QHeaderView, QTableCornerButton::section { background: transparent; border: none; }")
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        names = self.verticalHeader()
        names.setDefaultSectionSize(lines(1.8))
        names.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        names.setFixedWidth(lines(12))
        # Once the names have scrolled out of sight, the rows' own header shows them.
        self.horizontalScrollBar().valueChanged.connect(self._follow_scrolling)

    def _follow_scrolling(self, offset: int) -> None:
        self.verticalHeader().setVisible(offset > 0)

    @property
    def is_single(self) -> bool:
        return bool(self.cells.shown and self.cells.shown.layout.single)

    def present(self, shown: Shown) -> None:
        before = self.cells.shown
        self.cells.present(shown)
        fresh = not before or before.layout is not shown.layout
        new_rows = set(shown.rows) - set(before.rows if before and not fresh else ())
        if fresh or new_rows:
            for place, width in enumerate(self.cells.widths(new_rows)):
                if fresh or width > self.columnWidth(place):
                    self.setColumnWidth(place, width)
        if fresh:
            self.horizontalHeader().setVisible(not shown.layout.single)
            self.horizontalScrollBar().setValue(0)
            self.scrollToTop()
        self._fit_height()
        if not self.currentIndex().isValid() and self.cells.keys:
            first = self.cells.index_of(self.cells.keys[0], 0)
            self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)

    def _fit_height(self) -> None:
        """No taller than its rows, so that a message about them comes right below."""
        heads = 0 if self.is_single else self.horizontalHeader().sizeHint().height()
        self.setMaximumHeight(heads + max(2, len(self.cells.keys)) * lines(1.8) + lines(1))

    def chosen_rows(self) -> list[int]:
        """Those selected, or else the one with the cursor, if that is in sight."""
        place = self.currentIndex().row()
        return self.selected_keys() or self.cells.keys[place : place + self.hasFocus()]

    def go_to(self, row: int, column: int, *, edit: bool = False) -> None:
        if (index := self.cells.index_of(row, column)).isValid():
            self.setFocus()
            self.setCurrentIndex(index)
            self.scrollTo(index)
            if edit:
                self.edit(index)

    def _takes_back(self, event: QKeyEvent) -> bool:
        """Undo first drops what has not been saved."""
        wanted = event.matches(QKeySequence.StandardKey.Undo) or event.key() == Qt.Key.Key_Escape
        return wanted and bool(self.cells.shown and self.cells.shown.fault)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._takes_back(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == RowView.State.EditingState:
            super().keyPressEvent(event)
        elif self._takes_back(event):
            self.discard_wanted.emit()
        elif event.key() in ENTER:
            if self.cells.cell_at(self.currentIndex()) and not event.isAutoRepeat():
                self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)
