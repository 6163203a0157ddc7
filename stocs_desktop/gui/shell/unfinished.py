"""Asking before edits to the rules are lost."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLabel, QWidget

from stocs_desktop.gui.widgets.dialog import FormDialog


class UnfinishedDialog(FormDialog):
    """Accepting it drops the edits. Enter keeps them."""

    def __init__(self, parent: QWidget, titles: Sequence[str]) -> None:
        super().__init__(parent, "rulebook/unfinished", "Unsaved rules", "Discard the edits", 30)
        self.form.child(QLabel, "about").setText(
            f"Your edits to {', '.join(titles)} are not saved, because they do not make a sound table yet."
        )
        self.cancel.setText("Keep editing")
        self.cancel.setProperty("role", "primary")
        self.ok.setProperty("role", None)
        self.ok.setDefault(False)
        self.cancel.setAutoDefault(True)
        self.cancel.setDefault(True)
        self.cancel.setFocus()

    def submit(self) -> None:
        pass
