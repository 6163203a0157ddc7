"""A tab whose panel is built when it is first wanted."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

P = TypeVar("P", bound=QWidget)


class LazyTab(QWidget, Generic[P]):
    """It has no layout. That would report every change of a label to the tabs, which would then repaint whole."""

    def __init__(self, tabs: QTabWidget, title: str, build: Callable[[QWidget], P]) -> None:
        super().__init__()
        self._built: P | None = None
        self._least = QSize()
        self._tabs = tabs
        self._build = build
        tabs.addTab(self, title)

    @property
    def panel(self) -> P:
        if not self._built:
            # Built in place: moving a finished panel to a new parent would style all of it again.
            self._built = self._build(self)
            self._built.resize(self.size())
            self.updateGeometry()
        return self._built

    @property
    def current(self) -> bool:
        return self._tabs.currentWidget() is self

    def open(self) -> P:
        self._tabs.setCurrentWidget(self)
        return self.panel

    def showEvent(self, event: QShowEvent) -> None:
        self.panel.show()

    def minimumSizeHint(self) -> QSize:
        self._least = self._built.minimumSizeHint() if self._built else QSize()
        return self._least

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._built:
            self._built.resize(event.size())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self._least != self.minimumSizeHint():
            self.updateGeometry()
        return super().event(event)
