"""Searching the log's words. They exist only once an entry is narrated, so it is read through in short slices."""

from collections.abc import Generator

from PySide6.QtCore import QObject, Signal

from stocs_desktop.campaign.model.entries import Entry, with_effects
from stocs_desktop.campaign.model.store import Store
from stocs_desktop.campaign.text.search import fold, folded
from stocs_desktop.campaign.text.story import narrate
from stocs_desktop.gui.widgets.slices import Slices

_PAGE = 100
_SLICE_SECONDS = 0.008
FOUND_LIMIT = 200


def _matches(entry: Entry, words: list[str]) -> bool:
    parts: list[str] = []
    for each, _ in with_effects(entry):
        story = narrate(each.event)
        parts += (story.title, story.result, *story.lines)
    told = fold(" ".join(parts))
    return all(word in told for word in words)


class Searcher(QObject):
    progressed = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self.found: list[tuple[int, Entry]] = []
        self._reported = 0  # how many of those
        self._slices = Slices(self, seconds=_SLICE_SECONDS)
        self._slices.paused.connect(self._report_if_changed)
        self._slices.done.connect(self.progressed)

    @property
    def running(self) -> bool:
        return self._slices.busy

    def start(self, text: str, fight: str) -> None:
        """The newest entries are searched at once, so that most searches are answered with the key."""
        self.found = []
        self._reported = 0
        self._slices.start(self._search(folded(text).split(), fight))
        self._slices.run_slice()

    def stop(self) -> None:
        self._slices.stop()

    def _search(self, words: list[str], fight: str) -> Generator[None, None, None]:
        before = None
        while True:
            page = self._store.log(_PAGE, before, fight)
            self.found += [(number, entry) for number, entry in page if _matches(entry, words)]
            if len(page) < _PAGE or len(self.found) >= FOUND_LIMIT:
                return
            before, _ = page[-1]
            yield

    def _report_if_changed(self) -> None:
        """While nothing is found it reports each time, which clears away what an earlier search found."""
        if not self.found or len(self.found) > self._reported:
            self._reported = len(self.found)
            self.progressed.emit()
