"""The side that someone joins, and whether they wait in the wings."""

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from stocs_desktop.campaign.actions.combatants import Arrival
from stocs_desktop.campaign.model.entities import OTHER_SIDE, PLAYERS_SIDE, Combatant
from stocs_desktop.campaign.model.view import View
from stocs_desktop.gui.widgets.controls import Choice
from stocs_desktop.gui.widgets.forms import Form
from stocs_desktop.gui.widgets.text import tidy
from stocs_desktop.rules.common.values import NAME_LIMIT


class ArrivalBox(QWidget):
    def __init__(self, view: View, dialog_form: Form, arrival: Arrival | None = None) -> None:
        super().__init__()
        arrival = arrival or Arrival()
        form = Form("combat/arrival", self)
        self.side = form.child(Choice, "side")
        self.waiting = form.child(QCheckBox, "waiting")
        self.arrives = form.child(QSpinBox, "arrives")
        in_use = [c.side for c in view.in_group(Combatant, view.campaign.fight)]
        self.side.set_items((side, side) for side in dict.fromkeys([PLAYERS_SIDE, OTHER_SIDE, "Neutral", *in_use]))
        self.side.setEditText(arrival.side)
        if editor := self.side.lineEdit():
            editor.setPlaceholderText("Their usual side")
            editor.setMaxLength(NAME_LIMIT)
        self.waiting.toggled.connect(self.arrives.setEnabled)
        self.waiting.setChecked(arrival.waiting)
        self.arrives.setEnabled(arrival.waiting)
        self.arrives.setValue(arrival.arrives)
        dialog_form.fill("arrival", self)

    def arrival(self) -> Arrival:
        return Arrival(tidy(self.side.currentText()), self.waiting.isChecked(), self.arrives.value())
