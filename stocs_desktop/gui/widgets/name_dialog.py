"""Asking for one name."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from stocs_desktop.gui.widgets.dialog import FormDialog, required_name


class NameDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, name: str, use: Callable[[str], None]) -> None:
        super().__init__(parent, "shell/ask_name", title, "OK")
        self._use = use
        self.name = self.form.child(QLineEdit, "name")
        self.name.setText(name)

    def submit(self) -> None:
        self._use(required_name(self.name))
