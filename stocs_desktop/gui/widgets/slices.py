"""Long work done a little at a time, between events. A thread would hold up the window far more."""

from collections.abc import Generator
from contextlib import suppress
from time import perf_counter

from PySide6.QtCore import QMetaMethod, QObject, QTimer, Signal

from stocs_desktop.campaign.model.errors import StoreError

SLICE_SECONDS = 0.004


class Slices(QObject):
    """Runs one job at a time. A job is a generator that yields wherever it can be paused."""

    paused = Signal()  # a slice has ended, and there is more to do
    done = Signal()
    failed = Signal(StoreError)  # if nothing listens, the error is raised

    def __init__(self, parent: QObject, *, seconds: float = SLICE_SECONDS) -> None:
        super().__init__(parent)
        self.seconds_spent = 0.0  # on this job, up to its last pause
        self._seconds = seconds
        self._job: Generator[None, None, None] | None = None
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self.run_slice)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, job: Generator[None, None, None]) -> None:
        self.stop()
        self._job = job
        self.seconds_spent = 0.0
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        job = self._job
        self._job = None
        if job:
            with suppress(StoreError):  # the next backup clears away what this one could not
                job.close()

    def run_slice(self) -> None:
        started = perf_counter()
        try:
            finished = self._work_until(started + self._seconds)
        except StoreError as error:
            self.stop()
            if not self.isSignalConnected(QMetaMethod.fromSignal(self.failed)):
                raise
            self.failed.emit(error)
            return
        if finished:
            self.stop()
            self.done.emit()
        else:
            self.seconds_spent += perf_counter() - started
            self.paused.emit()

    def _work_until(self, deadline: float) -> bool:
        """Returns whether the job has finished."""
        return all(perf_counter() <= deadline for _ in self._job or ())
