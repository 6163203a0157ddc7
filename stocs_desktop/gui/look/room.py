"""How much room the window has, counted in lines of text, so that a small window and large text are the same thing."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QObject, QSize, Signal
from PySide6.QtWidgets import QWidget

from stocs_desktop.gui.look.theme import lines

SMALLEST_SCREEN = QSize(1280, 650)  # what a 1080p laptop at 150% scaling leaves for a window

# In lines.
_AMPLE_WIDTH = 80
_NARROW_WIDTH = 76
_LEAST_WIDTH = 53
_LOW_HEIGHT = 38
_LEAST_HEIGHT = 27


class Room(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._width = _AMPLE_WIDTH
        self.is_narrow = False
        self.is_low = False
        self.area = SMALLEST_SCREEN.width() * SMALLEST_SCREEN.height()  # in pixels

    def measure(self, window: QSize) -> None:
        self.area = window.width() * window.height()
        width = max(_LEAST_WIDTH, min(_AMPLE_WIDTH, window.width() // lines(1)))
        is_low = window.height() < lines(_LOW_HEIGHT)
        if (width, is_low) != (self._width, self.is_low):
            self._width = width
            self.is_narrow = width < _NARROW_WIDTH
            self.is_low = is_low
            self.changed.emit()

    def between(self, least: float, usual: float) -> int:
        """In pixels, a length that shrinks from `usual` lines to `least` as the window narrows."""
        share = (self._width - _LEAST_WIDTH) / (_AMPLE_WIDTH - _LEAST_WIDTH)
        return lines(least + (usual - least) * share)


@cache
def room() -> Room:
    return Room()


def least_window() -> QSize:
    """The layouts are made to fit this, with a little to spare for the margins that do not follow the text."""
    return QSize(lines(_LEAST_WIDTH + 11), lines(_LEAST_HEIGHT + 5)).boundedTo(SMALLEST_SCREEN)


class _Follower(QObject):
    """It goes with its parent, and takes the connection along."""

    def __init__(self, parent: QObject, fit: Callable[[], object]) -> None:
        super().__init__(parent)
        self._fit = fit
        room().changed.connect(self.follow)

    def follow(self) -> None:
        self._fit()


def follow_room(owner: QObject, fit: Callable[[], object]) -> None:
    """Call `fit` now, and whenever the room changes for as long as `owner` lasts."""
    _Follower(owner, fit).follow()


def set_width(part: QWidget, usual: float, *, least: float) -> None:
    """For a column at the side of a screen. In lines."""
    follow_room(part, lambda: part.setFixedWidth(room().between(least, usual)))
