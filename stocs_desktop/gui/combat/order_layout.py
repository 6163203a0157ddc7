"""The turn order's columns, wide or narrow, and the opening of its fold."""

from collections.abc import Mapping

from PySide6.QtCore import QModelIndex, QObject
from PySide6.QtWidgets import QHeaderView

from stocs_desktop.gui.combat.order_model import FOLD, OrderModel
from stocs_desktop.gui.combat.order_rows import Column
from stocs_desktop.gui.look.room import room
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.widgets.rows import RowView

# In lines. A column with no width is hidden. Those that stretch share what is left, in proportion.
Widths = Mapping[Column, float]

_STRETCHING = (Column.NAME, Column.WEAPON, Column.WOUNDS, Column.STATE)
_ONE_LINE = 1.5
_TWO_LINES = 2.5
_WIDE = {Column.ORDER: 3, Column.NAME: 9.6, Column.WEAPON: 9, Column.WOUNDS: 9, Column.STATE: 14}
_WIDE_WITH_PENALTY = _WIDE | {Column.SCORES: 3.3, Column.CLOCK: 9.4}
_WIDE_WITH_SCORES = _WIDE | {Column.ORDER: 3.1, Column.SCORES: 6.2, Column.CLOCK: 10.2}
_NARROW_WITH_PENALTY = {Column.NAME: 1, Column.SCORES: 2.6, Column.CLOCK: 4.6}
_NARROW_WITH_SCORES = {Column.NAME: 1, Column.SCORES: 4.6, Column.CLOCK: 2.9}
# In a narrow window, what is left out is on the Attack and Health tabs.
_TIGHT = {Column.ORDER: 2.9, Column.NAME: 9, Column.STATE: 10}
_TIGHT_WITH_PENALTY = _TIGHT | {Column.SCORES: 3, Column.CLOCK: 7.5}
_TIGHT_WITH_SCORES = _TIGHT | {Column.SCORES: 6, Column.CLOCK: 7.5}
_TIGHT_NAMES_AND_STATES = {Column.NAME: 9, Column.STATE: 7}
_NAMES_AND_STATES = {Column.ORDER: 3, Column.NAME: 9, Column.STATE: 11}


class OrderLayout(QObject):
    def __init__(self, order: RowView, model: OrderModel, *, has_scores: bool) -> None:
        super().__init__(order)
        self._order = order
        self._model = model
        self._has_scores = has_scores
        self._widths: Widths = {}
        self._ample: Widths = {}
        self._tight: Widths = {}  # for a narrow window
        order.selected_backdrop = "hover"
        order.attach(model, "Nobody is here yet. Press A to add a combatant.")
        order.setSelectionMode(RowView.SelectionMode.ExtendedSelection)
        order.verticalHeader().setMinimumSectionSize(1)
        header = order.horizontalHeader()
        header.setMinimumSectionSize(1)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.show()
        order.resized.connect(self._fit_columns)
        order.clicked.connect(self._click)
        for signal in (model.rowsInserted, model.rowsRemoved, model.modelReset, model.layoutChanged):
            signal.connect(self._span_fold)
        self.set_compact(False)
        room().changed.connect(self._fit)

    def set_compact(self, compact: bool) -> None:
        """Beside a map there is room for little more than a name over a state."""
        self._model.set_narrow(compact)
        self._order.verticalHeader().setDefaultSectionSize(lines(_TWO_LINES if compact else _ONE_LINE))
        if compact:
            self._ample = _NARROW_WITH_SCORES if self._has_scores else _NARROW_WITH_PENALTY
            self._tight = self._ample
        else:
            self._ample = _WIDE_WITH_SCORES if self._has_scores else _WIDE_WITH_PENALTY
            self._tight = _TIGHT_WITH_SCORES if self._has_scores else _TIGHT_WITH_PENALTY
        self._fit()

    def show_only_names_and_states(self) -> None:
        self._order.horizontalHeader().hide()
        self._ample = _NAMES_AND_STATES
        self._tight = _TIGHT_NAMES_AND_STATES
        self._fit()

    def _fit(self) -> None:
        """The window decides, so that the columns do not change as a scroll bar comes and goes."""
        self._show_columns(self._tight if room().is_narrow else self._ample)

    def _show_columns(self, widths: Widths) -> None:
        self._widths = widths
        for column in Column:
            self._order.setColumnHidden(column, column not in widths)
        self._fit_columns()
        self._span_fold()

    def _fit_columns(self) -> None:
        fixed = {column: lines(width) for column, width in self._widths.items() if column not in _STRETCHING}
        shares = {column: share for column, share in self._widths.items() if column in _STRETCHING}
        room = max(0, self._order.viewport().width() - sum(fixed.values()))
        stretched = {column: int(room * share / sum(shares.values())) for column, share in shares.items()}
        stretched[Column.NAME] += room - sum(stretched.values())
        for column, width in (fixed | stretched).items():
            self._order.setColumnWidth(column, width)

    def _span_fold(self) -> None:
        """Its words run across the columns that it has no use for."""
        self._order.clearSpans()
        if FOLD in self._model.keys:
            self._order.setSpan(self._model.keys.index(FOLD), Column.NAME, 1, Column.STATE - Column.NAME)

    def _click(self, index: QModelIndex) -> None:
        if self._model.keys[index.row()] == FOLD:
            self.toggle_fold()

    def toggle_fold(self) -> None:
        model = self._model
        if not model.folded:
            return
        model.open_fold(not model.fold_is_open)
        if model.fold_is_open:
            self._order.reveal(model.keys[-1])
            self._order.reveal(FOLD)
