"""A dialog that stays open, with what was typed, until its action has been accepted."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QLineEdit, QPushButton, QWidget

from stocs_desktop.campaign.errors import Refusal, StoreError
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.widgets.controls import set_note
from stocs_desktop.gui.widgets.forms import Form
from stocs_desktop.gui.widgets.text import tidy


def required_name(field: QLineEdit) -> str:
    if not (name := tidy(field.text())):
        field.setFocus()
        raise Refusal("Type a name.")
    return name


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, form: str, title: str, verb: str, width: float = 26) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(lines(width))
        self.form = Form(form, self)
        self.error = QLabel(self, wordWrap=True)
        self.error.setTextFormat(Qt.TextFormat.PlainText)
        self.error.setProperty("role", "error")
        self.error.hide()
        self.buttons = QDialogButtonBox(self)
        self.cancel = self.buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        self.cancel.setAutoDefault(False)
        self.ok = QPushButton(verb)
        self.ok.setProperty("role", "primary")
        self.buttons.addButton(self.ok, QDialogButtonBox.ButtonRole.AcceptRole)
        self.ok.setDefault(True)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.form.layout.setContentsMargins(16, 16, 16, 16)
        self.form.layout.setSpacing(12)
        self.form.layout.addWidget(self.error)
        self.form.layout.addWidget(self.buttons)

    def submit(self) -> None:
        """Act on the form, or raise a Refusal that says what is wrong with it."""
        raise NotImplementedError

    def then(self, following: QDialog) -> None:
        """Open another dialog in this one's place, once it has closed."""
        following.setParent(self.parentWidget(), following.windowFlags())
        self.finished.connect(following.open)

    def accept(self) -> None:
        try:
            self.submit()
        except (Refusal, StoreError) as error:
            set_note(self.error, str(error))
        else:
            super().accept()
