"""Filling a vehicle's seats, by dragging people onto them or from the keyboard."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from stocs_desktop.campaign.model.entities import Character, Listing
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.stocs.actions.garage import EditVehicle, GetOut, TakeSeat
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import rules_of, sheet_of
from stocs_desktop.campaign.stocs.vehicles.crew import free_places
from stocs_desktop.campaign.stocs.vehicles.words import POST_ICONS
from stocs_desktop.campaign.text.search import matching, natural
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.rows import ROOT, Index, K, RowModel, RowView
from stocs_desktop.rules.stocs.characters.skills import skill_value, split_skill
from stocs_desktop.rules.stocs.vehicles.state import Seat, has_belts, post

_PERSON = "application/x-stocs-character"


class _PeopleModel(RowModel[K]):
    """Rows that people can be dragged from and, given `drop`, onto."""

    def __init__(
        self, build: Callable[[K], Row], who: Callable[[K], str], drop: Callable[[K, str], None] | None, parent: QObject
    ) -> None:
        super().__init__(build, parent)
        self._who = who
        self._drop = drop

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.isValid() and self._who(self.keys[index.row()]):
            flags |= Qt.ItemFlag.ItemIsDragEnabled
        if index.isValid() and self._drop:
            flags |= Qt.ItemFlag.ItemIsDropEnabled
        return flags

    def mimeTypes(self) -> list[str]:
        return [_PERSON]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(_PERSON, self._who(self.keys[indexes[0].row()]).encode())
        return data

    def dropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index = ROOT) -> bool:
        if not self._drop or not parent.isValid() or not data.hasFormat(_PERSON):
            return False
        self._drop(self.keys[parent.row()], data.data(_PERSON).toStdString())
        return True


class SeatsPanel(Panel):
    def __init__(self, live: LiveCampaign, parent: QWidget) -> None:
        super().__init__(live, "stocs/vehicles/seats", parent)
        self._vehicle: Vehicle | None = None
        self._elsewhere: dict[str, str] = {}
        self.id = ""
        child = self.form.child
        self.seats = child(RowView, "seats")
        self.people = child(RowView, "people")
        self.search = child(QLineEdit, "search")
        self.seat_model: _PeopleModel[int] = _PeopleModel(self._seat_row, self._occupant, self._seat, self)
        self.people_model: _PeopleModel[Listing] = _PeopleModel(self._person_row, lambda row: row.id, None, self)
        self.seats.attach(self.seat_model)
        self.people.attach(self.people_model, "Nobody else")
        self.people.steer_from(self.search)
        self.people.setDragDropMode(RowView.DragDropMode.DragOnly)
        self.seats.setDragDropMode(RowView.DragDropMode.DragDrop)
        self.seats.setDefaultDropAction(Qt.DropAction.CopyAction)
        self.search.textChanged.connect(self.redraw)
        self.people.doubleClicked.connect(self._seat_chosen)
        for owner in (self.search, self.people):
            command(owner, "Seat them", self._seat_chosen, "Return", "Enter")
        command(self.seats, "Fill the seat", self.search.setFocus, "Return", "Enter")
        for name, run, keys in (("belt", self._toggle_belt, ["B"]), ("empty", self._empty, ["Del", "Backspace"])):
            child(QPushButton, name).clicked.connect(run)
            command(self.seats, child(QPushButton, name).text(), run, *keys)
        self.seats.offer_commands()

    def show_vehicle(self, id: str) -> None:
        if id != self.id:
            self.id = id
            self.redraw()

    def _taken(self, place: int | None) -> Seat | None:
        seats = self._vehicle.seats if self._vehicle else ()
        return next((seat for seat in seats if seat.place == place), None)

    def _occupant(self, place: int) -> str:
        seat = self._taken(place)
        return seat.who if seat else ""

    def _seat_row(self, place: int) -> Row:
        vehicle = self.view.get(Vehicle, self.id)
        seat = self._taken(place)
        role = post(vehicle.chassis, place)
        detail = role.capitalize()
        if role == "gunner":
            detail += f", {vehicle.chassis.weapons[place - 1].name}"
        name = self.view.participant(seat.who).name if seat else "Empty"
        belt = ""
        if seat and has_belts(vehicle.chassis):
            belt = "Belted" if seat.belted else "No belt"
        return Row((Item(Badge(name, "text" if seat else "muted", POST_ICONS[role]), detail, belt, "muted"),))

    def _person_row(self, row: Listing) -> Row:
        skill = self.view.get(Vehicle, self.id).chassis.skill
        value = skill_value(rules_of(self.view), sheet_of(self.view.get(Character, row.id)), skill)
        detail = f"In {self._elsewhere[row.id]}" if row.id in self._elsewhere else row.group
        return Row((Item(Badge(row.name), detail, f"{split_skill(skill)[1] or skill} {value}", "muted"),))

    def refresh(self) -> None:
        """A bus shows its filled seats and one more, not all fifty."""
        same = self._vehicle is not None and self._vehicle.id == self.id
        vehicle = self.view.find(Vehicle, self.id)
        self._vehicle = vehicle
        if not vehicle:
            self.seat_model.show([])
            self.people_model.show([])
            return
        free = free_places(vehicle)
        spare = [place for place in free if post(vehicle.chassis, place) == "passenger"]
        self.seat_model.show(sorted(set(range(vehicle.chassis.seats)) - set(spare[1:])))
        if not same or self.seats.selected_key() is None:
            self.seats.select(free[0] if free else 0)
        garage = (self.view.get(Vehicle, row.id) for row in self.view.records.listings(Vehicle))
        self._elsewhere = {seat.who: other.name for other in garage for seat in other.seats}
        self.people_model.show(self._candidates(vehicle))
        if not same or self.people.selected_key() is None:
            self.people.select(next(iter(self.people_model.keys), None))

    def _candidates(self, vehicle: Vehicle) -> list[Listing]:
        """Those on foot come first, and of them the vehicle's own side, and then the players."""

        def rank(row: Listing) -> tuple[Any, ...]:
            return row.id in self._elsewhere, row.group != vehicle.group, row.shelf != "player", natural(row.name)

        aboard = {seat.who for seat in vehicle.seats}
        everyone = self.view.records.listings(Character)
        outside = (row for row in everyone if row.shelf in ("player", "npc") and row.id not in aboard)
        return sorted(matching(outside, self.search.text()), key=rank)

    def _seat(self, place: int, who: str) -> None:
        self.live.do(TakeSeat(vehicle=self.id, place=place, who=who))
        free = free_places(self._vehicle) if self._vehicle else []
        if free:
            self.seats.select(free[0])

    def _seat_chosen(self) -> None:
        place = self.seats.selected_key()
        person = self.people.selected_key()
        if place is None or not person:
            self.live.refused.emit(Refusal("Choose a seat and someone to fill it."))
            return
        self._seat(place, person.id)
        self.search.clear()

    def _empty(self) -> None:
        if seat := self._taken(self.seats.selected_key()):
            self.live.do(GetOut(ids=(seat.who,)))

    def _toggle_belt(self) -> None:
        vehicle = self._vehicle
        if not vehicle:
            return
        if not has_belts(vehicle.chassis):
            self.live.refused.emit(Refusal(f"{vehicle.name} is open, and has no belts."))
        elif seat := self._taken(self.seats.selected_key()):
            toggled = replace(seat, belted=not seat.belted)
            seats = tuple(toggled if other is seat else other for other in vehicle.seats)
            name = self.view.participant(seat.who).name
            self.live.do(EditVehicle(vehicle=replace(vehicle, seats=seats), what=f"{name}’s belt"))


class SeatsDialog(FormDialog):
    """Each change is an action in its own right, so there is nothing to cancel."""

    def __init__(self, live: LiveCampaign, parent: QWidget, id: str) -> None:
        super().__init__(
            parent, "stocs/vehicles/seats_dialog", f"Seats in {live.view.participant(id).name}", "Done", 40
        )
        self.panel = SeatsPanel(live, self.form.widget)
        self.form.fill("seats", self.panel)
        self.panel.show_vehicle(id)
        self.panel.setMinimumHeight(320)
        self.panel.search.setFocus()
        self.cancel.hide()

    def submit(self) -> None:
        pass
