"""Long work done a little at a time, between events."""

from collections.abc import Generator
from contextlib import suppress
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from stocs_desktop.campaign.model.errors import StoreError

SLICE_SECONDS = 0.004


class Slices(QObject):
    done = Signal()
    failed = Signal(StoreError)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: Generator[None, None, None] | None = None
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._work)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, job: Generator[None, None, None]) -> None:
        self.stop()
        self._job = job
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        job = self._job
        self._job = None
        if job:
            with suppress(StoreError):  # the next backup clears away what this one could not
                job.close()

    def _work(self) -> None:
        deadline = perf_counter() + SLICE_SECONDS
        try:
            for _ in self._job or ():
                if perf_counter() > deadline:
                    return
        except StoreError as error:
            self.stop()
            self.failed.emit(error)
        else:
            self.stop()
            self.done.emit()
