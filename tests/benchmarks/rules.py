"""Times the Rules screen through its widgets, from the input to the end of the repaint. Prints a table."""

import os
import statistics
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from stocs_desktop.gui.app import application, collect_only_new_garbage
from tests.benchmarks.play import key, timed, times
from tests.support.referee import Referee

REPEATS = 30


def search(screen):
    for _ in range(REPEATS // 6):
        for words in ("shotgun", "crash check"):
            screen.take_focus()
            for letter in words:
                key("a letter of a search", letter)
            screen.search.clear()


def edit(screen, name, rule, column):
    screen.show_rule(rule)
    for n in range(REPEATS):
        screen.editor.grid.go_to(0, column, edit=True)
        QTest.keyClicks(QApplication.focusWidget(), str(n + 1))
        key(name, Qt.Key.Key_Return)


def main(folder):
    os.environ["STOCS_HOME"] = folder
    application()
    referee = Referee(None, Path(folder))
    referee.start(demo=True)
    collect_only_new_garbage()
    QTest.qWait(500)
    with timed("first opening"):
        referee.page.show_screen("Rules")
    screen = referee.page.rules
    for _ in range(REPEATS):
        referee.page.show_screen("Combat")
        referee.settle()
        with timed("later opening"):
            referee.page.show_screen("Rules")
    for _ in screen.model.keys:
        key("the next rule", Qt.Key.Key_Down)
    search(screen)
    edit(screen, "edit one value", "called_shot", 0)
    edit(screen, "edit one of 97 weapons", "weapons", 5)
    referee.quit()
    for name, taken in times.items():
        print(f"{name:24} median {statistics.median(taken):5.1f} ms, slowest {max(taken):5.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
