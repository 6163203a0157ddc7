"""The log, newest first, a page at a time."""

from functools import lru_cache
from typing import cast

from PySide6.QtCore import QModelIndex, QObject
from PySide6.QtGui import QHideEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QWidget

from stocs_desktop.campaign.entities import Correction
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.events import Entry
from stocs_desktop.campaign.narration import Story, narrate
from stocs_desktop.campaign.store import Store
from stocs_desktop.campaign.wording import time_text
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.log.searcher import FOUND_LIMIT, Searcher
from stocs_desktop.gui.look.theme import BODY, BOLD, MEDIUM, REGULAR, TINY, lines, theme
from stocs_desktop.gui.widgets.canvas import Canvas, wrapped_height
from stocs_desktop.gui.widgets.cells import MARGIN, Cell, Row
from stocs_desktop.gui.widgets.controls import ElidedLabel
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.rows import ROOT, Index, RowModel, RowView
from stocs_desktop.rules.time import DAY
from stocs_desktop.rules.values import narrowed

PAGE = 16
FOLDED_LINES = 8
OPEN_LINES = 300  # a taller picture than this would not fit in a pixmap; Copy gives every line


def _indent() -> int:
    return MARGIN + lines(3.7)


class StoryCell(Cell):
    stamp: str
    story: Story
    unfolded: bool

    @property
    def body(self) -> str:
        told, limit = self.story.lines, OPEN_LINES if self.unfolded else FOLDED_LINES
        if self.story.folded and not self.unfolded:
            return ""
        if len(told) <= limit:
            return "\n".join(told)
        way = "copy the entry to read them" if self.unfolded else "click to open"
        return "\n".join((*told[: limit - 2], f"… {len(told) - limit + 2} more lines: {way}"))

    def paint(self, canvas: Canvas) -> None:
        story, y = self.story, lines(0.9)
        canvas.text(MARGIN, y, self.stamp, "muted", TINY, MEDIUM, end=_indent())
        weight = REGULAR if story.tone == "muted" else BOLD
        start = canvas.text_before(
            canvas.width - MARGIN, y, story.result, story.tone, BODY, weight, x=canvas.width // 3
        )
        mark = ("▾ " if self.unfolded else "▸ ") * story.folded
        canvas.text(_indent(), y, mark + story.title, weight=MEDIUM, end=start - 8)
        canvas.paragraph(_indent(), lines(1.5), canvas.width - _indent() - MARGIN, self.body)

    def words(self) -> str:
        return "\n".join((self.story.headline, *self.story.lines))


@lru_cache(maxsize=512)
def _height(body: str, width: int, look: str) -> int:
    room = width - _indent() - MARGIN - 4  # text is a hair wider when it is painted on a scaled screen
    return lines(1.85) + (wrapped_height(body, room) if body else 0)


class LogModel(RowModel[int]):
    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(self._row, parent)
        self._store = store
        self._told: dict[int, tuple[Entry, Story]] = {}
        self._more = False
        self._fight = ""
        self._source: object = None
        self.unfolded: set[int] = set()

    def _row(self, id: int) -> Row:
        entry, story = self._told[id]
        day, clock = entry.time // DAY + 1, time_text(entry.time % DAY, 0)[:5]
        stamp = f"Round {entry.round}" if entry.round else f"D{day} {clock}" if day < 100 else f"Day {day}"
        return Row((StoryCell(stamp, story, id in self.unfolded),), tips=((time_text(entry.time),),))

    def _read(self, limit: int, before: int | None = None) -> list[int]:
        page = self._store.log(limit, before, self._fight)
        self._told |= {id: (entry, narrate(entry.event)) for id, entry in page if id not in self._told}
        return [id for id, _ in page]

    def show_found(self, found: list[tuple[int, Entry]]) -> None:
        self._told |= {id: (entry, narrate(entry.event)) for id, entry in found if id not in self._told}
        self._more, self._source = False, None
        self.show([id for id, _ in found])

    def catch_up(self, fight: str, corrections: object, *, trim: bool) -> None:
        """Most actions add or undo one entry at most, so two are read before a whole page is."""
        if (fight, corrections) != self._source:
            self._fight, self._source, self._more = fight, (fight, corrections), False
            self.show([])
        if self.keys[:1] == [self._store.newest_entry()]:
            return
        ids = self._read(2)
        if ids and ids[-1] in self.keys:
            ids += self.keys[self.keys.index(ids[-1]) + 1 :]
        if len(ids) < PAGE // 2:
            ids = self._read(PAGE)
            self._more = len(ids) == PAGE
        if trim and len(ids) > 2 * PAGE:
            ids, self._more = ids[:PAGE], True
        self.show(ids)
        self._told = {id: self._told[id] for id in ids}

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return self._more and not parent.isValid()

    def fetchMore(self, parent: Index = ROOT) -> None:
        if self.canFetchMore(parent) and self.keys and not self.changing:
            older = self._read(PAGE, self.keys[-1])
            self._more = len(older) == PAGE
            self.show(self.keys + older)


