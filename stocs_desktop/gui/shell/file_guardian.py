"""Looks after the open file: backs it up between actions, and says what can be done when it fails."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from stocs_desktop.campaign.model.errors import StoreError
from stocs_desktop.gui.shell.campaign_page import CampaignPage
from stocs_desktop.gui.shell.copies import ask_to_carry_on
from stocs_desktop.gui.shell.fault_bar import FaultBar, Way
from stocs_desktop.gui.shell.files import Opener, OpenFile, break_lock
from stocs_desktop.gui.widgets.slices import Slices
from stocs_desktop.storage.backups import Occasion, finish
from stocs_desktop.storage.copies import copy_file

BACKUP_EVERY_MS = 10 * 60 * 1000
RETRY_MS = 100


def ways_to_open(window: Opener, path: Path, error: StoreError) -> list[Way]:
    """For a file that would not open."""
    again: Way = ("Try again", partial(window.try_open, path))
    restore: Way = ("Restore a backup…", partial(window.ask_restore, path))

    def take_over() -> None:
        break_lock(path)
        window.try_open(path)

    elsewhere: Way = ("Open a copy elsewhere…", partial(ask_to_carry_on, window, path, partial(copy_file, path)))
    match error.fault:
        case "busy":
            return [again, elsewhere]
        case "locked":
            return [again, ("Open it here anyway", take_over), elsewhere]
        case "full" | "read-only":
            return [elsewhere, again, restore]
        case "missing":
            return [again, restore]
    return [restore]


class FileGuardian(QObject):
    def __init__(self, window: Opener, page: CampaignPage, file: OpenFile) -> None:
        super().__init__(page)
        self._window = window
        self._page = page
        self._file = file
        self._store = file.store
        self.fault_bar: FaultBar | None = None
        self._failed_at: str | None = None  # the stamp when a write failed: a later write shows that it is mended
        self._closed = False
        self._backups_fail = False
        self._slices = Slices(self)
        self._slices.done.connect(self._backup_done)
        self._slices.failed.connect(self._backup_failed)
        self.schedule = QTimer(self, interval=BACKUP_EVERY_MS)
        self.schedule.timeout.connect(self._back_up_play)
        page.live.changed.connect(self._clear_if_mended)

    @property
    def busy(self) -> bool:
        return self._slices.busy

    def start(self) -> None:
        self.schedule.start()
        self._store.trail.on_loss = self._back_up_soon
        self._begin("opened")
        try:
            self._store.try_writing()
        except StoreError as error:
            self.report(error)

    def _back_up_play(self) -> None:
        if not self.busy:
            self._begin("played")

    def _back_up_soon(self) -> None:
        """The trail has been lost, so only a new backup can make the latest actions safe."""
        QTimer.singleShot(RETRY_MS, self, self._back_up_when_free)

    def _back_up_when_free(self) -> None:
        if self.busy:
            self._back_up_soon()
        elif not self._closed:
            self._begin("played")

    def _begin(self, occasion: Occasion) -> None:
        self._slices.start(self._file.backups.take(self._store, occasion))

    def _backup_done(self) -> None:
        self._backups_fail = False

    def _backup_failed(self, error: StoreError) -> None:
        if not self._store.is_intact():
            self.report(error)
        elif not self._backups_fail:  # once, and not every ten minutes
            self._backups_fail = True
            self.show(self._file.backup_failure(error), [("Save a copy…", self._window.ask_copy)])

    def note(self, error: StoreError) -> None:
        """A fault met by any action, dialog or paint event. It is told once that is over."""
        may_be_unreadable = error.fault in ("missing", "replaced", "full")
        if may_be_unreadable and not self._store.is_intact() and not self._beyond_repair():
            self._rescue()  # at once, since the screens are about to read the file again
        QTimer.singleShot(0, self, lambda: self.report(error))

    def report(self, error: StoreError) -> None:
        if self._closed:
            return
        window = self._window
        text = str(error)
        carry_on = partial(ask_to_carry_on, window, self._file.path, self._save_copy)
        reopen = partial(window.try_open, self._file.path)
        restore: Way = ("Restore a backup…", window.ask_restore)
        ways: list[Way] = [("Carry on in a copy…", carry_on)]
        if error.fault == "replaced":
            ways = [("Carry on in a copy of mine…", carry_on), ("Open the other version", reopen)]
        elif error.fault in ("damaged", "foreign", "other"):
            ways.append(restore)
        elif error.fault != "full":
            ways.append(("Open it again", reopen))
        if self._beyond_repair():
            text = f"{text} Its earlier backups are kept."
            ways = [restore]
        elif error.fault != "busy" and not self._store.is_intact():
            text += self._rescue()
        self.show(text, ways)
        self._failed_at = None if self._store.damaged else self._store.stamp

    def _save_copy(self, path: Path) -> None:
        self._file.backups.save_copy(self._store, path)

    def _beyond_repair(self) -> bool:
        return self._store.damaged and not self._file.backups.can_rebuild(self._store)

    def _rescue(self) -> str:
        self._slices.stop()
        try:
            self._file.backups.rescue(self._store)
        except StoreError as error:
            return f" What you see here could not be backed up. {error}"
        return " What you see here is safe among the backups."

    def show(self, text: str, ways: list[Way]) -> None:
        self._failed_at = None
        if self.fault_bar and not self.fault_bar.isHidden() and self.fault_bar.message.text() == text:
            return
        self._clear()
        self.fault_bar = FaultBar(self._page, text, ways)

    def _clear(self) -> None:
        if self.fault_bar:
            self.fault_bar.hide()
            self.fault_bar.deleteLater()
        self.fault_bar = None
        self._failed_at = None

    def _clear_if_mended(self) -> None:
        if self._failed_at not in (None, self._store.stamp):
            self._clear()

    def close(self, *, back_up: bool) -> None:
        """What was played since the last backup is kept too: a sync client may replace the file once it is shut."""
        self._closed = True
        self.schedule.stop()
        self._slices.stop()
        backups = self._file.backups
        store = self._store
        # No window is left to tell. A file that is still there is backed up, or the failure told, when it next opens.
        with suppress(StoreError):
            if back_up and store.has_unbacked_writes and store.is_intact():
                finish(backups.take(store, "closed"))
        if (back_up or store.has_unbacked_writes) and not store.is_intact() and not self._beyond_repair():
            self._rescue()
