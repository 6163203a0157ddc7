"""A pasted table as it was divided, with a chooser over each column."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from stocs_desktop.exchange.headings import LEAVE_OUT, PastedColumn
from stocs_desktop.gui.look.theme import colour, lines, metrics
from stocs_desktop.gui.widgets.controls import Choice

_ROWS_SHOWN = 30
_LONGEST_TEXT = 80  # characters


class ColumnChoosers(QTableWidget):
    chosen = Signal()

    def __init__(self, fields: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self._options = [(field, field) for field in (LEAVE_OUT, *fields)]
        self.choosers: list[Choice] = []
        self.headings: list[str] = []
        self.setAccessibleName("The table’s columns")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setFixedHeight(lines(11))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(lines(1.5))
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)

    @property
    def choices(self) -> list[str]:
        return [chooser.value for chooser in self.choosers]

    def present(self, columns: Sequence[PastedColumn]) -> None:
        headings = [column.heading for column in columns]
        if headings != self.headings:
            self._lay_out(headings)
        if not columns:
            self.setRowCount(0)
            return
        self.setRowCount(1 + min(_ROWS_SHOWN, len(columns[0].cells)))  # the first row holds the choosers
        for place, column in enumerate(columns):
            self.choosers[place].set_value(column.read_as)
            texts = [cell[:_LONGEST_TEXT] for cell in column.cells[:_ROWS_SHOWN]]
            for row, text in enumerate(texts, 1):
                item = QTableWidgetItem(text)
                item.setForeground(colour("muted" if column.read_as == LEAVE_OUT else "text"))
                self.setItem(row, place, item)
            widest = max(map(metrics().horizontalAdvance, (column.heading, column.read_as, *texts)))
            self.setColumnWidth(place, min(lines(14), widest + lines(3)))

    def _lay_out(self, headings: list[str]) -> None:
        self.headings = headings
        self.setRowCount(0)
        self.setRowCount(1)
        self.setRowHeight(0, lines(2))
        self.setColumnCount(len(headings))
        self.choosers = []
        for place, heading in enumerate(headings):
            title = heading[:_LONGEST_TEXT] or f"Column {place + 1}"
            self.setHorizontalHeaderItem(place, QTableWidgetItem(title))
            chooser = Choice()
            chooser.setAccessibleName(f"Read {title} as")
            chooser.set_items(self._options)
            chooser.chosen.connect(partial(self._choose, chooser))
            self.setCellWidget(0, place, chooser)
            self.choosers.append(chooser)

    def _choose(self, chooser: Choice, field: str) -> None:
        """A field comes from one column, so the one that had it is now left out."""
        for other in self.choosers:
            if other is not chooser and other.value == field:
                other.set_value(LEAVE_OUT)
        self.chosen.emit()
