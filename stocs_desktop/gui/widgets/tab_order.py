"""Tab follows the layout. Qt's own order is that of making, which puts a part that was filled in later last of all."""

from collections.abc import Iterator
from itertools import pairwise, product

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QScrollArea,
    QSplitter,
    QTableWidget,
    QTabWidget,
    QWidget,
)


def tab_in_layout_order(root: QWidget) -> None:
    for before, after in pairwise(list(_stops(root))):
        QWidget.setTabOrder(before, after)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    for part in _parts(widget):
        yield from _stops(part)


def _parts(widget: QWidget) -> list[QWidget]:
    if isinstance(widget, QScrollArea):
        inner = [widget.widget()]
    elif isinstance(widget, QTabWidget | QSplitter):
        inner = [widget.widget(place) for place in range(widget.count())]
    elif isinstance(widget, QTableWidget):
        cells = product(range(widget.rowCount()), range(widget.columnCount()))
        inner = [widget.cellWidget(row, column) for row, column in cells]
    elif isinstance(widget, QAbstractScrollArea | QAbstractSpinBox | QComboBox | QLineEdit):
        inner = []
    elif layout := widget.layout():
        inner = list(_laid_out(layout))
    else:
        inner = list(widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly))
    return [part for part in inner if part and not part.isWindow()]


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    places = list(range(layout.count()))
    if isinstance(layout, QFormLayout):  # its rows can be inserted out of turn
        places.sort(key=lambda place: layout.getItemPosition(place)[0])  # type: ignore[index]
    for place in places:
        item = layout.itemAt(place)
        if not item:
            continue
        if widget := item.widget():
            yield widget
        elif inner := item.layout():
            yield from _laid_out(inner)
