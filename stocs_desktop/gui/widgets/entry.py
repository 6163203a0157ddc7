"""Text that a control cannot read holds up whatever would have used the control's value."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Complaints(QObject):
    """A control does not know where its window shows refusals, so the window listens here."""

    made = Signal(QWidget, str)


@cache
def complaints() -> Complaints:
    return Complaints()


class Entry(QObject):
    """Watches what is typed into one control, and keeps Enter from acting while that cannot be read."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        self._control = control
        control.installEventFilter(self)

    def problem(self) -> str:
        """Empty if there is none."""
        raise NotImplementedError

    def finish(self) -> None:
        """Enter has accepted the text."""
        raise NotImplementedError

    def complain(self) -> bool:
        """Returns whether there was anything to complain of."""
        problem = self.problem()
        if problem:
            self.say(problem)
        return bool(problem)

    def say(self, complaint: str) -> None:
        complaints().made.emit(self._control, complaint)

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() not in ENTER or event.type() == QEvent.Type.KeyRelease:
            return False
        if not self.problem():
            self.finish()
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.complain()
        event.accept()
        return True


def complain_of_unread_text(root: QWidget) -> bool:
    """Returns whether any control in use under `root` holds some."""
    for entry in root.findChildren(Entry):
        control = entry.parent()
        if isinstance(control, QWidget) and control.isVisible() and control.isEnabled() and entry.complain():
            return True
    return False
