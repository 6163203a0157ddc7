"""The item model, delegate and view behind every painted list and table."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import groupby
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
)
from PySide6.QtGui import QKeyEvent, QPainter, QPixmap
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

from stocs_desktop.gui.look.theme import colour, lines, theme
from stocs_desktop.gui.widgets.canvas import Canvas
from stocs_desktop.gui.widgets.cells import Cell, Row
from stocs_desktop.gui.widgets.text import tooltip

K = TypeVar("K", bound=Hashable)
Index = QModelIndex | QPersistentModelIndex

ROOT = QModelIndex()
_SCREENFUL = 48
_SELECTED = QStyle.StateFlag.State_Selected
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


def _runs(places: list[int]) -> list[tuple[int, int]]:
    """Rising numbers as (first, last) stretches."""
    groups = [[place for _, place in run] for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0])]
    return [(group[0], group[-1]) for group in groups]


class RowModel(QAbstractTableModel, Generic[K]):
    """Rows addressed by key and built only when seen. Signals are narrow, so selection and scrolling hold."""

    headings: tuple[str, ...] = ("",)
    right_aligned: tuple[int, ...] = ()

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
        if role == Qt.ItemDataRole.ToolTipRole and (tips := self.row(index.row()).tips):
            return tooltip(tips[min(index.column(), len(tips) - 1)])
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            side = Qt.AlignmentFlag.AlignRight if section in self.right_aligned else Qt.AlignmentFlag.AlignLeft
            return side | Qt.AlignmentFlag.AlignVCenter
        return self.headings[section] if role == Qt.ItemDataRole.DisplayRole else None

    def show(self, keys: Sequence[K]) -> None:
        """Take these keys as the rows, and repaint those whose contents have changed."""
        seen = dict(self._rows)
        if keys != self.keys:
            self.changing = True
            self._rearrange(list(keys))
            self.changing = False
        self._rows = {}
        last = len(self.headings) - 1
        if len(seen) > _SCREENFUL and self.keys:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.keys) - 1, last))
            return
        for place, key in enumerate(self.keys if seen else ()):
            if key in seen and (row := self.row(place)) is not seen[key] and row != seen[key]:
                self.dataChanged.emit(self.index(place, 0), self.index(place, last))

    def rebuild(self, *keys: K) -> None:
        for key in keys:
            if self._rows.pop(key, None):
                place = self.keys.index(key)
                self.dataChanged.emit(self.index(place, 0), self.index(place, len(self.headings) - 1))

    def _rearrange(self, keys: list[K]) -> None:
        wanted = set(keys)
        had = set(self.keys)
        going = _runs([place for place, key in enumerate(self.keys) if key not in wanted])
        coming = _runs([place for place, key in enumerate(keys) if key not in had])
        # What a departing row stood for may be gone already, and listeners can still ask about it.
        blank = Row((_Blank(),) * len(self.headings))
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
            self.layoutAboutToBeChanged.emit()
            places = {key: place for place, key in enumerate(staying)}
            old = self.persistentIndexList()
            moved = [self.index(places[self.keys[index.row()]], index.column()) for index in old]
            self.keys = staying
            self.changePersistentIndexList(old, moved)
            self.layoutChanged.emit()
        for first, last in coming:
            self.beginInsertRows(ROOT, first, last)
            self.keys[first:first] = keys[first : last + 1]
            self.endInsertRows()


class _Blank(Cell):
    def paint(self, canvas: Canvas) -> None:
        pass

    def words(self) -> str:
        return ""


def _draw(cell: Cell, width: int, height: int, backdrop: str, scale: float, look: str) -> QPixmap:
    pixmap = QPixmap(round(width * scale + 0.49), round(height * scale + 0.49))
    pixmap.setDevicePixelRatio(scale)
    pixmap.fill(colour(backdrop))
    with QPainter(pixmap) as painter:
        if cell.ruled:
            painter.fillRect(0, height - 1, width, 1, colour("divider"))
        cell.paint(Canvas(painter, width, height - cell.ruled))
    return pixmap


# A log entry's picture takes ten times the memory of a table cell's, and far fewer are on screen.
_small_picture = lru_cache(maxsize=192)(_draw)
_large_picture = lru_cache(maxsize=24)(_draw)
_LARGE_AREA = 20_000


def picture(cell: Cell, width: int, height: int, backdrop: str, scale: float, look: str) -> QPixmap:
    kept = _large_picture if width * height > _LARGE_AREA else _small_picture
    return kept(cell, width, height, backdrop, scale, look)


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
        backdrop = "selection" if row.lit else self._view.selected_backdrop if selected else self._view.backdrop
        scale = self._view.devicePixelRatioF()
        painter.drawPixmap(
            box.topLeft(), picture(row.cells[column], box.width(), box.height(), backdrop, scale, theme().look)
        )
        if selected and column == 0:
            edge = QRect(box.x(), box.y(), 3, box.height() - 1)
            painter.fillRect(edge, colour("accent" if self._view.hasFocus() else "border"))


class _Steering(QObject):
    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        rows = self.parent()
        return pressed in (Qt.Key.Key_Up, Qt.Key.Key_Down) and rows is not None and QApplication.sendEvent(rows, event)


class RowView(QTableView):
    backdrop = "base"
    selected_backdrop = "selection"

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
        spans = self.selectionModel().selection()
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}  # type: ignore[attr-defined]
        return [self.rows.keys[place] for place in sorted(places)]

    def selected_key(self) -> Any:
        return next(iter(self.selected_keys()), None)

    def select(self, key: object, *, scroll: bool = True) -> None:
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

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands in this app, and Qt's search would build every row."""
