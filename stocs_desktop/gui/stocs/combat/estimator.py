"""Running an estimate between repaints. A thread would hold up the window far more than short slices do."""

from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.estimate import Estimate

TRIALS = 2000
FIRST_LOOK = 100
SLICE_SECONDS = 0.004
BUDGET_SECONDS = 1.5  # a shell among twenty is slow to play, so it gets fewer trials


class Estimator(QObject):
    progressed = Signal(object)

    def __init__(self, view: View, parent: QObject) -> None:
        super().__init__(parent)
        self._view = view
        self._estimate: Estimate | None = None
        self._spent = 0.0
        self._next_look = FIRST_LOOK
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._work)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, action: Action) -> None:
        self._estimate = Estimate(self._view, action)
        self._spent = 0.0
        self._next_look = FIRST_LOOK
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def _work(self) -> None:
        if not (estimate := self._estimate):
            return
        start = perf_counter()
        try:
            while estimate.trials < TRIALS and perf_counter() - start < SLICE_SECONDS:
                estimate.try_once()
        except Refusal:
            self.stop()  # the fight has changed under it, and a new estimate is on its way
            return
        self._spent += perf_counter() - start
        if estimate.trials >= TRIALS or self._spent > BUDGET_SECONDS:
            self.stop()
        if estimate.trials >= self._next_look or not self.running:
            self._next_look *= 4
            self.progressed.emit(estimate)
