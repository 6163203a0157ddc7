"""The log's panel, with its search and the way to a correction."""

from typing import cast

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtGui import QHideEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QWidget

from stocs_desktop.campaign.model.entities import Correction
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.log.cells import StoryCell
from stocs_desktop.gui.log.model import LogModel
from stocs_desktop.gui.log.searcher import FOUND_LIMIT, Searcher
from stocs_desktop.gui.widgets.controls import ElidedLabel
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.rows import ROOT, RowView
from stocs_desktop.rules.common.values import narrowed


class LogPanel(Panel):
    wanted = Signal()  # whatever has folded it away should bring it back

    def __init__(self, live: LiveCampaign, parent: QWidget, *, whole: bool = False) -> None:
        super().__init__(live, "log/panel", parent)
        self.setProperty("role", "base")
        self.model = LogModel(live.session.store, self)
        self.entries = self.form.child(RowView, "entries")
        self.entries.selected_backdrop = "hover"
        self.entries.attach(self.model, "Every roll appears here, with its arithmetic.")
        self.entries.clicked.connect(self._fold)
        self.entries.horizontalHeader().sectionResized.connect(self._fit_all)
        self.model.rowsInserted.connect(self._fit_new)
        self.model.modelReset.connect(self._fit_all)
        command(self.entries, "Copy", self._copy, QKeySequence.StandardKey.Copy)
        command(self.entries, "Open or fold", lambda: self._fold(self.entries.currentIndex()), "Right", "Left")
        command(self.entries, "Correct…", self.correct, "F2")
        self.entries.offer_commands()
        self.search = self.form.child(QLineEdit, "search")
        self.correct_button = self.form.child(QPushButton, "correct")
        self.search.textChanged.connect(self.redraw)
        self.correct_button.clicked.connect(self.correct)
        self.entries.steer_from(self.search)
        self.search.setProperty("keeps_enter", True)  # or Enter would attack
        self.search.returnPressed.connect(self.entries.setFocus)
        self._searcher: Searcher | None = None
        self._whole = whole
        self.switch = self.form.child(QPushButton, "switch")
        self.switch.clicked.connect(self._switch)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._searcher and self.searching:
            self._searcher.stop()
            self._stale = True

    @property
    def searching(self) -> bool:
        return bool(self._searcher and self._searcher.running)

    def _switch(self) -> None:
        self._whole = not self._whole
        self.redraw()

    def start_search(self) -> None:
        self.wanted.emit()
        self.search.setFocus()
        self.search.selectAll()

    def find_everywhere(self, text: str) -> None:
        self._whole = True
        self.search.setText(text)
        self.redraw()
        self.start_search()

    def correct(self) -> None:
        """The selected entry, or else the newest."""
        self.wanted.emit()
        self.live.guarded(self._open_correction)

    def _open_correction(self) -> None:
        from stocs_desktop.campaign.corrections.replay import Timeline
        from stocs_desktop.gui.log.correct_dialog import CorrectDialog

        self.live.session.must_be_idle()
        line = self.entries.selected_key() or next(iter(self.model.keys), None)
        if line is None:
            raise Refusal("There is nothing in the log to correct.")
        CorrectDialog(self.live, self, line.entry, Timeline(self.view, line.entry)).open()

    def _show_found(self) -> None:
        searcher = narrowed(self._searcher, Searcher)
        where = "in the campaign" if self._whole or not self.view.campaign.fight else "in this fight"
        scope = f"{len(searcher.found)} {where}"
        if searcher.running:
            scope += ", searching…"
        elif len(searcher.found) >= FOUND_LIMIT:
            scope += ", the newest"
        self.form.child(ElidedLabel, "scope").setText(scope)
        self.model.show_found(searcher.found)

    def refresh(self) -> None:
        fight = "" if self._whole else self.view.campaign.fight
        self.switch.setText("This fight" if self._whole else "Show all")
        self.switch.setVisible(bool(self.view.campaign.fight))
        if text := self.search.text().strip():
            self._search_for(text, fight)
        else:
            self._show_newest(fight)

    def _search_for(self, text: str, fight: str) -> None:
        if not self._searcher:
            self._searcher = Searcher(self.live.session.store, self)
            self._searcher.progressed.connect(self._show_found)
        self._searcher.start(text, fight)

    def _show_newest(self, fight: str) -> None:
        if self._searcher:
            self._searcher.stop()
        scope = "this fight" if fight else "everything"
        if gist := self.live.session.gist:
            scope = ". ".join((gist.headline, *gist.lines))
        self.form.child(ElidedLabel, "scope").setText(scope)
        newest = self.model.keys[:1]
        at_the_top = self.entries.verticalScrollBar().value() == 0
        self.model.catch_up(fight, self.view.records.listings(Correction), trim=at_the_top)
        if self.model.keys[:1] != newest:
            self.entries.scrollToTop()

    def _fit_new(self, parent: QModelIndex, first: int, last: int) -> None:
        width = self.entries.viewport().width()  # the column still has its old width while it is being resized
        for place in range(first, last + 1):
            cell = cast(StoryCell, self.model.row(place).cells[0])
            self.entries.setRowHeight(place, cell.height(width))

    def _fit_all(self) -> None:
        self._fit_new(ROOT, 0, len(self.model.keys) - 1)

    def _fold(self, index: QModelIndex) -> None:
        if index.isValid():
            line = self.model.keys[index.row()]
            self.model.unfolded ^= {line}
            self.model.rebuild(line)
            self._fit_new(ROOT, index.row(), index.row())

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.entries.currentIndex().data() or "")
