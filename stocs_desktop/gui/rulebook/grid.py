"""A rule's table, edited in place."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QAbstractItemModel, QEvent, QItemSelectionModel, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QComboBox, QHeaderView, QLineEdit, QStyle, QStyleOptionViewItem, QWidget

from stocs_desktop.campaign.house_rules.columns import Cells, Column
from stocs_desktop.gui.look.theme import colour, lines
from stocs_desktop.gui.rulebook.grid_model import GridModel, Shown
from stocs_desktop.gui.widgets.entry import ENTER
from stocs_desktop.gui.widgets.rows import CellDelegate, Index, RowView
from stocs_desktop.rules.common.values import narrowed


def _line_of(editor: QWidget) -> QLineEdit:
    line = editor.lineEdit() if isinstance(editor, QComboBox) else editor
    return narrowed(line, QLineEdit)


class _Delegate(CellDelegate):
    def __init__(self, view: "Grid", choices: Callable[[Column], Sequence[str]]) -> None:
        super().__init__(view, view.cells)
        self._grid = view
        self._choices = choices

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        current = QStyle.StateFlag.State_HasFocus in option.state
        single = self._grid.cells.is_single
        if current or (single and index.column()):  # a lone value looks like the field that it is
            painter.setPen(colour("accent" if current else "border"))
            if single:
                painter.drawRect(option.rect.adjusted(0, 1, -1, -3))
            else:
                painter.drawRect(option.rect.adjusted(0, 0, -1, -2))

    def _choices_at(self, index: Index) -> Sequence[str]:
        model = self._grid.cells
        at = model.cell_at(index)
        if not at or not model.shown:
            return ()
        return self._choices(model.shown.layout.columns[at.column])

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        choices = self._choices_at(index)
        if not choices:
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
        if not editor.isVisible():
            line = _line_of(editor)
            line.setText(index.data())
            line.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        model.setData(index, _line_of(editor).text())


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

    def present(self, shown: Shown) -> None:
        before = self.cells.shown
        self.cells.present(shown)
        if not before or before.layout is not shown.layout:
            self._start_afresh(shown)
        elif new_rows := set(shown.rows) - set(before.rows):
            self._widen_for(new_rows)
        self._fit_height()
        if not self.currentIndex().isValid() and self.cells.keys:
            first = self.cells.index_of(self.cells.keys[0], 0)
            self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)

    def _start_afresh(self, shown: Shown) -> None:
        for place, width in enumerate(self.cells.widths(shown.rows)):
            self.setColumnWidth(place, width)
        self.horizontalHeader().setVisible(not shown.layout.single)
        self.horizontalScrollBar().setValue(0)
        self.scrollToTop()

    def _widen_for(self, rows: Collection[Cells]) -> None:
        for place, width in enumerate(self.cells.widths(rows)):
            if width > self.columnWidth(place):
                self.setColumnWidth(place, width)

    def _fit_height(self) -> None:
        """No taller than its rows, so that a message about them comes right below."""
        heads = 0 if self.cells.is_single else self.horizontalHeader().sizeHint().height()
        self.setMaximumHeight(heads + max(2, len(self.cells.keys)) * lines(1.8) + lines(1))

    def chosen_rows(self) -> list[int]:
        """Those selected, or else the one with the cursor, if that is in sight."""
        if selected := self.selected_keys():
            return selected
        if self.hasFocus() and self.currentIndex().isValid():
            return [self.cells.keys[self.currentIndex().row()]]
        return []

    def go_to(self, row: int, column: int, *, edit: bool = False) -> None:
        index = self.cells.index_of(row, column)
        if index.isValid():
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
