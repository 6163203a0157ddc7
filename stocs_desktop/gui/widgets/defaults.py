"""Typing replaces what a one-line field already holds, however the focus got there."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QLineEdit, QWidget

_UNDER_WAY = "typing_under_way"
_CLICKED_INTO = "clicked_into"
# The focus comes back from these to the same spot.
INTERRUPTIONS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


def _select_all(field: QObject) -> None:
    if isinstance(field, QComboBox):
        field = field.lineEdit() or field
    if isinstance(field, QLineEdit | QAbstractSpinBox):
        field.selectAll()


class _Selector(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent):
            self._follow_focus(watched, event)
        elif event.type() == QEvent.Type.KeyPress:
            # Words are taken up again after a look at another window. A number is started afresh.
            watched.setProperty(_UNDER_WAY, not isinstance(watched, QAbstractSpinBox))
        elif event.type() == QEvent.Type.MouseButtonRelease and isinstance(watched, QLineEdit):
            self._finish_click(watched)
        return False

    def _follow_focus(self, field: QObject, event: QFocusEvent) -> None:
        if event.lostFocus() and event.reason() not in INTERRUPTIONS:
            field.setProperty(_UNDER_WAY, False)
        elif event.gotFocus() and not field.property(_UNDER_WAY):
            field.setProperty(_CLICKED_INTO, event.reason() == Qt.FocusReason.MouseFocusReason)
            _select_all(field)

    def _finish_click(self, line: QLineEdit) -> None:
        """The press dropped the selection. A drag keeps its own, and a second click places the cursor."""
        field = line.focusProxy() or line
        if field.property(_CLICKED_INTO) and not line.hasSelectedText():
            _select_all(field)
        field.setProperty(_CLICKED_INTO, False)


@cache
def _selector() -> _Selector:
    return _Selector()


def replace_on_typing(control: QWidget) -> None:
    """Any other kind of control is left as it is."""
    editable_list = isinstance(control, QComboBox) and control.isEditable()
    if editable_list or isinstance(control, QLineEdit | QAbstractSpinBox):
        control.installEventFilter(_selector())


def carry_on_typing(spin: QAbstractSpinBox) -> None:
    """Its value is the first figure of a number that is being typed."""
    spin.setProperty(_UNDER_WAY, True)
    spin.lineEdit().end(False)
