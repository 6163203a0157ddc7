"""Times a forecast of four against eight, fought to the last, in both games. Prints JSON."""

import gc
import json
import sys
from pathlib import Path
from time import perf_counter, process_time

from stocs_desktop.campaign.forecast.trials import Ticket
from tests.support.forecasts import gunfight, to_the_end, trials_of
from tests.support.table import Table

FIGHTS = 300
REPEATS = 30


def one_core(path, game):
    """By the processor's time, with treatment and the death checks."""
    table = Table(path, game)
    gunfight(table.do, game)
    trials = trials_of(table.view, breaks_at=None)
    to_the_end(trials.play(Ticket(0, FIGHTS)))
    gc.freeze()
    start = process_time()
    attacks = sum(to_the_end(trials.play(Ticket(0, number))).attacks for number in range(FIGHTS))
    seconds = process_time() - start
    table.store.close()
    return {"fights_per_s": FIGHTS / seconds, "attacks_per_s": attacks / seconds}


def in_the_window(path):
    """Qt is imported here, since each worker imports this file again."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from stocs_desktop.gui.app import application
    from stocs_desktop.gui.shell.garbage import collect_garbage_between_actions
    from tests.benchmarks.timing import key, times
    from tests.support.referee import Referee

    application()
    referee = Referee(None, path.parent)
    referee.start(path)
    collect_garbage_between_actions(referee.window)
    referee.press("Ctrl+2", "Space")
    start = perf_counter()
    referee.press("Ctrl+Shift+F")
    panel = referee.combat.forecast.panel
    while not panel.word.text():
        QTest.qWait(1)
    first_ms = 1000 * (perf_counter() - start)
    while not panel.runner.played_by_workers:
        QTest.qWait(10)
    for _ in range(REPEATS):
        key("next turn, during a forecast", Qt.Key.Key_Space)
        QTest.qWait(100)
    referee.quit()
    return {"first_ms": first_ms, "times": times}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    speeds = {game: one_core(folder / f"forecast {game}.stocs", game) for game in ("stocs", "traveller")}
    print(json.dumps(speeds | in_the_window(folder / "forecast stocs.stocs")))
