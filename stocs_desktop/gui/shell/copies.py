"""Saving a copy of a campaign, and restoring one of its backups. Both only ever make a new file."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QRadioButton, QWidget

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.gui.shell.cards import Cards
from stocs_desktop.gui.shell.files import Opener, OpenFile, ask_new_path, backups_folder, documents_folder, folder_for
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.controls import ElidedLabel, set_note
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.gui.widgets.slices import Slices
from stocs_desktop.storage.backups import Backup, Backups, backed_up, finish
from stocs_desktop.storage.copies import copy_file
from stocs_desktop.storage.new_file import unused_path

_OCCASIONS = {
    "opened": "On opening",
    "played": "During play",
    "closed": "On closing",
    "upgraded": "Before the file’s format was upgraded",
    "rescued": "As it was in the window when its file failed or was replaced",
}


@contextmanager
def _waiting() -> Iterator[None]:
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()


def _patiently(write: Callable[[Path], None], path: Path) -> Path:
    with _waiting():
        write(path)
    return path


def ask_to_carry_on(window: Opener, original: Path, write: Callable[[Path], None]) -> None:
    """`write` makes a copy of the original, and the window then opens that."""
    suggestion = unused_path(documents_folder(), f"{original.stem} copy")
    if path := ask_new_path(cast(QWidget, window), "Carry on in a copy", suggestion):
        window.open_made(lambda: _patiently(write, path))


class _NewFileDialog(FormDialog):
    """Stays open if the file dialog is cancelled, or the file cannot be made."""

    def _make(self, original: Path, stem: str, write: Callable[[Path], None]) -> None:
        suggestion = unused_path(folder_for(original), stem)
        path = ask_new_path(self, self.windowTitle(), suggestion)
        if not path:
            raise Refusal("")
        self.made = _patiently(write, path)


class CopyDialog(_NewFileDialog):
    def __init__(self, parent: QWidget, file: OpenFile, cards: Cards) -> None:
        super().__init__(parent, "shell/save_copy", "Save a copy", "Save as…", 30)
        self._file = file
        self._cards = cards
        self.whole = self.form.child(QRadioButton, "whole")
        self.bare = self.form.child(QRadioButton, "bare")
        self.accepted.connect(self._confirm)

    def submit(self) -> None:
        file = self._file
        write = partial(file.backups.save_copy, file.store, history=self.whole.isChecked())
        self._make(file.path, f"{file.path.stem} copy", write)

    def _confirm(self) -> None:
        self._cards.tell(f"Saved a copy as {self.made}. You are still in {self._file.path.name}.", "accent")


def _row(backup: Backup, *, damaged: bool) -> Row:
    locale = QLocale()
    taken = QDateTime.fromSecsSinceEpoch(int(backup.taken.timestamp()))
    day = locale.toString(taken.date(), QLocale.FormatType.LongFormat)
    time = locale.toString(taken.time(), QLocale.FormatType.ShortFormat)
    size = locale.formattedDataSize(backup.size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
    occasion = _OCCASIONS.get(backup.occasion, "")
    if damaged:
        return Row((Item(Badge(f"{day}, {time}", "danger", "triangle-alert"), occasion, "Damaged", "danger"),))
    return Row((Item(Badge(f"{day}, {time}"), occasion, size, "muted"),))


class RestoreDialog(_NewFileDialog):
    def __init__(self, parent: QWidget, campaign: Path | None, open_file: Callable[[Path], None]) -> None:
        """Every campaign with backups is offered: one that has been moved has them under its old place."""
        super().__init__(parent, "shell/restore", "Restore a backup", "Restore as a new file…", 36)
        self.campaign = self.form.child(QComboBox, "campaign")
        self.backups = self.form.child(RowView, "backups")
        self._campaigns = list(dict.fromkeys([*filter(None, [campaign]), *backed_up(backups_folder())]))
        self.passed_over = self.form.child(QLabel, "passed_over")
        self._damaged: set[Backup] = set()
        self._checks = Slices(self)
        self.finished.connect(self._checks.stop)
        self.model: RowModel[Backup] = RowModel(lambda backup: _row(backup, damaged=backup in self._damaged), self)
        self.backups.attach(self.model, "There are no backups of this campaign on this computer.")
        self.campaign.addItems([f"{path.stem} (in {path.parent.name or path.parent})" for path in self._campaigns])
        self.campaign.currentIndexChanged.connect(self._list)
        self.backups.activated.connect(self.accept)
        self.accepted.connect(lambda: open_file(self.made))
        self._list()
        self.backups.setFocus()

    def _list(self) -> None:
        if self._campaigns:
            self._original = self._campaigns[self.campaign.currentIndex()]
            self.form.child(ElidedLabel, "place").setText(str(self._original))
            self.model.show(Backups(backups_folder(), self._original).all())
            self.backups.select(self._suggestion())
            self._checks.start(self._check_all())
        self._show_damage()

    def _suggestion(self) -> Backup | None:
        """The newest that has not been found damaged."""
        return next((backup for backup in self.model.keys if backup not in self._damaged), None)

    def _check_all(self) -> Generator[None, None, None]:
        for backup in list(self.model.keys):
            if not (yield from backup.check()):
                self._mark_damaged(backup)

    def _mark_damaged(self, backup: Backup) -> None:
        was_suggested = backup == self._suggestion() == self.backups.selected_key()
        self._damaged.add(backup)
        self.model.rebuild(backup)
        if was_suggested:
            self.backups.select(self._suggestion())
        self._show_damage()

    def _show_damage(self) -> None:
        suggestion = self._suggestion()
        self.ok.setEnabled(suggestion is not None)
        if not self.model.keys or suggestion == self.model.keys[0]:
            set_note(self.passed_over, "")
        elif suggestion:
            set_note(self.passed_over, "The newest backup is damaged. An earlier one may lack your latest play.")
        else:
            set_note(self.passed_over, "Every backup of this campaign is damaged.")

    def _sound_choice(self) -> Backup:
        """The checks may not have come this far yet. Marking a suggestion damaged selects the next."""
        while backup := self.backups.selected_key():
            if backup in self._damaged:
                raise Refusal("That backup is damaged. Choose another.")
            if finish(backup.check()):
                return cast(Backup, backup)
            self._mark_damaged(backup)
        raise Refusal("Choose a backup." if self._suggestion() else "")

    def submit(self) -> None:
        with _waiting():
            backup = self._sound_choice()
        stem = f"{self._original.stem} restored {backup.taken.astimezone():%Y-%m-%d}"
        self._make(self._original, stem, partial(copy_file, backup.path))
