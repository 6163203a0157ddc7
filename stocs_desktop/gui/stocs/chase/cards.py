"""What the board draws, as values: a card for each vehicle, and the gap between the groups."""

from itertools import pairwise
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPen

from stocs_desktop.campaign.engine.ruleset import ruleset_of
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.summaries import Badge, Gauge
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import condition_of, is_off_road, rules_of, sheet_of, stance_of
from stocs_desktop.campaign.stocs.vehicles.crew import cannot_drive
from stocs_desktop.campaign.stocs.vehicles.words import POST_ICONS, av_text, motion_text, summarise_vehicle, troubles
from stocs_desktop.campaign.text.wording import number, percent, signed
from stocs_desktop.gui.look.theme import BODY, BOLD, HEADING, MEDIUM, REGULAR, SMALL, colour, lines, metrics
from stocs_desktop.gui.widgets.canvas import Canvas, chip_width
from stocs_desktop.gui.widgets.cells import Cell
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.characters.skills import skill_value
from stocs_desktop.rules.stocs.vehicles.chase import Chase
from stocs_desktop.rules.stocs.vehicles.state import agility, post, speed_class, top_speed

_PAD = 12


def _centred(
    canvas: Canvas, x: float, y: float, text: str, tone: str, size: int = SMALL, weight: int = REGULAR
) -> None:
    canvas.text(
        round(x - metrics(size, weight).horizontalAdvance(text) / 2),
        round(y),
        text,
        tone,
        size,
        weight,
        end=canvas.width + 99,
    )


def _outline(
    canvas: Canvas, box: QRectF, tone: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine, radius: float = 6
) -> None:
    canvas.painter.setPen(QPen(colour(tone), 1, style))
    canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
    canvas.painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


class Occupant(Value):
    name: Badge
    figure: Badge
    gauge: Gauge | None


class VehicleCard(Cell):
    ruled: ClassVar[bool] = False
    name: str
    tag: Badge
    speed: str
    figures: tuple[tuple[str, Badge], ...]
    chips: tuple[Badge, ...]
    occupants: tuple[Occupant, ...]
    selected: bool

    @property
    def height(self) -> int:
        rows = max(1, sum(1 + bool(occupant.gauge) for occupant in self.occupants))
        return lines(5.6 + 1.5 * bool(self.chips) + 1.25 * rows)

    def paint(self, canvas: Canvas) -> None:
        box = QRectF(0, 0, canvas.width, canvas.height)
        end = canvas.width - _PAD
        canvas.block(box, colour("selection" if self.selected else "raised"), 6)
        _outline(canvas, box, "accent" if self.selected else "border")
        start = canvas.text_before(end, lines(1), self.tag.text, self.tag.tone, 11, BOLD)
        canvas.text(_PAD, lines(1), self.name, "text", HEADING, BOLD, end=start - 4)
        canvas.text(_PAD, lines(2), self.speed, "muted", SMALL)
        for place, (heading, figure) in enumerate(self.figures):
            x = _PAD + place * (end - _PAD) // len(self.figures)
            canvas.text(x, lines(3.15), heading, "muted", 11)
            canvas.text(x, lines(4.15), figure.text, figure.tone, 15, BOLD)
        y = lines(4.9)
        x = _PAD
        for place, chip in enumerate(self.chips):
            if x + chip_width(chip.text) > end and place:
                canvas.text(x, y + lines(0.7), f"+{len(self.chips) - place}", "muted", SMALL)
                break
            x = canvas.chip(x, y + lines(0.7), chip)
        y += lines(1.5) * bool(self.chips)
        canvas.block(QRectF(_PAD, y, end - _PAD, 1), colour("divider"))
        y -= lines(0.3)
        if not self.occupants:
            canvas.text(_PAD, y + lines(1.25), "Nobody aboard", "muted")
        for occupant in self.occupants:
            y += lines(1.25)
            name = occupant.name
            figure = occupant.figure
            start = canvas.text_before(end, y, figure.text, figure.tone, SMALL)
            canvas.text(
                canvas.icon(_PAD, y, name.icon, "muted", 14), y, name.text, name.tone, BODY, MEDIUM, end=start - 4
            )
            if gauge := occupant.gauge:
                y += lines(1.25)
                canvas.text(
                    canvas.icon(2 * _PAD, y, gauge.badge.icon, gauge.badge.tone, 12),
                    y,
                    gauge.badge.text,
                    gauge.badge.tone,
                    SMALL,
                )
                canvas.text_before(end, y, gauge.left, gauge.badge.tone, SMALL, BOLD)

    def words(self) -> str:
        people = (
            f"{o.name.text} {o.figure.text}" + (f" {o.gauge.badge.text} {o.gauge.left}" if o.gauge else "")
            for o in self.occupants
        )
        figures = (f"{name} {figure.text}" for name, figure in self.figures)
        return ", ".join(
            filter(None, (self.name, self.tag.text, self.speed, *figures, *(c.text for c in self.chips), *people))
        )


