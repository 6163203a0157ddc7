"""Searching the log's words. They exist only once an entry is narrated, so it is read through in short slices."""

from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from stocs_desktop.campaign.model.entries import Entry, with_effects
from stocs_desktop.campaign.model.store import Store
from stocs_desktop.campaign.text.search import fold, folded
from stocs_desktop.campaign.text.story import narrate

_PAGE = 100
_SLICE_SECONDS = 0.008
FOUND_LIMIT = 200


class Searcher(QObject):
    progressed = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._words: list[str] = []
        self._fight = ""
        self._before: int | None = None
        self.found: list[tuple[int, Entry]] = []
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._work)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, text: str, fight: str) -> None:
        self._words = folded(text).split()
        self._fight = fight
        self._before = None
        self.found = []
        self._timer.start()
        self._work()

    def stop(self) -> None:
        self._timer.stop()

    def _matches(self, entry: Entry) -> bool:
        stories = [narrate(each.event) for each, _ in with_effects(entry)]
        told = fold(" ".join(part for story in stories for part in (story.title, story.result, *story.lines)))
        return all(word in told for word in self._words)

    def _work(self) -> None:
        start = perf_counter()
        before = len(self.found)
        while self.running and perf_counter() - start < _SLICE_SECONDS:
            page = self._store.log(_PAGE, self._before, self._fight)
            self.found += [(id, entry) for id, entry in page if self._matches(entry)]
            if len(page) < _PAGE or len(self.found) >= FOUND_LIMIT:
                self.stop()
            self._before = page[-1][0] if page else None
        if len(self.found) > before or not self.running or not before:
            self.progressed.emit()
