"""What can be put on a page. Lengths are in 96ths of an inch, and ink ignores the theme."""

from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QTextLayout, QTextOption

from stocs_desktop.gui.look.theme import BOLD, MEDIUM, REGULAR, theme

UNITS_PER_INCH = 96
BLACK = "#000000"
GREY = "#505050"
PALE = "#A8A8A8"


class Style(NamedTuple):
    size: int
    weight: int = REGULAR
    ink: str = BLACK

    @property
    def leading(self) -> float:
        return self.size * 1.27


TITLE = Style(26, BOLD)
FIGURE = Style(22, BOLD)
HEADING = Style(13, BOLD)
STRONG = Style(11, BOLD)
PLAIN = Style(11)
MUTED = Style(11, ink=GREY)
LABEL = Style(9, MEDIUM, GREY)
NOTE = Style(9, ink=GREY)


@cache
def _font(style: Style) -> QFont:
    theme()  # loads Inter
    face = QFont("Inter")
    face.setPixelSize(style.size)
    face.setWeight(QFont.Weight(style.weight))
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # the same widths at any resolution
    face.setFeature(QFont.Tag("calt"), 0)  # Inter would turn a typed -> into an arrow, and spoil searching the PDF
    return face


@lru_cache(maxsize=4096)
def text_width(text: str, style: Style) -> float:
    return QFontMetricsF(_font(style)).horizontalAdvance(text)


def wrapped(text: str, style: Style, width: float) -> list[str]:
    """At least one line. A word that is too long for a line is broken, never cut off."""
    paragraphs = text.expandtabs(4).splitlines() or [""]
    return [line for paragraph in paragraphs for line in _lines(paragraph, style, width)]


def _lines(paragraph: str, style: Style, width: float) -> list[str]:
    if not paragraph or text_width(paragraph, style) <= width:
        return [paragraph]
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(paragraph, _font(style))
    layout.setTextOption(option)
    layout.beginLayout()
    units = paragraph.encode("utf-16-le")  # Qt counts an emoji as two
    lines = []
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start = 2 * line.textStart()
        lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
    layout.endLayout()
    return lines


class Words(NamedTuple):
    x: float
    baseline: float
    text: str
    style: Style

    def paint(self, painter: QPainter) -> None:
        painter.setFont(_font(self.style))
        painter.setPen(QColor(self.style.ink))
        painter.drawText(QPointF(self.x, self.baseline), self.text)


class Rule(NamedTuple):
    x: float
    y: float
    width: float
    ink: str = PALE

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(self.ink), 1 if self.ink == BLACK else 0.5))
        painter.drawLine(QLineF(self.x, self.y, self.x + self.width, self.y))


class Box(NamedTuple):
    rect: QRectF
    ink: str = GREY
    filled: bool = False

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(self.ink), 1.1 if self.ink == BLACK else 0.6))
        painter.setBrush(QColor(self.ink) if self.filled else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(self.rect, 4, 4)


class Picture(NamedTuple):
    rect: QRectF
    image: QImage

    def paint(self, painter: QPainter) -> None:
        painter.drawImage(self.rect, self.image)


Mark = Words | Rule | Box | Picture
