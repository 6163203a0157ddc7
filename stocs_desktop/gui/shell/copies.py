"""Saving a copy of a campaign, and restoring one of its backups. Both only ever make a new file."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QApplication, QComboBox, QRadioButton

from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.ruleset import Badge
from stocs_desktop.gui.shell.files import OpenFile, backups_folder
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.controls import ElidedLabel
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.storage.backups import Backup, Backups, backed_up
from stocs_desktop.storage.copies import copy_file
from stocs_desktop.storage.new_file import unused_path

if TYPE_CHECKING:
    from stocs_desktop.gui.shell.window import MainWindow

_OCCASIONS = {
    "opened": "On opening",
    "played": "During play",
    "closed": "On closing",
    "upgraded": "Before the file’s format was upgraded",
    "rescued": "As it was in the window when its file failed or was replaced",
}


def _patiently(write: Callable[[Path], None], path: Path) -> Path:
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        write(path)
    finally:
        QApplication.restoreOverrideCursor()
    return path


def _open_a_copy(window: MainWindow, original: Path, write: Callable[[Path], None]) -> None:
    suggestion = unused_path(window.documents_folder(), f"{original.stem} copy")
    if path := window.ask_new_path("Carry on in a copy", suggestion):
        window.open_made(lambda: _patiently(write, path))


def ask_to_carry_on(window: MainWindow) -> None:
    if file := window.file:
        _open_a_copy(window, file.path, partial(file.backups.save_copy, file.store))


def ask_copy_of_closed(window: MainWindow, original: Path) -> None:
    _open_a_copy(window, original, partial(copy_file, original))


class _NewFileDialog(FormDialog):
    """Stays open if the file dialog is cancelled, or the file cannot be made."""

    def __init__(self, window: MainWindow, form: str, title: str, verb: str, width: float) -> None:
        super().__init__(window, form, title, verb, width)
        self._window = window

    def _make(self, original: Path, stem: str, write: Callable[[Path], None]) -> None:
        suggestion = unused_path(self._window.folder_for(original), stem)
        if not (path := self._window.ask_new_path(self.windowTitle(), suggestion, self)):
            raise Refusal("")
        self.made = _patiently(write, path)


class CopyDialog(_NewFileDialog):
    def __init__(self, window: MainWindow, file: OpenFile) -> None:
        super().__init__(window, "shell/save_copy", "Save a copy", "Save as…", 30)
        self._file = file
        self.whole, self.bare = (self.form.child(QRadioButton, name) for name in ("whole", "bare"))
        self.accepted.connect(self._confirm)

    def submit(self) -> None:
        file = self._file
        write = partial(file.backups.save_copy, file.store, history=self.whole.isChecked())
        self._make(file.path, f"{file.path.stem} copy", write)

    def _confirm(self) -> None:
        if page := self._window.page:
            page.cards.tell(f"Saved a copy as {self.made}. You are still in {self._file.path.name}.", "accent")


def _row(backup: Backup) -> Row:
    locale, taken = QLocale(), QDateTime.fromSecsSinceEpoch(int(backup.taken.timestamp()))
    day = locale.toString(taken.date(), QLocale.FormatType.LongFormat)
    time = locale.toString(taken.time(), QLocale.FormatType.ShortFormat)
    size = locale.formattedDataSize(backup.size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
    return Row((Item(Badge(f"{day}, {time}"), _OCCASIONS.get(backup.occasion, ""), size, "muted"),))


class RestoreDialog(_NewFileDialog):
    def __init__(self, window: MainWindow, campaign: Path | None) -> None:
        """Every campaign with backups is offered: one that has been moved has them under its old place."""
        super().__init__(window, "shell/restore", "Restore a backup", "Restore as a new file…", 36)
        self.campaign, self.backups = self.form.child(QComboBox, "campaign"), self.form.child(RowView, "backups")
        self._campaigns = list(dict.fromkeys([*filter(None, [campaign]), *backed_up(backups_folder())]))
        self.model: RowModel[Backup] = RowModel(_row, self)
        self.backups.attach(self.model, "There are no backups of this campaign on this computer.")
        self.campaign.addItems([f"{path.stem} (in {path.parent.name or path.parent})" for path in self._campaigns])
        self.campaign.currentIndexChanged.connect(self._list)
        self.backups.activated.connect(self.accept)
        self.accepted.connect(lambda: window.try_open(self.made))
        self._list()
        self.backups.setFocus()

    def _list(self) -> None:
        if self._campaigns:
            self._original = self._campaigns[self.campaign.currentIndex()]
            self.form.child(ElidedLabel, "place").setText(str(self._original))
            self.model.show(Backups(backups_folder(), self._original).all())
            self.backups.select(next(iter(self.model.keys), None))
        self.ok.setEnabled(bool(self.model.keys))

    def submit(self) -> None:
        if not (backup := self.backups.selected_key()):
            raise Refusal("Choose a backup.")
        stem = f"{self._original.stem} restored {backup.taken.astimezone():%Y-%m-%d}"
        self._make(self._original, stem, partial(copy_file, backup.path))
