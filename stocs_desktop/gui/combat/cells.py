"""The cells of the turn order."""

from PySide6.QtCore import QPointF, QRectF, Qt

from stocs_desktop.campaign.model.summaries import Badge, Blood, Gauge, Meter, Tone
from stocs_desktop.campaign.text.wording import number
from stocs_desktop.gui.look.theme import BODY, BOLD, HEADING, MEDIUM, REGULAR, SMALL, TINY, colour, lines
from stocs_desktop.gui.widgets.canvas import Canvas, chip_width
from stocs_desktop.gui.widgets.cells import Cell
from stocs_desktop.rules.common.body import Location

PAD = 12
_STRONG: tuple[Tone, int] = ("text", BOLD)
_FAINT: tuple[Tone, int] = ("muted", REGULAR)

# The figure faces the reader, so its left arm is on the right.
_FIGURE: dict[Location, tuple[float, float, float, float]] = {
    "head": (5, 0, 6, 6),
    "torso": (4, 7, 8, 11),
    "right arm": (0, 7, 3, 11),
    "left arm": (13, 7, 3, 11),
    "right leg": (4, 19, 3.5, 11),
    "left leg": (8.5, 19, 3.5, 11),
}


class Initiative(Cell):
    value: int
    acting: bool

    def paint(self, canvas: Canvas) -> None:
        y = canvas.middle
        if self.acting:
            canvas.painter.setPen(Qt.PenStyle.NoPen)
            canvas.painter.setBrush(colour("accent"))
            canvas.painter.drawPolygon([QPointF(14, y - 5), QPointF(22, y), QPointF(14, y + 5)])
        tone, weight = _STRONG if self.acting else _FAINT
        canvas.text_before(canvas.width - PAD, y, number(self.value), tone, HEADING, weight)

    def words(self) -> str:
        return number(self.value)


class Name(Cell):
    name: str
    side: str
    friendly: bool
    tags: tuple[Badge, ...]
    faded: bool

    def paint(self, canvas: Canvas) -> None:
        room = canvas.width - sum(chip_width(tag.text) + 4 for tag in self.tags) - 6
        x = canvas.text(PAD, canvas.upper, self.name, "muted" if self.faded else "text", BODY, MEDIUM, end=room) + 6
        for tag in self.tags:
            x = canvas.chip(x, canvas.upper + 1, tag)
        canvas.text(PAD, canvas.lower, f"{'●' if self.friendly else '◇'} {self.side}", "muted", SMALL)

    def words(self) -> str:
        return ", ".join((self.name, self.side, *(tag.text for tag in self.tags)))


class Penalty(Cell):
    value: int
    unit: str = ""

    def paint(self, canvas: Canvas) -> None:
        tone, weight = _STRONG if self.value else _FAINT
        x = canvas.text_before(canvas.width - PAD, canvas.middle, number(-self.value), tone, 16, weight)
        canvas.text_before(x - 6, canvas.middle + 1, self.unit, "muted", 11)

    def words(self) -> str:
        return f"{self.unit} {number(-self.value)}".strip()


class Wounds(Cell):
    chips: tuple[Badge, ...]
    hurt: tuple[Location, ...] | None  # None draws a vehicle

    def paint(self, canvas: Canvas) -> None:
        y = canvas.middle
        if self.hurt is None:
            canvas.icon(PAD - 1, y, "car", "muted", 18)
        else:
            for location, (left, top, width, height) in _FIGURE.items():
                shade = colour("danger" if location in self.hurt else "border")
                canvas.block(QRectF(PAD + left, y - 15 + top, width, height), shade, 3 if location == "head" else 1.5)
        x = PAD + 28
        if not self.chips:
            canvas.text(x, y, "None", "muted", SMALL)
        for place, chip in enumerate(self.chips):
            left = len(self.chips) - place
            if x + chip_width(chip.text) + (20 if left > 1 else 0) > canvas.width:
                canvas.text(x, y, f"+{left}", "muted", SMALL, MEDIUM, end=canvas.width + 8)
                break
            x = canvas.chip(x, y, chip)

    def words(self) -> str:
        return ", ".join(chip.text for chip in self.chips) or "None"


