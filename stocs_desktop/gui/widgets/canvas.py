"""A painter with the few strokes that rows and figures are drawn from."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.gui.look.icons import draw_icon
from stocs_desktop.gui.look.theme import BODY, MEDIUM, REGULAR, SMALL, TINY, colour, font, lines, metrics, theme, tinted
from stocs_desktop.gui.widgets.eliding import shortened

_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value | Qt.TextFlag.TextSingleLine.value
_WRAP = Qt.TextFlag.TextWordWrap.value


def wrapped_height(text: str, width: int, size: int = SMALL, weight: int = REGULAR) -> int:
    return _wrapped_height(text, width, size, weight, theme().look)


@lru_cache(maxsize=512)
def _wrapped_height(text: str, width: int, size: int, weight: int, look: str) -> int:
    """`look` only keeps the heights of each text size apart in the cache."""
    return metrics(size, weight).boundingRect(QRect(0, 0, width, 0), _WRAP, text).height()


def chip_width(text: str) -> int:
    return metrics(SMALL, MEDIUM).horizontalAdvance(text) + 14


def pill_width(text: str) -> int:
    return metrics(TINY, MEDIUM).horizontalAdvance(text) + 14


class Canvas:
    """Every `y` is the middle of what is drawn. Methods return the x at which the next thing can start."""

    def __init__(self, painter: QPainter, width: int, height: int) -> None:
        self.painter = painter
        self.width = width
        self.height = height
        self.middle = height // 2
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @property
    def upper(self) -> int:
        return self.middle - lines(0.5)

    @property
    def lower(self) -> int:
        return self.middle + lines(0.5)

    def text(
        self, x: int, y: int, text: str, tone: str = "text", size: int = BODY, weight: int = REGULAR, *, end: int = 0
    ) -> int:
        """Shortened to stop at `end`, or at the canvas's margin."""
        if not text:
            return x
        measure = metrics(size, weight)
        advance = measure.horizontalAdvance(text)
        room = (end or self.width - 4) - x
        if advance > room:
            text = shortened(text, measure, room)
            advance = measure.horizontalAdvance(text)
        self.painter.setFont(font(size, weight))
        self.painter.setPen(colour(tone))
        self.painter.drawText(QRect(x, y - size, self.width, 2 * size), _LEFT, text)
        return x + advance

    def text_before(
        self, end: int, y: int, text: str, tone: str = "text", size: int = BODY, weight: int = REGULAR, *, x: int = 0
    ) -> int:
        """Right-aligned at `end`, and no further left than `x`. Returns where it starts."""
        x = max(x, end - metrics(size, weight).horizontalAdvance(text))
        self.text(x, y, text, tone, size, weight, end=end + 2)
        return x

    def paragraph(
        self, x: int, top: int, width: int, text: str, tone: str = "muted", size: int = SMALL, weight: int = REGULAR
    ) -> None:
        self.painter.setFont(font(size, weight))
        self.painter.setPen(colour(tone))
        self.painter.drawText(QRect(x, top, width, self.height - top), _WRAP, text)

    def icon(self, x: int, y: int, name: str, tone: str, size: int = 15) -> int:
        if name:
            draw_icon(self.painter, QRect(x, y - size // 2, size, size), name, tone)
        return x + size + 6

    def block(self, box: QRectF, fill: QColor, radius: float = 0) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(fill)
        self.painter.drawRoundedRect(box, radius, radius)

    def chip(self, x: int, y: int, badge: Badge, *, end: int = 0) -> int:
        width = chip_width(badge.text)
        if end:
            width = min(width, end - x)
        height = lines(1.25)
        is_plain = badge.tone in ("text", "muted")
        fill = colour("chip") if is_plain else tinted(badge.tone, 40)
        self.block(QRectF(x, y - height // 2, width, height), fill, 4)
        self.text(x + 7, y, badge.text, badge.tone, SMALL, MEDIUM, end=x + width)
        return x + width + 4

    def pill(self, x: int, y: int, badge: Badge, *, end: int = 0) -> int:
        """An outline, for what someone is doing. A chip is filled, for what has been done to them."""
        width = pill_width(badge.text)
        if end:
            width = min(width, end - x)
        height = lines(1.1)
        self.painter.setPen(colour("border" if badge.tone in ("text", "muted") else badge.tone))
        self.painter.setBrush(colour("base"))
        self.painter.drawRoundedRect(QRectF(x + 0.5, y - height // 2 + 0.5, width - 1, height), height / 2, height / 2)
        self.text(x + 7, y, badge.text, badge.tone, TINY, MEDIUM, end=x + width - 3)
        return x + width + 4

    def bar(self, x: int, y: int, width: int, share: float, tone: str, thickness: int = 4) -> None:
        top = y - thickness // 2
        radius = thickness / 2
        self.block(QRectF(x, top, width, thickness), colour("divider"), radius)
        self.block(QRectF(x, top, width * min(share, 1), thickness), colour(tone), radius)