def _occupant(view: View, vehicle: Vehicle, place: int, who: str) -> Occupant:
    character = view.get(Character, who)
    role = post(vehicle.chassis, place)
    summary = ruleset_of(view).summary(view, character.id)
    parts = [f"Drive {skill_value(rules_of(view), sheet_of(character), vehicle.chassis.skill)}"] * (role == "driver")
    parts += [f"{number(-summary.penalty)}{' AAM' * (not parts)}"] * bool(summary.penalty)
    figure = (
        Badge(summary.states[0].text.split()[0], "warning")
        if summary.states
        else Badge(", ".join(parts) or "Unhurt", "muted")
    )
    return Occupant(
        Badge(character.name, "muted" if condition_of(view, who).down else "text", POST_ICONS[role]),
        figure,
        summary.gauge,
    )


def vehicle_card(view: View, vehicle: Vehicle, *, best: bool, selected: bool) -> VehicleCard:
    rulebook = rules_of(view)
    chassis = vehicle.chassis
    wear = vehicle.wear
    summary = summarise_vehicle(view, vehicle)
    combatant = view.combatant(vehicle.id)
    speed = top_speed(rules_of(view), chassis, wear)
    tag = Badge(summary.states[0].text, "danger") if summary.states else Badge("Best driver" * best, "accent")
    if not summary.states and cannot_drive(view, vehicle):
        tag = Badge(motion_text(view, vehicle).capitalize(), "warning")
    nimble = agility(rulebook, chassis, wear, off_road=is_off_road(view))
    figures = (
        ("Agility", Badge(signed(nimble) if nimble else "0")),
        ("AV", Badge(av_text(chassis))),
        ("DL", Badge(str(chassis.disability_level))),
        ("VAM", Badge(number(-summary.penalty), "warning" if summary.penalty else "text")),
    )
    chips = (*[Badge("Evading", "accent")] * bool(combatant and stance_of(combatant).evading), *troubles(vehicle))
    occupants = tuple(_occupant(view, vehicle, seat.place, seat.who) for seat in vehicle.seats)
    return VehicleCard(
        vehicle.name,
        tag,
        f"{speed} km/h, speed class {speed_class(rulebook, speed)}",
        figures,
        chips,
        occupants,
        selected,
    )


class Branch(Value):
    """Where the next roll may take the gap."""

    title: str
    chance: float
    band: int
    detail: str


