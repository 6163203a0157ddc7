"""What both games' dialogs for typed damage and for a quick character share."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from stocs_desktop.campaign.actions.combatants import Arrival, CreateAndJoin
from stocs_desktop.campaign.actions.roster import names_text
from stocs_desktop.campaign.model.entities import OTHER_SIDE, PLAYERS_SIDE, ROLE_NAMES, Character, Role, new_id
from stocs_desktop.gui.combat.arrival import ArrivalBox
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.widgets.controls import Choice, ElidedLabel
from stocs_desktop.gui.widgets.defaults import carry_on_typing
from stocs_desktop.gui.widgets.dialog import FormDialog, required_name
from stocs_desktop.rules.games import AnySheet


class DamagePopUp(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, form: str, ids: tuple[str, ...]) -> None:
        super().__init__(parent, form, f"Damage to {names_text(live.view, ids)}", "Apply damage", 28)
        self._live = live
        self._ids = ids
        self.damage = self.form.child(QSpinBox, "damage")
        self.form.child(ElidedLabel, "title").setText(self.windowTitle())
        # A pop-up has the keyboard at once. A window would have to wait for it, and lose a quick second digit.
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setProperty("role", "card")

    def pop_up(self, corner: QPoint, typed: str) -> None:
        """`typed` is a digit that has already been pressed."""
        self.damage.setValue(int(typed or 0))
        self.adjustSize()
        self.move(corner.x(), min(corner.y(), self.screen().availableGeometry().bottom() - self.height()))
        self.show()
        self.damage.setFocus()
        self.damage.selectAll()
        if typed:
            carry_on_typing(self.damage)


class QuickDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, form: str, name: str, count: int, arrival: Arrival) -> None:
        super().__init__(parent, form, "New character", "Add to fight", 34)
        self._live = live
        child = self.form.child
        self.name = child(QLineEdit, "name")
        self.role = child(Choice, "role")
        self.count = child(QSpinBox, "count")
        self.arrival = ArrivalBox(live.view, self.form, arrival)
        self.name.setText(name)
        self.count.setValue(count)
        self.role.set_items(ROLE_NAMES.items())
        self.role.set_value("npc")
        self.role.chosen.connect(self._limit_copies)

    def _limit_copies(self, role: str) -> None:
        self.count.setEnabled(role != "player")
        if role == "player":
            self.count.setValue(1)

    def sheet(self) -> AnySheet:
        raise NotImplementedError

    def submit(self) -> None:
        count = self.count.value()
        arrival = self.arrival.arrival()
        role: Role = "template" if count > 1 else self.role.value
        group = arrival.side or (PLAYERS_SIDE if role == "player" else OTHER_SIDE)
        character = Character(new_id(), required_name(self.name), self.sheet(), role, group)
        self._live.attempt(CreateAndJoin(character=character, count=count, arrival=arrival))