class State(Cell):
    badge: Badge
    detail: str

    def paint(self, canvas: Canvas) -> None:
        badge = self.badge
        y = canvas.upper if self.detail else canvas.middle
        x = canvas.icon(PAD, y, badge.icon, badge.tone, 14)
        canvas.text(x, y, badge.text, badge.tone, BODY, REGULAR if badge.tone == "muted" else MEDIUM)
        canvas.text(x, canvas.lower, self.detail, "muted", SMALL)

    def words(self) -> str:
        return ", ".join(part for part in (self.badge.text, self.detail) if part)


class BleedOut(Cell):
    gauge: Gauge | None

    def paint(self, canvas: Canvas) -> None:
        if gauge := self.gauge:
            badge = gauge.badge
            end = canvas.width - 16
            y = canvas.middle - 5
            start = canvas.text_before(end, y, gauge.left, badge.tone, BODY, MEDIUM)
            x = canvas.icon(PAD, y, badge.icon, badge.tone, 13) - 2
            canvas.text(x, y, badge.text, badge.tone, BODY, MEDIUM, end=start)
            canvas.bar(PAD, canvas.middle + 10, end - PAD, gauge.share, "danger" if badge.tone == "danger" else "muted")

    def words(self) -> str:
        return f"{self.gauge.badge.text}, {self.gauge.left}" if self.gauge else ""


def _score_tone(score: Meter) -> Tone:
    if not score.left:
        return "danger"
    return "warning" if score.left < score.full else "text"


def _blood_tone(blood: Blood) -> Tone:
    if blood.timer or blood.loss > blood.shock_above:
        return "danger"
    return "text" if blood.loss else "muted"


class Meters(Cell):
    """Scores side by side, each over a bar of how much of it is left."""

    scores: tuple[Meter, ...]

    def paint(self, canvas: Canvas) -> None:
        each = (canvas.width - PAD) // len(self.scores)
        for place, score in enumerate(self.scores):
            x = PAD + place * each
            end = (place + 1) * each
            y = canvas.middle - 5
            tone = _score_tone(score)
            start = canvas.text_before(end, y, str(score.left), tone, HEADING, BOLD)
            canvas.text(x, y + 1, score.name, "muted", TINY, end=max(start, x + lines(1.75)))
            canvas.bar(x, canvas.middle + 10, end - x, score.left / score.full, "muted" if tone == "text" else tone)

    def words(self) -> str:
        return ", ".join(f"{score.name} {score.left} of {score.full}" for score in self.scores)


class BloodLoss(Cell):
    """The bar ends where death rolls begin, and has a notch where shock does."""

    blood: Blood

    def paint(self, canvas: Canvas) -> None:
        blood = self.blood
        end = canvas.width - 16
        y = canvas.middle - lines(0.7 if blood.timer else 0.3)
        tone = _blood_tone(blood)
        x = canvas.icon(PAD, y, "droplet", tone, 13) - 2
        x = canvas.text(x, y, str(blood.loss), tone, BODY, BOLD)
        canvas.text_before(end, y, f"shock {blood.shock_above + 1}, death {blood.deadly_at}", "muted", TINY, x=x + 4)
        y += lines(0.7 if blood.timer else 0.9)
        canvas.bar(PAD, y, end - PAD, blood.loss / blood.deadly_at, "danger" if tone == "danger" else "muted")
        notch = PAD + (end - PAD) * min(1, (blood.shock_above + 1) / blood.deadly_at)
        canvas.block(QRectF(notch - 1, y - 4, 1.5, 8), colour("muted"))
        canvas.text(PAD, y + lines(0.65), blood.timer, "danger", TINY, MEDIUM)

    def words(self) -> str:
        blood = self.blood
        limits = f"shock above {blood.shock_above}, death rolls from {blood.deadly_at}"
        return f"Blood loss {blood.loss}, {limits}. {blood.timer}".strip()