class Gap(Cell):
    ruled: ClassVar[bool] = False
    chase: Chase
    modifiers: tuple[int, ...]
    branches: tuple[Branch, ...]

    def _x(self, canvas: Canvas, band: int) -> float:
        return (min(band, len(self.modifiers)) - 0.5) * canvas.width / len(self.modifiers)

    def _paint_bands(self, canvas: Canvas) -> None:
        chase = self.chase
        width = canvas.width / len(self.modifiers)
        for band, modifier in enumerate(self.modifiers, 1):
            here = band == chase.band and chase.outcome != "escaped"
            x = self._x(canvas, band)
            canvas.block(
                QRectF(x - width / 2 + 2, 0, width - 4, canvas.height), colour("selection" if here else "window"), 6
            )
            _centred(canvas, x, lines(1), f"Range {band}", "accent" if here else "text", HEADING, BOLD)
            _centred(canvas, x, lines(2.1), f"Shots {signed(modifier)}" + ", ram" * (band == 1), "muted")
            canvas.block(QRectF(x - width / 2 + 10, lines(3), width - 20, 1), colour("divider"))
        last = min(chase.terrain.escape_range, len(self.modifiers))
        x = min(last * width, canvas.width - 1)
        canvas.painter.setPen(QPen(colour("warning"), 2, Qt.PenStyle.DashLine))
        canvas.painter.drawLine(QPointF(x, 0), QPointF(x, canvas.height))
        left = round(x + 10 if last < len(self.modifiers) else x - width + 10)
        if any(band >= min(last + 1, len(self.modifiers)) for _, band in chase.trail):
            canvas.text(left, lines(3.5), "Escape line", "warning", 11, BOLD)  # the trail needs the room
        else:
            canvas.text(left, lines(4), "Escape line", "warning", BODY, BOLD)
            canvas.paragraph(left, lines(4.7), round(width - 16), f"The quarry escapes past Range {last}")

    def paint(self, canvas: Canvas) -> None:
        self._paint_bands(canvas)
        top = lines(4.6)
        box = QRectF(0, 0, lines(6.2), lines(2.7))
        fork = canvas.height - lines(2)
        floor = fork - lines(3.9)
        trail = self.chase.trail[-max(1, 1 + (floor - top) // lines(1.35)) :]
        step = min(lines(2.2), (floor - top - lines(0.6)) / max(1, len(trail) - 1))
        points = [QPointF(self._x(canvas, band), top + place * step) for place, (_, band) in enumerate(trail)]
        points[-1] += QPointF(0, lines(0.8))
        spread = len({branch.band for branch in self.branches}) < len(self.branches)
        ends = [
            QPointF(self._x(canvas, b.band) + spread * n * canvas.width / len(self.modifiers), fork)
            for n, b in enumerate(self.branches)
        ]
        for style, pairs in (
            (Qt.PenStyle.SolidLine, list(pairwise(points))),
            (Qt.PenStyle.DashLine, [(points[-1], end) for end in ends]),
        ):
            canvas.painter.setPen(QPen(colour("faint"), 1, style))
            for start, end in pairs:
                canvas.painter.drawLine(start, end)
        for point, (round_number, _) in zip(points[:-1], trail, strict=False):
            text = f"R{round_number}" if round_number else "Start"
            canvas.chip(round(point.x() - chip_width(text) / 2), round(point.y()), Badge(text, "muted"))
        for branch, end in zip(self.branches, ends, strict=True):
            box.moveCenter(end)
            canvas.block(box, colour("base"), 6)
            _outline(canvas, box, "muted", Qt.PenStyle.DashLine)
            _centred(
                canvas, end.x(), end.y() - lines(0.5), f"{branch.title} {percent(branch.chance)}", "text", BODY, BOLD
            )
            _centred(canvas, end.x(), end.y() + lines(0.55), branch.detail, "muted")
        box.moveCenter(now := points[-1])
        canvas.block(box, colour("accent"), 6)
        title, after = self._now()
        _centred(canvas, now.x(), now.y() - lines(0.5), title, "on_accent", BODY, BOLD)
        _centred(canvas, now.x(), now.y() + lines(0.55), after, "on_accent")

    def _now(self) -> tuple[str, str]:
        last = self.chase.trail[-1][0]
        return self.chase.outcome.capitalize() or "Quarry now", f"after round {last}" if last else "at the start"

    def words(self) -> str:
        return f"Range {self.chase.band}. {', '.join(self._now())}"


class Title(Cell):
    """Over a group's cards, or over the gap."""

    ruled: ClassVar[bool] = False
    text: str
    aside: str = ""

    def paint(self, canvas: Canvas) -> None:
        start = canvas.text_before(
            canvas.width, canvas.middle, self.aside, "muted", SMALL, x=canvas.width // 2 * bool(self.text)
        )
        canvas.text(0, canvas.middle, self.text, "text", BODY, BOLD, end=max(1, start - 4))

    def words(self) -> str:
        return self.text
