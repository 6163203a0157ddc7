"""A tab whose panel is built when it is first wanted."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

P = TypeVar("P", bound=QWidget)


class LazyTab(QWidget, Generic[P]):
    def __init__(self, tabs: QTabWidget, title: str, build: Callable[[QWidget], P]) -> None:
        super().__init__()
        self._tabs, self._build = tabs, build
        tabs.addTab(self, title)

    @cached_property
    def panel(self) -> P:
        # Built in place: moving a finished panel to a new parent would style all of it again.
        panel = self._build(self)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(panel)
        return panel

    @property
    def current(self) -> bool:
        return self._tabs.currentWidget() is self

    def open(self) -> P:
        self._tabs.setCurrentWidget(self)
        return self.panel

    def showEvent(self, event: QShowEvent) -> None:
        self.panel.show()
