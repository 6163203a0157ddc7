"""The page shown while no campaign is open."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QWidget

from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.gui.shell.fault_bar import Way, offer
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.controls import set_note
from stocs_desktop.gui.widgets.forms import Form
from stocs_desktop.gui.widgets.keys import command, share_keys
from stocs_desktop.gui.widgets.rows import RowModel, RowView


class WelcomePage(QWidget):
    recent_chosen = Signal(object)

    def __init__(self, recent: list[Path], problem: str, ways: Sequence[Way]) -> None:
        super().__init__()
        form = Form("shell/welcome", self)
        share_keys(self)
        self.new = form.child(QPushButton, "new")
        self.open = form.child(QPushButton, "open")
        self.demo = form.child(QPushButton, "demo")
        self.build = form.child(QPushButton, "build")
        self.second_demo = form.child(QPushButton, "second_demo")
        self.problem = form.child(QLabel, "problem")
        self.recent = form.child(RowView, "recent")
        set_note(self.problem, problem)
        offer(form.child(QHBoxLayout, "ways"), ways)
        model: RowModel[Path] = RowModel(lambda path: Row((Item(Badge(path.stem), str(path.parent)),)), self)
        self.recent.attach(model, "Campaigns that you open will be listed here.")
        model.show(recent)
        self.recent.clicked.connect(self._choose)
        command(self.recent, "Open", self._choose, "Return", "Enter")
        self.setFocusProxy(self.recent if recent else self.new)

    def _choose(self) -> None:
        index = self.recent.currentIndex()
        if index.isValid():
            self.recent_chosen.emit(self.recent.rows.keys[index.row()])
