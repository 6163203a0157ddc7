"""The chase board: pursuers to the left, quarry to the right, and the gap between them."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene, QGraphicsView, QWidget

from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.lookups import chase_of, rules_of
from stocs_desktop.campaign.stocs.vehicles.chase import leaders, members
from stocs_desktop.gui.look.room import room
from stocs_desktop.gui.look.theme import lines, theme
from stocs_desktop.gui.stocs.chase.cards import Title, vehicle_card
from stocs_desktop.gui.stocs.chase.gap import Branch, Gap
from stocs_desktop.gui.widgets.cell_pictures import picture
from stocs_desktop.gui.widgets.cells import Cell
from stocs_desktop.gui.widgets.speech import announce
from stocs_desktop.gui.widgets.text import tooltip
from stocs_desktop.rules.stocs.vehicles.chase import Chase, Group

_MARGIN = 16
_SPACE = 8
_LEFT = 0
_RIGHT = 1
_STEPS = {Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1), Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0)}


class Board(QGraphicsView):
    picked = Signal(str)

    def __init__(self, view: View, parent: QWidget) -> None:
        super().__init__(parent)
        self._view = view
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QGraphicsView.Shape.NoFrame)
        self.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Chase board")
        self.selected = ""
        self.branches: tuple[Branch, ...] = ()
        self.cells: dict[str, Cell] = {}
        self.columns: list[list[str]] = [[], []]
        self._items: dict[str, QGraphicsPixmapItem] = {}
        theme().changed.connect(self.catch_up)
        self.verticalScrollBar().valueChanged.connect(self._pin_gap)

    def _place(self, key: str, cell: Cell, x: int, y: int, width: int, height: int) -> None:
        if key not in self._items:
            self._items[key] = self.scene().addPixmap(picture(cell, 1, 1, "base", 1))
            self._items[key].setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        item = self._items[key]
        pixmap = picture(cell, width, height, "base", self.devicePixelRatioF())
        if item.pixmap().cacheKey() != pixmap.cacheKey():
            item.setPixmap(pixmap)
            item.setToolTip(tooltip(cell.words().split(", ")))
        item.setPos(x, y)
        self.cells[key] = cell

    def _place_group(self, title: str, group: Group | None, *, x: int, y: int, width: int) -> int:
        """Returns where it ends."""
        view = self._view
        vehicles = members(view, group)
        combatants = filter(None, (view.combatant(vehicle.id) for vehicle in vehicles))
        sides = dict.fromkeys(combatant.side for combatant in combatants)
        self._place(title, Title(title, ", ".join(sides)), x, y, width, lines(1.75))
        y += lines(1.75)
        best = leaders(view, group)[:1] if group else []
        column = self.columns[_RIGHT if group == "quarry" else _LEFT]
        for vehicle in vehicles:
            card = vehicle_card(view, vehicle, best=vehicle in best, selected=vehicle.id == self.selected)
            self._place(vehicle.id, card, x, y, width, card.height)
            column.append(vehicle.id)
            y += card.height + _SPACE
        return y

    def _place_all(self, chase: Chase) -> None:
        """Those who have dropped out stand under the pursuers. On a narrow board, so does the quarry."""
        full = self.viewport().width()
        side = lines(13.5)
        height = max(self.height() - _SPACE, lines(13 if room().is_low else 17))
        has_two_columns = full >= 2 * side + lines(20) + 4 * _MARGIN
        self.columns = [[], []]
        left_end = self._place_group("Pursuers", "pursuers", x=_MARGIN, y=0, width=side)
        if members(self._view, None):
            left_end = self._place_group("Dropped out", None, x=_MARGIN, y=left_end, width=side)
        x = 2 * _MARGIN + side
        width = full - x - _MARGIN
        if has_two_columns:
            right_end = self._place_group("Quarry", "quarry", x=full - _MARGIN - side, y=0, width=side)
            width -= side + _MARGIN
        else:
            right_end = self._place_group("Quarry", "quarry", x=_MARGIN, y=left_end, width=side)
        top = lines(1.75)
        caption = Title("", "The gap from pursuers to quarry, round by round")
        gap = Gap(chase, tuple(band.modifier for band in rules_of(self._view).chase_bands), self.branches)
        self._place("caption", caption, x, 0, min(width, max(lines(20), width * 4 // 5)), top)
        self._place("gap", gap, x, top, width, height - top - _SPACE)
        self.setSceneRect(QRectF(0, 0, full, max(left_end, right_end, height)))
        self._pin_gap()
        self.setAccessibleDescription(". ".join(filter(None, (cell.words() for cell in self.cells.values()))))

    def _pin_gap(self) -> None:
        """It stays in view while the cards scroll past it."""
        if "gap" not in self._items:
            return
        gap = self._items["gap"]
        floor = self.sceneRect().height() - gap.boundingRect().height() - lines(1.75)
        top = max(0, min(self.verticalScrollBar().value(), floor))
        self._items["caption"].setY(top)
        gap.setY(top + lines(1.75))

    def catch_up(self) -> None:
        chase = chase_of(self._view.fight)
        self.cells = {}
        if chase and self.isVisible():
            self._place_all(chase)
        for key in set(self._items) - set(self.cells):
            self.scene().removeItem(self._items.pop(key))

    def select(self, id: str) -> None:
        if id != self.selected:
            self.selected = id
            self.catch_up()
            if id in self._items:
                self.ensureVisible(self._items[id], 0, 0)
                if self.hasFocus():
                    announce(self, self.cells[id].words())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.catch_up()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        under = self.itemAt(event.position().toPoint())
        for id in (*self.columns[_LEFT], *self.columns[_RIGHT]):
            if self._items.get(id) is under:
                self.picked.emit(id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()))
        if step is None:
            event.ignore()
            return
        across, down = step
        left, right = self.columns
        here = right if self.selected in right else left
        row = here.index(self.selected) + down if self.selected in here else 0
        cards = here
        if across:
            cards = right if across > 0 else left
        cards = cards or left or right
        if cards:
            self.picked.emit(cards[min(max(0, row), len(cards) - 1)])
