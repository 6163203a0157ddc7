"""One of a forecast's fights, as an ordinary log."""

from collections.abc import Generator

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QDialog, QLabel, QPushButton, QWidget

from stocs_desktop.campaign.forecast.figures import Figures
from stocs_desktop.campaign.forecast.trials import Ticket, Trials
from stocs_desktop.campaign.forecast.words import result_text
from stocs_desktop.campaign.model.entries import Entry, with_effects
from stocs_desktop.campaign.text.story import narrate
from stocs_desktop.gui.log.cells import StoryCell
from stocs_desktop.gui.log.model import stamp_of
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.widgets.cells import Row
from stocs_desktop.gui.widgets.forms import Form
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.gui.widgets.slices import Slices
from stocs_desktop.rules.common.values import narrowed

_TYPICAL = 0.5
_BAD = 0.95  # it went worse than that share of them


class FightReader(QDialog):
    """The fight is played again from the same dice, this time with its log. It reads from the top down."""

    def __init__(self, parent: QWidget, trials: Trials, figures: Figures) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("One of the forecast’s fights")
        self.resize(lines(44), min(lines(40), parent.window().height() - lines(4)))
        self.form = Form("forecast/reader", self)
        child = self.form.child
        self._trials = trials
        self._told: list[tuple[Entry, int]] = []
        self._unfolded: set[int] = set()
        self.slices = Slices(self)
        self.summary = child(QLabel, "summary")
        self.typical = child(QPushButton, "typical")
        self.bad = child(QPushButton, "bad")
        self.model: RowModel[int] = RowModel(self._row, self)
        self.entries = child(RowView, "entries")
        self.entries.selected_backdrop = "hover"
        self.entries.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.entries.attach(self.model)
        self.entries.clicked.connect(self._fold)
        self.entries.resized.connect(self._fit_all)
        self.typical.clicked.connect(lambda: self._read(figures.fight_at(_TYPICAL)))
        self.bad.clicked.connect(lambda: self._read(figures.fight_at(_BAD)))
        child(QPushButton, "close").clicked.connect(self.reject)
        self.typical.click()

    def _row(self, place: int) -> Row:
        entry, depth = self._told[place]
        return Row((StoryCell(stamp_of(entry, depth), narrate(entry.event), place in self._unfolded),))

    def _read(self, number: int) -> None:
        self.model.show([])
        self.summary.setText("Playing it again…")
        self.slices.start(self._play(Ticket(0, number)))

    def _play(self, ticket: Ticket) -> Generator[None, None, None]:
        draft = self._trials.logged_draft(ticket)
        result = yield from self._trials.play(ticket, draft)
        self.summary.setText(result_text(draft, result))
        self._told = [told for cause in draft.entries for told in with_effects(cause)]
        self._unfolded = set()
        self.model.show(list(range(len(self._told))))
        yield from self._fitting()

    def _fit(self, place: int) -> None:
        cell = narrowed(self.model.row(place).cells[0], StoryCell)
        self.entries.setRowHeight(place, cell.height(self.entries.viewport().width()))

    def _fitting(self) -> Generator[None, None, None]:
        for place in self.model.keys:
            self._fit(place)
            yield

    def _fit_all(self) -> None:
        if self.model.keys:
            self.slices.start(self._fitting())

    def _fold(self, index: QModelIndex) -> None:
        self._unfolded ^= {index.row()}
        self.model.rebuild(index.row())
        self._fit(index.row())
