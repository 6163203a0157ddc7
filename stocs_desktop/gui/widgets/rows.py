"""The item model, delegate and view behind every painted list and table."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QLabel,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from stocs_desktop.gui.look.theme import colour, lines
from stocs_desktop.gui.widgets.cell_pictures import picture
from stocs_desktop.gui.widgets.cells import Blank, Row
from stocs_desktop.gui.widgets.text import tooltip

K = TypeVar("K", bound=Hashable)
Index = QModelIndex | QPersistentModelIndex

ROOT = QModelIndex()
_SCREENFUL = 48
_SELECTED = QStyle.StateFlag.State_Selected
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
_HEADER_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _runs(places: list[int]) -> list[tuple[int, int]]:
    """Rising numbers as (first, last) stretches."""
    runs: list[tuple[int, int]] = []
    for place in places:
        first = place
        if runs and runs[-1][1] == place - 1:
            first, _ = runs.pop()
        runs.append((first, place))
    return runs


class RowModel(QAbstractTableModel, Generic[K]):
    """Rows addressed by key and built only when seen. Signals are narrow, so selection and scrolling hold."""

    headings: tuple[str, ...] = ("",)
    right_aligned: tuple[int, ...] = ()
    captions: frozenset[K] = frozenset()  # rows that stand for others, and are never themselves the selection

    def __init__(self, build: Callable[[K], Row], parent: QObject) -> None:
        super().__init__(parent)
        self.keys: list[K] = []
        self._build = build
        self._rows: dict[K, Row] = {}
        self.changing = False  # rows are coming and going, and with them any selection

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def row(self, place: int) -> Row:
        key = self.keys[place]
        if key not in self._rows:
            self._rows[key] = self._build(key)
        return self._rows[key]

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role in _TEXT_ROLES:
            return self.row(index.row()).cells[index.column()].words()
        if role == Qt.ItemDataRole.ToolTipRole:
            tips = self.row(index.row()).tips
            if tips:
                return tooltip(tips[min(index.column(), len(tips) - 1)])
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in _HEADER_ROLES or orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.headings[section]
        return _RIGHT if section in self.right_aligned else _LEFT

    def show(self, keys: Sequence[K]) -> None:
        """Take these keys as the rows, and repaint those whose contents have changed."""
        seen = dict(self._rows)
        keys = list(keys)
        if keys != self.keys:
            self.changing = True
            self._rearrange(keys)
            self.changing = False
        self._rows = {}
        if not seen or not self.keys:
            return
        if len(seen) > _SCREENFUL:
            self._repaint(0, len(self.keys) - 1)
            return
        for place, key in enumerate(self.keys):
            if key in seen:
                row = self.row(place)
                if row is not seen[key] and row != seen[key]:
                    self._repaint(place, place)

    def uncover(self, key: object) -> None:
        """It is about to be selected, so give it a row if it is folded away."""

    def _repaint(self, first: int, last: int) -> None:
        self.dataChanged.emit(self.index(first, 0), self.index(last, len(self.headings) - 1))

    def rebuild(self, *keys: K) -> None:
        for key in keys:
            if self._rows.pop(key, None):
                place = self.keys.index(key)
                self._repaint(place, place)

    def _rearrange(self, keys: list[K]) -> None:
        if not self.keys:
            self.beginInsertRows(ROOT, 0, len(keys) - 1)
            self.keys = keys
            self.endInsertRows()
            return
        wanted = set(keys)
        had = set(self.keys)
        going = _runs([place for place, key in enumerate(self.keys) if key not in wanted])
        coming = _runs([place for place, key in enumerate(keys) if key not in had])
        # What a departing row stood for may be gone already, and listeners can still ask about it.
        blank = Row(tuple(Blank() for _ in self.headings))
        self._rows = dict.fromkeys(had - wanted, blank) | self._rows
        if len(going) + len(coming) > _SCREENFUL:
            self.beginResetModel()
            self.keys = keys
            self.endResetModel()
            return
        for first, last in reversed(going):
            self.beginRemoveRows(ROOT, first, last)
            del self.keys[first : last + 1]
            self.endRemoveRows()
        staying = [key for key in keys if key in had]
        if staying != self.keys:
            self._reorder(staying)
        for first, last in coming:
            self.beginInsertRows(ROOT, first, last)
            self.keys[first:first] = keys[first : last + 1]
            self.endInsertRows()

    def _reorder(self, keys: list[K]) -> None:
        """The same rows in another order. The selection moves with them."""
        self.layoutAboutToBeChanged.emit()
        places = {key: place for place, key in enumerate(keys)}
        old = self.persistentIndexList()
        moved = [self.index(places[self.keys[index.row()]], index.column()) for index in old]
        self.keys = keys
        self.changePersistentIndexList(old, moved)
        self.layoutChanged.emit()


class CellDelegate(QStyledItemDelegate):
    def __init__(self, view: "RowView", model: RowModel[Any]) -> None:
        super().__init__(view)
        self._view = view
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._model.row(index.row())
        box = option.rect
        column = index.column()
        selected = _SELECTED in option.state
        if row.lit:
            backdrop = "selection"
        elif selected:
            backdrop = self._view.selected_backdrop
        else:
            backdrop = row.backdrop or self._view.backdrop
        scale = self._view.devicePixelRatioF()
        pixmap = picture(row.cells[column], box.width(), box.height(), backdrop, scale)
        painter.drawPixmap(box.topLeft(), pixmap)
        if selected and column == 0:
            edge = QRect(box.x(), box.y(), 3, box.height() - 1)
            painter.fillRect(edge, colour("accent" if self._view.hasFocus() else "border"))


class _Steering(QObject):
    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        rows = self.parent()
        if rows is None or event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return False
        return QApplication.sendEvent(rows, event)


class RowView(QTableView):
    backdrop = "base"
    selected_backdrop = "selection"
    resized = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(lines(2.5))
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionsClickable(False)
        self._hint = QLabel(self.viewport(), wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter)
        self._hint.setTextFormat(Qt.TextFormat.PlainText)
        self._hint.setProperty("role", "muted")
        QVBoxLayout(self.viewport()).addWidget(self._hint)

    def attach(self, model: RowModel[Any], hint: str = "") -> None:
        """`hint` says what to do while there are no rows."""
        self.rows = model
        self.setModel(model)
        self.setItemDelegate(CellDelegate(self, model))
        self._hint.setText(hint)
        for signal in (model.rowsInserted, model.rowsRemoved, model.modelReset):
            signal.connect(self._show_hint)
        self._show_hint()

    def offer_commands(self) -> None:
        """Show this view's commands on a right click."""
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def steer_from(self, field: QWidget) -> None:
        """Let Up and Down move through these rows while typing goes on in `field`."""
        field.installEventFilter(_Steering(self))

    def blend_in(self) -> None:
        """For a list that lies on the window's own colour."""
        self.backdrop = "window"
        self.setStyleSheet("QTableView { background: transparent; }")

    def _show_hint(self) -> None:
        self._hint.setVisible(not self.rows.keys)

    def selected_keys(self) -> list[Any]:
        places: set[int] = set()
        for span in self.selectionModel().selection():  # type: ignore[attr-defined]
            places.update(range(span.top(), span.bottom() + 1))
        keys = (self.rows.keys[place] for place in sorted(places))
        return [key for key in keys if key not in self.rows.captions]

    def selected_key(self) -> Any:
        return next(iter(self.selected_keys()), None)

    def select(self, key: object, *, scroll: bool = True) -> None:
        if scroll:
            self.rows.uncover(key)
        if key not in self.rows.keys:
            self.clearSelection()
            return
        flags = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows
        self.setAutoScroll(scroll)
        self.selectionModel().setCurrentIndex(self.rows.index(self.rows.keys.index(key), 0), flags)
        self.setAutoScroll(True)

    def reveal(self, key: object) -> None:
        if key in self.rows.keys:
            self.scrollTo(self.rows.index(self.rows.keys.index(key), 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands in this app, and Qt's search would build every row."""
