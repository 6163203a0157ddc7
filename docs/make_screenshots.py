"""Remakes the manual's pictures from the demo: python docs/make_screenshots.py"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from stocs_desktop.gui.app import application, first_window
from stocs_desktop.gui.log.correct_dialog import CorrectDialog
from stocs_desktop.gui.look.theme import Appearance, theme

IMAGES = Path(__file__).parent / "images"


def main() -> None:
    application()
    window = first_window(None, demo=True, remember=False)
    window.show()
    page = window.page
    assert page

    def save(name: str, appearance: Appearance, part: QWidget = window) -> None:
        theme().choose(appearance)
        QTest.qWait(200)
        assert part.grab().save(str(IMAGES / f"{name}-{appearance}.png"))

    save("combat", "light")
    save("combat", "dark")
    page.toggle_player_screen()
    save("players", "dark", page.players)
    page.close_player_screen()
    log = page.combat.log
    log.entries.select(
        next(key for n, key in enumerate(log.model.keys) if "Calloway shoots" in log.model.index(n, 0).data())
    )
    log.correct()
    form = window.findChild(CorrectDialog)
    form.armour.set_value(("Kevlar vest", True))
    form.armour.chosen.emit(form.armour.value)
    save("correct", "light", form)
    form.reject()
    page.show_rule("hit_locations")
    save("rules", "light")
    page.show_sheet("farrant")
    page.characters.tabs["Skills"].open().go_to("")
    save("characters", "light")
    page.show_screen("Chase")
    page.chase.resume.click()
    save("chase", "dark")
    page.show_screen("Tasks")
    page.tasks.cast.set(("farrant", "calloway"))
    page.tasks.extended.open()
    save("tasks", "light")
    window.open_demo("traveller")
    save("traveller", "light")
    window.close()


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["STOCS_HOME"] = home
        main()
