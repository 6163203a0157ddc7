"""Running an estimate between repaints."""

from collections.abc import Generator

from PySide6.QtCore import QObject, Signal

from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.estimate import Estimate
from stocs_desktop.gui.widgets.slices import Slices

TRIALS = 2000
FIRST_LOOK = 100
BUDGET_SECONDS = 1.5  # a shell among twenty is slow to play, so it gets fewer trials


class Estimator(QObject):
    progressed = Signal(object)

    def __init__(self, view: View, parent: QObject) -> None:
        super().__init__(parent)
        self._view = view
        self._estimate: Estimate | None = None
        self._next_look = FIRST_LOOK
        self._slices = Slices(self)
        self._slices.paused.connect(self._report_if_due)
        self._slices.done.connect(self._report)

    @property
    def running(self) -> bool:
        return self._slices.busy

    def start(self, action: Action) -> None:
        self._estimate = Estimate(self._view, action)
        self._next_look = FIRST_LOOK
        self._slices.start(self._run_trials(self._estimate))

    def stop(self) -> None:
        self._slices.stop()

    def _run_trials(self, estimate: Estimate) -> Generator[None, None, None]:
        try:
            while estimate.trials < TRIALS and self._slices.seconds_spent <= BUDGET_SECONDS:
                estimate.try_once()
                yield
        except Refusal:
            self._estimate = None  # the fight has changed under it, and a new estimate is on its way

    def _report_if_due(self) -> None:
        if self._estimate and self._estimate.trials >= self._next_look:
            self._next_look *= 4
            self._report()

    def _report(self) -> None:
        if self._estimate:
            self.progressed.emit(self._estimate)
