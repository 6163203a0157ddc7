"""The cells of the turn order, each one line high."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt

from stocs_desktop.campaign.model.summaries import Badge, Blood, Gauge, Meter, Tone
from stocs_desktop.campaign.text.wording import capitalised, number
from stocs_desktop.gui.combat.side_marks import Mark, draw_mark
from stocs_desktop.gui.look.theme import BODY, BOLD, MEDIUM, REGULAR, SMALL, TINY, colour, lines, metrics
from stocs_desktop.gui.widgets.canvas import Canvas, chip_width, pill_width
from stocs_desktop.gui.widgets.cells import Cell

PAD = 6
END_PAD = 16
_STRONG: tuple[Tone, int] = ("text", BOLD)
_FAINT: tuple[Tone, int] = ("muted", REGULAR)


def draw_those_that_fit(
    canvas: Canvas, x: int, badges: Sequence[Badge], width_of: Callable[[str], int], draw: Callable[..., int]
) -> None:
    """The rest are counted. The first is shortened sooner than left out."""
    for place, badge in enumerate(badges):
        left = len(badges) - place
        end = canvas.width - 2
        if left > 1:
            end -= lines(1.2)
        least = width_of(badge.text)
        if place == 0:
            least = min(least, lines(3.5))
        if x + least > end:
            canvas.text(x, canvas.middle, f"+{left}", "muted", SMALL, MEDIUM, end=canvas.width + 8)
            return
        x = draw(x, canvas.middle, badge, end=end)


def draw_turn_marks(canvas: Canvas, x: int, *, acting: bool, in_volley: bool) -> None:
    y = canvas.middle
    if in_volley:
        canvas.block(QRectF(0, 0, 3, canvas.height + 1), colour("accent"))
    if acting:
        canvas.painter.setPen(Qt.PenStyle.NoPen)
        canvas.painter.setBrush(colour("accent"))
        canvas.painter.drawPolygon([QPointF(x, y - 5), QPointF(x + 8, y), QPointF(x, y + 5)])


class Initiative(Cell):
    value: int
    acting: bool
    in_volley: bool = False

    def paint(self, canvas: Canvas) -> None:
        draw_turn_marks(canvas, 10, acting=self.acting, in_volley=self.in_volley)
        tone, weight = _STRONG if self.acting else _FAINT
        canvas.text_before(canvas.width - PAD, canvas.middle, number(self.value), tone, BODY, weight)

    def words(self) -> str:
        return number(self.value)


class Name(Cell):
    name: str
    side: str
    mark: Mark
    notes: tuple[str, ...]  # such as their alias, which are shown as far as there is room
    tags: tuple[Badge, ...]
    faded: bool
    leading: bool  # a player character or the actor

    def paint(self, canvas: Canvas) -> None:
        y = canvas.middle
        end = canvas.width - 2 - sum(lines(1.1) for _ in self.tags)
        x = draw_mark(canvas, PAD, self.mark, "muted") + 4
        weight = BOLD if self.leading else MEDIUM
        x = canvas.text(x, y, self.name, "muted" if self.faded else "text", BODY, weight, end=end) + 5
        for tag in self.tags:
            x = canvas.icon(x, y, tag.icon, tag.tone, lines(0.8)) - 2
        if canvas.width - x > lines(2.5):
            canvas.text(x, y, ", ".join(self.notes), "muted", SMALL)

    def words(self) -> str:
        return ", ".join((self.name, self.side, *self.notes, *(tag.text for tag in self.tags)))


class Held(Cell):
    """The weapon in hand, and the rounds in it."""

    name: str = ""
    left: int = 0
    magazine: int = 0
    faded: bool = False

    def paint(self, canvas: Canvas) -> None:
        y = canvas.middle
        end = canvas.width - PAD
        if self.magazine and self.left:
            end = canvas.text_before(end, y, f"{self.left}/{self.magazine}", "muted", SMALL) - 5
        elif self.magazine:
            end = canvas.text_before(end, y, f"0/{self.magazine}", "warning", SMALL, BOLD) - 16
            canvas.icon(end, y, "circle-alert", "warning", 13)
            end -= 4
        canvas.text(PAD, y, self.name, "muted" if self.faded else "text", SMALL, end=end)

    def words(self) -> str:
        return f"{self.name}, {self.left} of {self.magazine}" if self.magazine else self.name


class Penalty(Cell):
    value: int
    unit: str = ""

    def paint(self, canvas: Canvas) -> None:
        tone, weight = _STRONG if self.value else _FAINT
        x = canvas.text_before(canvas.width - PAD, canvas.middle, number(-self.value), tone, BODY, weight)
        if x > metrics(TINY).horizontalAdvance(self.unit) + 4:
            canvas.text_before(x - 4, canvas.middle, self.unit, "muted", TINY)

    def words(self) -> str:
        return f"{self.unit} {number(-self.value)}".strip()


class Wounds(Cell):
    chips: tuple[Badge, ...]

    def paint(self, canvas: Canvas) -> None:
        if not self.chips:
            canvas.text(PAD, canvas.middle, "None", "muted", SMALL)
        draw_those_that_fit(canvas, PAD, self.chips, chip_width, canvas.chip)

    def words(self) -> str:
        return ", ".join(chip.text for chip in self.chips) or "None"


def state_weight(badge: Badge) -> int:
    return REGULAR if badge.tone == "muted" else BOLD


class State(Cell):
    """The worst state, and then the others with whatever they are doing."""

    badge: Badge
    others: tuple[Badge, ...] = ()

    def paint(self, canvas: Canvas) -> None:
        badge = self.badge
        x = canvas.icon(PAD, canvas.middle, badge.icon, badge.tone, 13) - 1
        x = canvas.text(x, canvas.middle, badge.text, badge.tone, SMALL, state_weight(badge))
        pills = [Badge(capitalised(other.text), other.tone) for other in self.others]
        lined_up = lines(5.9)
        if lined_up + sum(pill_width(pill.text) + 4 for pill in pills) > canvas.width:
            lined_up = 0
        draw_those_that_fit(canvas, max(x + 6, lined_up), pills, pill_width, canvas.pill)

    def words(self) -> str:
        others = capitalised(", ".join(other.text for other in self.others))
        return ", ".join(part for part in (self.badge.text, others) if part)


def largest_unit(span: str) -> str:
    """`6 days` for `6 days 23 h`."""
    return " ".join(span.split()[:2])


class BleedOut(Cell):
    gauge: Gauge | None

    def paint(self, canvas: Canvas) -> None:
        if not (gauge := self.gauge):
            return
        badge = gauge.badge
        y = canvas.middle
        left = gauge.left
        if metrics(SMALL, BOLD).horizontalAdvance(badge.text + left) > canvas.width - END_PAD - PAD - 20:
            left = largest_unit(left)
        end = canvas.text_before(canvas.width - END_PAD, y, left, badge.tone, SMALL, BOLD) - 5
        x = canvas.icon(PAD, y, badge.icon, badge.tone, 13) - 3
        x = canvas.text(x, y, badge.text, badge.tone, SMALL, MEDIUM, end=end) + 5
        if end - x >= lines(1):
            canvas.bar(x, y + 1, end - x, gauge.share, "danger" if badge.tone == "danger" else "muted")

    def words(self) -> str:
        return f"{self.gauge.badge.text}, {self.gauge.left}" if self.gauge else ""


def score_tone(score: Meter) -> Tone:
    if not score.left:
        return "danger"
    return "warning" if score.left < score.full else "text"


def blood_tone(blood: Blood) -> Tone:
    if blood.timer or blood.loss > blood.shock_above:
        return "danger"
    return "text" if blood.loss else "muted"


class Meters(Cell):
    """Scores side by side. One that is lowered is over a bar of how much of it is left."""

    scores: tuple[Meter, ...]

    def paint(self, canvas: Canvas) -> None:
        each = canvas.width // len(self.scores)
        for place, score in enumerate(self.scores):
            end = (place + 1) * each - PAD
            tone = score_tone(score)
            if score.left < score.full:
                canvas.text_before(end, canvas.middle - 2, str(score.left), tone, BODY, BOLD)
                width = each - 2 * PAD
                canvas.bar(end - width, canvas.height - 4, width, score.left / score.full, tone, 3)
            else:
                canvas.text_before(end, canvas.middle, str(score.left), tone)

    def words(self) -> str:
        return ", ".join(f"{score.name} {score.left} of {score.full}" for score in self.scores)


class BloodLoss(Cell):
    """The bar ends where death rolls begin, and has a notch where shock does. Someone bleeding has the time left."""

    blood: Blood

    def paint(self, canvas: Canvas) -> None:
        blood = self.blood
        y = canvas.middle
        tone = blood_tone(blood)
        if tone == "muted":
            canvas.text(PAD, y, "None", tone, SMALL)
            return
        x = canvas.icon(PAD, y, "droplet", tone, 13) - 3
        canvas.text(x, y, f"{blood.loss}/{blood.deadly_at}", tone, SMALL, BOLD)
        x += lines(2.3)
        if blood.timer:
            _, _, until_death = blood.timer.rpartition(", ")
            canvas.text_before(canvas.width - PAD, y, capitalised(until_death.removesuffix(" rounds")), tone, TINY, x=x)
            return
        width = canvas.width - END_PAD - x
        canvas.bar(x, y + 1, width, blood.loss / blood.deadly_at, "danger" if tone == "danger" else "muted")
        notch = x + width * min(1, (blood.shock_above + 1) / blood.deadly_at)
        canvas.block(QRectF(notch - 1, y - 3, 1.5, 8), colour("muted"))

    def words(self) -> str:
        blood = self.blood
        limits = f"shock above {blood.shock_above}, death rolls from {blood.deadly_at}"
        return f"Blood loss {blood.loss}, {limits}. {blood.timer}".strip()
