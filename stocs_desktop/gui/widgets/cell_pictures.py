"""Pictures of cells. The latest are kept, since copying one is several times quicker than painting it."""

from collections import OrderedDict

from PySide6.QtGui import QPainter, QPixmap

from stocs_desktop.gui.look.room import room
from stocs_desktop.gui.look.theme import colour, theme
from stocs_desktop.gui.widgets.canvas import Canvas
from stocs_desktop.gui.widgets.cells import Cell
from stocs_desktop.rules.common.values import Value

_WINDOWS_KEPT = 1.25  # all that is on screen, and some of what has just been


class _Key(Value):
    cell: Cell
    width: int
    height: int
    backdrop: str
    scale: float
    look: str


def _draw(key: _Key) -> QPixmap:
    width = key.width
    height = key.height
    pixmap = QPixmap(round(width * key.scale + 0.49), round(height * key.scale + 0.49))
    pixmap.setDevicePixelRatio(key.scale)
    pixmap.fill(colour(key.backdrop))
    with QPainter(pixmap) as painter:
        if key.cell.ruled:
            height -= 1
            painter.fillRect(0, height, width, 1, colour("divider"))
        key.cell.paint(Canvas(painter, width, height))
    return pixmap


class _Pictures:
    """Limited by area, since a log entry's picture is twenty times the size of a table cell's."""

    def __init__(self) -> None:
        self._kept: OrderedDict[_Key, QPixmap] = OrderedDict()  # the longest unused first
        self._area = 0

    def get(self, key: _Key) -> QPixmap:
        pixmap = self._kept.get(key)
        if pixmap is not None:
            self._kept.move_to_end(key)
            return pixmap
        pixmap = _draw(key)
        self._area += key.width * key.height
        while self._kept and self._area > _WINDOWS_KEPT * room().area:
            oldest, _ = self._kept.popitem(last=False)
            self._area -= oldest.width * oldest.height
        self._kept[key] = pixmap
        return pixmap


_PICTURES = _Pictures()


def picture(cell: Cell, width: int, height: int, backdrop: str, scale: float) -> QPixmap:
    return _PICTURES.get(_Key(cell, width, height, backdrop, scale, theme().look))
