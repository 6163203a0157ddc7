"""Times features through the real widgets, from the input to the end of the repaint. Prints JSON."""

import json
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from random import Random

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.gui.app import application
from stocs_desktop.rules.time import MONTH
from tests.support.referee import Referee

REPEATS = 100
HEAVY_REPEATS = 20
Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
times = defaultdict(list)


@contextmanager
def timed(name):
    start = time.perf_counter()
    yield
    QApplication.processEvents()
    times[name].append((time.perf_counter() - start) * 1000)
    loop = QEventLoop()  # a pause, as between two keys, in which deferred work such as the odds is done
    QTimer.singleShot(25, loop.quit)
    loop.exec()


def key(name, *keys):
    with timed(name):
        QTest.keyClick(QApplication.focusWidget(), *keys)


def time_commits(store):
    commit = store.commit

    def timed_commit(step):
        start = time.perf_counter()
        commit(step)
        times["commit alone"].append((time.perf_counter() - start) * 1000)

    store.commit = timed_commit


def fight(referee):
    combat, random = referee.combat, Random()
    for _ in range(REPEATS):
        standing = [who for who, c in combat.model.members.items() if not referee.view.is_down(c)]
        with timed("choose a target"):
            combat.order.select(random.choice([who for who in standing if who != combat.attack.attacker.value]))
        combat.attack.overrule.setChecked(True)
        combat.attack._warned = True
        head = referee.live.session.store.setting("head")
        key("attack", Key.Key_Return)
        assert referee.live.session.store.setting("head") != head
        if len(standing) < 0.7 * len(combat.model.keys):
            key("undo", Key.Key_Z, CTRL)
        key("next turn", Key.Key_Space)
        key("undo", Key.Key_Z, CTRL)
        key("next turn", Key.Key_Space)


def heavy(referee):
    for _ in range(HEAVY_REPEATS):
        key("open Add combatant", Key.Key_A)
        referee.settle()
        for letter in "ka":
            key("search", letter)
        referee.press("Esc")
        with timed("advance a month"):
            referee.live.do(AdvanceTime(MONTH, stop=False))
        key("undo a month", Key.Key_Z, CTRL)


def file_growth(referee):
    from stocs_desktop.campaign.actions.attacks import Attack

    session, random = referee.live.session, Random()
    path, people = session.store.path, referee.combat.model.keys
    before = path.stat().st_size
    count = len(people) * 2
    for _ in range(count):
        session.perform(Attack(*random.sample(people, 2), overrule=True))
    return (path.stat().st_size - before) / count / 1000


def peak_mb():
    if sys.platform == "win32":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    app = application()
    referee = Referee(None, None)
    referee.start(Path(sys.argv[1]))
    time_commits(referee.live.session.store)
    fight(referee)
    commits = list(times["commit alone"])
    heavy(referee)
    growth = file_growth(referee)
    print(json.dumps({"times": times | {"commit alone": commits}, "kb_per_attack": growth, "peak_mb": peak_mb()}))
    referee.quit()
