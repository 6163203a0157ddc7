"""Picking from a list of choices by typing any word of one."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox

from stocs_desktop.campaign.text.search import best_matches
from stocs_desktop.gui.widgets.entry import Entry

PAUSE_MS = 1500  # after which a letter starts a new search
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


class TypeAhead(Entry):
    def __init__(self, box: QComboBox) -> None:
        super().__init__(box)
        self._box = box
        self.other_names: Mapping[str, str] = {}  # by an item's text
        self.unmatched = ""
        self._typed = ""
        self._place_before = 0
        self._typing = QTimer(self, singleShot=True, interval=PAUSE_MS)
        box.activated.connect(self.clear)
        box.currentIndexChanged.connect(self.clear)

    def problem(self) -> str:
        return f"Nothing in the list matches “{self.unmatched}”." if self.unmatched else ""

    def finish(self) -> None:
        self._typing.stop()

    def complain(self) -> bool:
        self._typing.stop()
        return super().complain()

    def clear(self) -> None:
        if self.unmatched:
            self.unmatched = ""
            self._box.update()

    def takes(self, event: QKeyEvent) -> bool:
        """A letter or figure starts a search. Space and punctuation only carry one on."""
        if self._box.isEditable() or event.modifiers() & _COMMAND_KEYS:
            return False
        under_way = self._typing.isActive()
        if event.key() == Qt.Key.Key_Backspace:
            return under_way or bool(self.unmatched)
        letter = event.text()
        return letter.isalnum() or (under_way and letter != "" and letter.isprintable())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease and self.takes(event):
            if event.type() == QEvent.Type.KeyPress:
                self._type(event)
            event.accept()
            return True
        if watched is not self._box:
            return False  # its open list
        if event.type() == QEvent.Type.FocusOut:
            self._typing.stop()
        return super().eventFilter(watched, event)

    def _type(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace:
            self._typed = self._typed[:-1]
        elif self._typing.isActive():
            self._typed += event.text()
        else:
            self._typed = event.text()
            self._place_before = self._box.currentIndex()
        place = self._find() if self._typed else self._place_before
        if place is None:
            self._box.hidePopup()
            self._pick(self._place_before)
            self.unmatched = self._typed
            self._box.update()
        else:
            self._pick(place)
            self.clear()
        self._typing.start()

    def _find(self) -> int | None:
        """The same letter again goes on to the next item that it matches."""
        texts = [self._box.itemText(place) for place in range(self._box.count())]
        texts = [f"{text} {self.other_names.get(text, '')}" for text in texts]
        if found := best_matches(texts, self._typed):
            return found[0]
        if len(set(self._typed.lower())) != 1:
            return None
        found = best_matches(texts, self._typed[0])
        if not found:
            return None
        repeats = len(self._typed) - 1
        return found[repeats % len(found)]

    def _pick(self, place: int) -> None:
        box = self._box
        if box.view().isVisible():
            box.view().setCurrentIndex(box.model().index(place, 0))
        elif place != box.currentIndex():
            box.setCurrentIndex(place)
            box.activated.emit(place)
