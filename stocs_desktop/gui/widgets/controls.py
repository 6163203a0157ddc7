"""Ordinary controls with the small changes that the forms need.

Setting a value from code never counts as the user's edit, so a refresh cannot start an action.
"""

import re
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QStyledItemDelegate,
    QWidget,
)

from stocs_desktop.campaign.wording import signed
from stocs_desktop.gui.widgets.keys import keep_letters
from stocs_desktop.gui.widgets.text import tidy, tooltip
from stocs_desktop.rules.terms import nearest


def set_number(spin: QSpinBox, value: int) -> None:
    if spin.value() != value:
        with QSignalBlocker(spin):
            spin.setValue(value)


def set_note(label: QLabel, text: str) -> None:
    """A label that takes no room while it has nothing to say."""
    label.setText(text)
    if label.isHidden() == bool(text) or not text:
        label.setVisible(bool(text))


class Choice(QComboBox):
    """A combo box of Python values. `chosen` is the user's pick."""

    chosen = Signal(object)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._items: list[tuple[Any, str]] = []
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(20)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.activated.connect(self._picked)

    def _picked(self) -> None:
        self.chosen.emit(self.value)

    def set_items(self, items: Iterable[tuple[Any, str]]) -> None:
        """Keeps the present value if it is still offered."""
        items = list(items)
        if items != self._items:
            value, self._items = self.value, items
            self.clear()
            self.addItems([text for _, text in items])
            self.set_value(value)

    @property
    def value(self) -> Any:
        return self._items[self.currentIndex()][0] if 0 <= self.currentIndex() < len(self._items) else None

    def set_value(self, value: object) -> None:
        self.setCurrentIndex(next((place for place, item in enumerate(self._items) if item[0] == value), 0))

    def showPopup(self) -> None:
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.view().setMinimumWidth(min(480, self.view().sizeHintForColumn(0) + 24))
        keep_letters(self.view())
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change a weapon on the way


class SignedSpin(QSpinBox):
    """Shows a modifier with its sign, and takes either minus."""

    def textFromValue(self, value: int) -> str:
        return signed(value)

    def valueFromText(self, text: str) -> int:
        return super().valueFromText(text.replace("−", "-"))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        verdict: Any = super().validate(text.replace("−", "-"), position)
        return verdict[0], text, position


class MoneySpin(QSpinBox):
    """Whole dollars. A mark before the last one or two digits starts the cents, in any region; any other groups."""

    _AMOUNT = re.compile(r"(-?)([0-9.,'\s]*?)(?:[.,]([0-9]{0,2}))?")

    def _parts(self, text: str) -> re.Match[str] | None:
        return self._AMOUNT.fullmatch(text.removeprefix(self.prefix()).replace("$", "").replace("−", "-").strip())

    def _amount(self, parts: re.Match[str]) -> int:
        cents = int(re.sub(r"\D", "", parts[2]) + (parts[3] or "").ljust(2, "0"))
        return nearest(cents, 100) * (-1 if parts[1] else 1)

    def valueFromText(self, text: str) -> int:
        return self._amount(parts) if (parts := self._parts(text)) else self.value()

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        parts = self._parts(text)
        if not parts or abs(self._amount(parts)) > self.maximum():
            return QValidator.State.Invalid, text, position
        whole = re.search("[0-9]", text) and self._amount(parts) >= self.minimum()
        return QValidator.State.Acceptable if whole else QValidator.State.Intermediate, text, position


class DecimalSpin(QDoubleSpinBox):
    """Takes 0.5 and 0,5 alike, whatever the region."""

    def _local(self, text: str) -> str:
        return re.sub("[.,]", self.locale().decimalPoint(), text)

    def textFromValue(self, value: float) -> str:
        return self._local(f"{value:.10g}")

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(self._local(text))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        verdict: Any = super().validate(self._local(text), position)
        return verdict[0], text, position


class LiveLine(QLineEdit):
    """One line that is stored as it is typed."""

    edited = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.textEdited.connect(self._typed)

    def _typed(self, text: str) -> None:
        self.edited.emit(tidy(text))

    def set_text(self, text: str) -> None:
        """A space that has just been typed is not stored yet, and must not be taken away."""
        if text != tidy(self.text()):
            self.setText(text)
            self.setCursorPosition(len(text) if self.hasFocus() else 0)


class KeyButton(QPushButton):
    """A button that shows its key."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._key = QLabel(self)
        self._key.setProperty("role", "key")
        self.setStyleSheet("QPushButton { text-align: left; }")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 8, 0)
        layout.addWidget(self._key, alignment=Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def set_key(self, key: str) -> None:
        self._key.setText(key)

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self._key.sizeHint().width() + 8, 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class ElidedLabel(QLabel):
    """Shortens its text rather than widening the layout, and then shows the whole of it in a tooltip."""

    full_text = ""

    def setText(self, text: str) -> None:
        if text != self.full_text:
            self.full_text = text
            self._fit()
            self.updateGeometry()

    def _fit(self) -> None:
        shown = self.fontMetrics().elidedText(self.full_text, Qt.TextElideMode.ElideRight, self.width())
        super().setText(shown)
        self.setToolTip("" if shown == self.full_text else tooltip([self.full_text]))

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        return QSize(self.fontMetrics().horizontalAdvance(self.full_text) + 2, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
