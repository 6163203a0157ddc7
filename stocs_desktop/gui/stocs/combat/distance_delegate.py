"""Typing a column of distances."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from stocs_desktop.gui.widgets.entry import ENTER
from stocs_desktop.gui.widgets.rows import Index


class DistanceDelegate(QStyledItemDelegate):
    """Stores each key as it is typed. Enter goes on to the next person, so that it cannot throw too soon."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table = table

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, maxLength=10)
        editor.textEdited.connect(lambda: self.commitData.emit(editor))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.text() != index.data():
            editor.setText(index.data())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        entered = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ENTER
        if not entered or not isinstance(editor, QWidget):
            return super().eventFilter(editor, event)
        self.closeEditor.emit(editor)
        index = self._table.currentIndex()
        below = index.siblingAtRow(index.row() + 1)
        if below.isValid():
            self._table.setCurrentIndex(below)
        return True
