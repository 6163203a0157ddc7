"""When Python looks for garbage. Left to itself, it does so in the middle of whichever action has made the most."""

import gc

from PySide6.QtCore import QObject, QTimer

_LOOK_EVERY_MS = 1000
_NEVER = 2**30


def collect_garbage_between_actions(owner: QObject) -> None:
    """Young garbage is quick to find, and is left to Python. A full search takes tens of milliseconds."""
    gc.freeze()  # what start-up made lives to the end
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    gc.enable()

    def collect_if_due() -> None:
        _, _, searches_since = gc.get_count()
        if searches_since > old:
            gc.collect()

    timer = QTimer(owner, interval=_LOOK_EVERY_MS)
    timer.timeout.connect(collect_if_due)
    timer.start()
