"""Drawing what the players may see, large enough to read across a room."""

import textwrap
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from stocs_desktop.campaign.model.summaries import SeenChase
from stocs_desktop.campaign.players.audience import PlayerView, Seen
from stocs_desktop.campaign.text.story import Story
from stocs_desktop.gui.look.theme import BODY, BOLD, MEDIUM, REGULAR, colour, font
from stocs_desktop.gui.widgets.eliding import shortened

_HEIGHT = 720  # everything is laid out for this, and scaled to the window
_MARGIN = 40
_TOP = 104
_GAP = 36
_ROW = 72
_MOST_ROWS = 16  # more could not be read across a room
_TWO_LINE_ROW = 48
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter


def rows_in_view(order: Sequence[Seen], room: int) -> list[Seen]:
    """Everyone, if they fit. Otherwise one row is left for saying how many more there are.

    The party and whoever is acting always show. Then come those who act soonest, and the fallen last.
    """
    if len(order) <= room:
        return list(order)
    acting = next((place for place, seen in enumerate(order) if seen.acting), 0)
    shown = {place for place, seen in enumerate(order) if seen.player or seen.acting}
    others = [place for place in range(len(order)) if place not in shown]
    others.sort(key=lambda place: (order[place].down, (place - acting) % len(order)))
    spare_rows = max(0, room - 1 - len(shown))
    shown.update(others[:spare_rows])
    return [order[place] for place in sorted(shown)]


