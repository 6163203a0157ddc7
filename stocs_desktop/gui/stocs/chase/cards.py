"""What the board draws for each vehicle, as values."""

from typing import ClassVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPen

from stocs_desktop.campaign.engine.ruleset import ruleset_of
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.summaries import Badge, Gauge, Summary
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import condition_of, is_off_road, rules_of, sheet_of, stance_of
from stocs_desktop.campaign.stocs.vehicles.crew import cannot_drive
from stocs_desktop.campaign.stocs.vehicles.words import POST_ICONS, av_text, motion_text, summarise_vehicle, troubles
from stocs_desktop.campaign.text.wording import number, signed
from stocs_desktop.gui.look.theme import BODY, BOLD, HEADING, MEDIUM, SMALL, colour, lines
from stocs_desktop.gui.widgets.canvas import Canvas, chip_width
from stocs_desktop.gui.widgets.cells import Cell
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.characters.skills import skill_value
from stocs_desktop.rules.stocs.vehicles.state import agility, post, speed_class, top_speed

_PAD = 12


def outline(canvas: Canvas, box: QRectF, tone: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    canvas.painter.setPen(QPen(colour(tone), 1, style))
    canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
    canvas.painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


class Occupant(Value):
    name: Badge
    figure: Badge
    gauge: Gauge | None

    def words(self) -> str:
        told = f"{self.name.text} {self.figure.text}"
        if self.gauge:
            told += f" {self.gauge.badge.text} {self.gauge.left}"
        return told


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
        gauges = [occupant.gauge for occupant in self.occupants if occupant.gauge]
        rows = max(1, len(self.occupants) + len(gauges))
        chips = 1.5 if self.chips else 0
        return lines(5.6 + chips + 1.25 * rows)

    def paint(self, canvas: Canvas) -> None:
        box = QRectF(0, 0, canvas.width, canvas.height)
        end = canvas.width - _PAD
        canvas.block(box, colour("selection" if self.selected else "raised"), 6)
        outline(canvas, box, "accent" if self.selected else "border")
        start = canvas.text_before(end, lines(1), self.tag.text, self.tag.tone, 11, BOLD)
        canvas.text(_PAD, lines(1), self.name, "text", HEADING, BOLD, end=start - 4)
        canvas.text(_PAD, lines(2), self.speed, "muted", SMALL)
        for place, (heading, figure) in enumerate(self.figures):
            x = _PAD + place * (end - _PAD) // len(self.figures)
            canvas.text(x, lines(3.15), heading, "muted", 11)
            canvas.text(x, lines(4.15), figure.text, figure.tone, 15, BOLD)
        y = lines(4.9)
        if self.chips:
            self._paint_chips(canvas, y + lines(0.7))
            y += lines(1.5)
        canvas.block(QRectF(_PAD, y, end - _PAD, 1), colour("divider"))
        self._paint_occupants(canvas, y - lines(0.3))

    def _paint_chips(self, canvas: Canvas, y: int) -> None:
        x = _PAD
        for place, chip in enumerate(self.chips):
            if place > 0 and x + chip_width(chip.text) > canvas.width - _PAD:
                canvas.text(x, y, f"+{len(self.chips) - place}", "muted", SMALL)
                break
            x = canvas.chip(x, y, chip)

    def _paint_occupants(self, canvas: Canvas, y: int) -> None:
        end = canvas.width - _PAD
        if not self.occupants:
            canvas.text(_PAD, y + lines(1.25), "Nobody aboard", "muted")
        for occupant in self.occupants:
            y += lines(1.25)
            name = occupant.name
            start = canvas.text_before(end, y, occupant.figure.text, occupant.figure.tone, SMALL)
            x = canvas.icon(_PAD, y, name.icon, "muted", 14)
            canvas.text(x, y, name.text, name.tone, BODY, MEDIUM, end=start - 4)
            if gauge := occupant.gauge:
                y += lines(1.25)
                x = canvas.icon(2 * _PAD, y, gauge.badge.icon, gauge.badge.tone, 12)
                canvas.text(x, y, gauge.badge.text, gauge.badge.tone, SMALL)
                canvas.text_before(end, y, gauge.left, gauge.badge.tone, SMALL, BOLD)

    def words(self) -> str:
        parts = [self.name, self.tag.text, self.speed]
        parts += [f"{name} {figure.text}" for name, figure in self.figures]
        parts += [chip.text for chip in self.chips]
        parts += [occupant.words() for occupant in self.occupants]
        return ", ".join(filter(None, parts))


def _figure(summary: Summary, drive_skill: int | None) -> Badge:
    if summary.states:
        first_word = summary.states[0].text.split()[0]
        return Badge(first_word, "warning")
    penalty = number(-summary.penalty)
    if drive_skill is None:
        return Badge(f"{penalty} AAM" if summary.penalty else "Unhurt", "muted")
    if summary.penalty:
        return Badge(f"Drive {drive_skill}, {penalty}", "muted")
    return Badge(f"Drive {drive_skill}", "muted")


def _occupant(view: View, vehicle: Vehicle, place: int, who: str) -> Occupant:
    character = view.get(Character, who)
    role = post(vehicle.chassis, place)
    summary = ruleset_of(view).summary(view, character.id)
    drive_skill = None
    if role == "driver":
        drive_skill = skill_value(rules_of(view), sheet_of(character), vehicle.chassis.skill)
    name = Badge(character.name, "muted" if condition_of(view, who).down else "text", POST_ICONS[role])
    return Occupant(name, _figure(summary, drive_skill), summary.gauge)


def _tag(view: View, vehicle: Vehicle, summary: Summary, *, best: bool) -> Badge:
    if summary.states:
        return Badge(summary.states[0].text, "danger")
    if cannot_drive(view, vehicle):
        return Badge(motion_text(view, vehicle).capitalize(), "warning")
    return Badge("Best driver" if best else "", "accent")


def vehicle_card(view: View, vehicle: Vehicle, *, best: bool, selected: bool) -> VehicleCard:
    rulebook = rules_of(view)
    chassis = vehicle.chassis
    summary = summarise_vehicle(view, vehicle)
    speed = top_speed(rulebook, chassis, vehicle.wear)
    nimble = agility(rulebook, chassis, vehicle.wear, off_road=is_off_road(view))
    chips = list(troubles(vehicle))
    combatant = view.combatant(vehicle.id)
    if combatant and stance_of(combatant).evading:
        chips.insert(0, Badge("Evading", "accent"))
    return VehicleCard(
        name=vehicle.name,
        tag=_tag(view, vehicle, summary, best=best),
        speed=f"{speed} km/h, speed class {speed_class(rulebook, speed)}",
        figures=(
            ("Agility", Badge(signed(nimble) if nimble else "0")),
            ("AV", Badge(av_text(chassis))),
            ("DL", Badge(str(chassis.disability_level))),
            ("VAM", Badge(number(-summary.penalty), "warning" if summary.penalty else "text")),
        ),
        chips=tuple(chips),
        occupants=tuple(_occupant(view, vehicle, seat.place, seat.who) for seat in vehicle.seats),
        selected=selected,
    )


class Title(Cell):
    """Over a group's cards, or over the gap."""

    ruled: ClassVar[bool] = False
    text: str
    aside: str = ""

    def paint(self, canvas: Canvas) -> None:
        left = canvas.width // 2 if self.text else 0
        start = canvas.text_before(canvas.width, canvas.middle, self.aside, "muted", SMALL, x=left)
        canvas.text(0, canvas.middle, self.text, "text", BODY, BOLD, end=max(1, start - 4))

    def words(self) -> str:
        return self.text
