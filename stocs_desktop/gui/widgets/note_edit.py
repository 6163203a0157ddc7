"""A note that is stored as it is typed, so that the campaign's undo is the only one it needs."""

from time import monotonic

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from stocs_desktop.campaign.model.entities import new_id

PAUSE_SECONDS = 2.0


class NotesEdit(QPlainTextEdit):
    """Undo goes back by runs of typing or of deleting. A pause ends a run, and typing over a selection starts one."""

    edited = Signal(str, str)  # the text, and the run that this edit is part of

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._run = ""
        self._deleting = False
        self._last_edit = 0.0
        self._had_selection = False
        self._length = 0
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.textChanged.connect(self._typed)
        self.selectionChanged.connect(self._note_selection)

    def _note_selection(self) -> None:
        if self.textCursor().hasSelection():
            self._had_selection = True

    def _typed(self) -> None:
        text = self.toPlainText()
        deleting = len(text) < self._length
        paused = monotonic() - self._last_edit > PAUSE_SECONDS
        if not self._run or paused or self._had_selection or deleting != self._deleting:
            self._run = new_id()
        # What is typed over a selection goes on as typing, however much it replaced.
        self._deleting = deleting and not self._had_selection
        self._had_selection = False
        self._length = len(text)
        self.edited.emit(text, self._run)
        self._last_edit = monotonic()

    def set_text(self, text: str) -> None:
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)
            self._run = ""
            self._length = len(text)