class LogPanel(Panel):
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
        self.search, self.correct_button = self.form.child(QLineEdit, "search"), self.form.child(QPushButton, "correct")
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
        self.search.setFocus()
        self.search.selectAll()

    def correct(self) -> None:
        """The selected entry, or else the newest."""
        self.live.guarded(self._open_correction)

    def _open_correction(self) -> None:
        from stocs_desktop.campaign.corrections.replay import Timeline
        from stocs_desktop.gui.log.correct_dialog import CorrectDialog

        self.live.session.must_be_idle()
        if (entry := self.entries.selected_key() or next(iter(self.model.keys), None)) is None:
            raise Refusal("There is nothing in the log to correct.")
        CorrectDialog(self.live, self, entry, Timeline(self.view, entry)).open()

    def _show_found(self) -> None:
        searcher = narrowed(self._searcher, Searcher)
        more = "searching…" if searcher.running else "the newest" if len(searcher.found) >= FOUND_LIMIT else "found"
        where = "in the campaign" if self._whole or not self.view.campaign.fight else "in this fight"
        self.form.child(ElidedLabel, "scope").setText(f"{len(searcher.found)} {where}, {more}".removesuffix(", found"))
        self.model.show_found(searcher.found)

    def refresh(self) -> None:
        newest = self.model.keys[:1]
        fight = "" if self._whole else self.view.campaign.fight
        self.switch.setText("This fight" if self._whole else "Show all")
        self.switch.setVisible(bool(self.view.campaign.fight))
        if text := self.search.text().strip():
            if not self._searcher:
                self._searcher = Searcher(self.live.session.store, self)
                self._searcher.progressed.connect(self._show_found)
            self._searcher.start(text, fight)
            return
        if self._searcher:
            self._searcher.stop()
        self.form.child(ElidedLabel, "scope").setText("this fight" if fight else "everything")
        corrections = self.view.records.listings(Correction)
        self.model.catch_up(fight, corrections, trim=self.entries.verticalScrollBar().value() == 0)
        if self.model.keys[:1] != newest:
            self.entries.scrollToTop()

    def _fit_new(self, parent: QModelIndex, first: int, last: int) -> None:
        width = self.entries.columnWidth(0)
        for place in range(first, last + 1):
            body = cast(StoryCell, self.model.row(place).cells[0]).body
            self.entries.setRowHeight(place, _height(body, width, theme().look))

    def _fit_all(self) -> None:
        self._fit_new(ROOT, 0, len(self.model.keys) - 1)

    def _fold(self, index: QModelIndex) -> None:
        if index.isValid():
            self.model.unfolded ^= {self.model.keys[index.row()]}
            self.model.rebuild(self.model.keys[index.row()])
            self._fit_new(ROOT, index.row(), index.row())

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.entries.currentIndex().data() or "")