class _Sheet:
    """A painter whose sizes ignore the referee's own text size."""

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter

    def text(
        self,
        box: QRectF,
        text: str,
        size: int,
        tone: str = "text",
        weight: int = REGULAR,
        align: Qt.AlignmentFlag = _LEFT,
    ) -> float:
        face = QFont(font(BODY, weight))
        face.setPixelSize(size)
        face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        measure = QFontMetricsF(face)
        text = shortened(text, measure, box.width())
        self.painter.setFont(face)
        self.painter.setPen(colour(tone))
        self.painter.drawText(box, align.value | Qt.TextFlag.TextSingleLine.value, text)
        return measure.horizontalAdvance(text)

    def block(self, box: QRectF, tone: str, radius: float = 10) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour(tone))
        self.painter.drawRoundedRect(box, radius, radius)

    def order(self, box: QRectF, order: Sequence[Seen]) -> None:
        shown = rows_in_view(order, _MOST_ROWS)
        left_out = len(order) - len(shown)
        rows = len(shown) + 1 if left_out else len(shown)
        height = min(_ROW, box.height() / rows)
        for place, seen in enumerate(shown):
            self._combatant(QRectF(box.x(), box.y() + place * height, box.width(), height * 0.9), seen, height)
        if left_out:
            last_row = QRectF(box.x() + 52, box.y() + len(shown) * height, box.width() - 52, height)
            self.text(last_row, f"and {left_out} more", round(height * 0.55), "muted", MEDIUM)

    def _combatant(self, row: QRectF, seen: Seen, height: float) -> None:
        tone = "muted" if seen.down else "text"
        mark = "●" if seen.friendly else "◇"
        detail_tone = "warning"
        if seen.acting:
            tone = detail_tone = "on_accent"
            mark = "▶"
        size = max(round(height * 0.48), min(23, round(height * 0.6)))
        self.block(row, "accent" if seen.acting else "base")
        self.text(row.adjusted(16, 0, 0, 0), mark, min(22, size), tone)
        inner = row.adjusted(52, 0, -16, 0)
        details = [detail for detail in (seen.state, seen.health) if detail]
        name = inner.adjusted(0, 0, -120, 0) if details else inner
        used = self.text(name, seen.name, size, tone, BOLD if seen.acting else MEDIUM)
        detail = inner.adjusted(used + 16, 0, 0, 0)
        if len(details) == 2 and height >= _TWO_LINE_ROW:
            small = round(height * 0.32)
            self.text(detail.adjusted(0, 2, 0, -row.height() / 2), seen.state, small, detail_tone, MEDIUM, _RIGHT)
            self.text(detail.adjusted(0, row.height() / 2, 0, -2), seen.health, small, detail_tone, MEDIUM, _RIGHT)
        else:
            self.text(detail, ", ".join(details), min(24, round(height * 0.5)), detail_tone, MEDIUM, _RIGHT)

    def chase(self, box: QRectF, chase: SeenChase) -> float:
        """Returns where it ends."""
        names = min(3, max(1, len(chase.pursuers), len(chase.quarry)))
        board = QRectF(box.x(), box.y(), box.width(), 150 + 32 * names)
        self.block(board, "base")
        inner = board.adjusted(20, 10, -20, 0)
        steps = max(chase.band, chase.escape_range) + 1
        heading = {"escaped": "The quarry escapes", "cornered": "Cornered"}.get(chase.outcome, f"Range {chase.band}")
        used = self.text(QRectF(inner.x(), inner.y(), inner.width(), 44), heading, 34, "text", BOLD)
        self.text(
            QRectF(inner.x() + used + 16, inner.y(), inner.width() - used - 16, 44),
            chase.terrain,
            22,
            "muted",
            align=_RIGHT,
        )
        each = inner.width() / steps
        for band in range(1, steps + 1):
            cell = QRectF(inner.x() + (band - 1) * each, inner.y() + 54, each - 6, 40)
            here = band == chase.band
            self.block(cell, "accent" if here else "selection" if band < chase.band else "chip", 6)
            label = "Escape" if band > chase.escape_range else f"▶ {band}" if here else str(band)
            self.text(cell, label, 22, "on_accent" if here else "muted", BOLD, _CENTRE)
        for title, group, x, align in (
            ("Pursuers", chase.pursuers, inner.x(), _LEFT),
            ("Quarry", chase.quarry, inner.center().x(), _RIGHT),
        ):
            listed = group if len(group) <= names else (*group[: names - 1], f"and {len(group) - names + 1} more")
            self.text(QRectF(x, inner.y() + 102, inner.width() / 2, 26), title, 18, "muted", align=align)
            for place, name in enumerate(listed):
                self.text(
                    QRectF(x, inner.y() + 128 + 32 * place, inner.width() / 2, 32), name, 26, "text", MEDIUM, align
                )
        return board.bottom() + 20

    def results(self, box: QRectF, stories: Sequence[Story]) -> None:
        y = box.y()
        for place, story in enumerate(stories):
            size = 24 if place else 30
            details = [line for line in (story.result, *story.lines) if line]
            wrapped_lines = [
                part for line in details for part in textwrap.wrap(line, int(box.width() / (size * 0.55)))
            ][:4]
            if y + size * 1.35 * (1 + len(wrapped_lines)) > box.bottom():
                return
            self.text(
                QRectF(box.x(), y, box.width(), size * 1.35), story.title, size, "muted" if place else "text", MEDIUM
            )
            for line in wrapped_lines:
                y += size * 1.35
                tone = "danger" if story.tone == "danger" else "text" if place else "accent"
                self.text(QRectF(box.x(), y, box.width(), size * 1.35), line, size, tone, BOLD)
            y += size * 1.35 + 18


class Display(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.shown = PlayerView("", "")
        self.setAccessibleName("What the players see")

    def show_view(self, shown: PlayerView) -> None:
        if shown != self.shown:
            self.shown = shown
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.shown
        scale = min(self.height() / _HEIGHT, self.width() / (_HEIGHT * 4 / 3))
        width = self.width() / scale - 2 * _MARGIN
        height = self.height() / scale - _TOP - _MARGIN / 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("window"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            sheet = _Sheet(painter)
            header = QRectF(_MARGIN, 20, width, 64)
            clock = sheet.text(header, shown.clock, 30, "muted", MEDIUM, _RIGHT)
            sheet.text(header.adjusted(0, 0, -clock - 24, 0), shown.title, 48, "text", BOLD)
            left = (width - _GAP) * 0.54 if shown.order else -_GAP
            if shown.order:
                sheet.order(QRectF(_MARGIN, _TOP, left, height), shown.order)
            right = QRectF(_MARGIN + left + _GAP, _TOP, width - left - _GAP, height)
            if shown.chase:
                right.setTop(sheet.chase(right, shown.chase))
            sheet.results(right, shown.results)
