"""The free dice roller, from any screen of either game."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from stocs_desktop.campaign.actions.dice import RollDice
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.widgets.dialog import FormDialog


class DiceDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget) -> None:
        super().__init__(parent, "shell/dice", "Roll dice", "Roll")
        self._live = live
        self.dice = self.form.child(QLineEdit, "dice")
        self.secret = self.form.child(QCheckBox, "secret")

    def submit(self) -> None:
        self._live.attempt(RollDice(expression=self.dice.text(), secret=self.secret.isChecked()))
