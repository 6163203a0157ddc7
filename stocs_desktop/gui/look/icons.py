"""Line icons, drawn in the theme's colours."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from stocs_desktop.bundle import RESOURCES
from stocs_desktop.gui.look.theme import colour

_DRAWN_FROM = "icon_drawn_from"  # the property that keeps an icon's name, tone and size


@lru_cache(maxsize=256)
def _renderer(name: str, code: str) -> QSvgRenderer:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes()
    return QSvgRenderer(QByteArray(drawing.replace(b"currentColor", code.encode())))


def draw_icon(painter: QPainter, box: QRect, name: str, tone: str) -> None:
    _renderer(name, colour(tone).name()).render(painter, QRectF(box))


def icon(name: str, tone: str = "muted", size: int = 16) -> QIcon:
    result = QIcon()
    for scale in (1, 2):
        pixmap = QPixmap(size * scale, size * scale)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            draw_icon(painter, pixmap.rect(), name, tone)
        result.addPixmap(pixmap)
    return result


def recolour_icons(root: QWidget) -> None:
    for widget in root.findChildren(QWidget):
        if isinstance(widget, QAbstractButton | QLabel) and widget.property(_DRAWN_FROM):
            name, tone, size = widget.property(_DRAWN_FROM)
            set_icon(widget, name, tone, size)


def set_icon(widget: QAbstractButton | QLabel, name: str, tone: str = "muted", size: int = 16) -> None:
    widget.setProperty(_DRAWN_FROM, [name, tone, size])
    if isinstance(widget, QLabel):
        widget.setPixmap(icon(name, tone, size).pixmap(QSize(size, size), widget.devicePixelRatioF()))
    else:
        widget.setIcon(icon(name, tone, size))
        widget.setIconSize(QSize(size, size))
