"""Remakes the manual's pictures from the demo: python docs/make_screenshots.py"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtTest import QTest

from stocs_desktop.gui.app import application, first_window
from stocs_desktop.gui.look.theme import Appearance, theme

IMAGES = Path(__file__).parent / "images"


def main() -> None:
    application()
    window = first_window(None, demo=True, remember=False)
    window.show()
    page = window.page
    assert page

    def save(name: str, appearance: Appearance) -> None:
        theme().choose(appearance)
        QTest.qWait(200)
        assert window.grab().save(str(IMAGES / f"{name}-{appearance}.png"))

    save("combat", "light")
    save("combat", "dark")
    page.show_sheet("farrant")
    page.characters.tabs["Skills"].open().go_to("")
    save("characters", "light")
    page.show_screen("Chase")
    page.chase.resume.click()
    save("chase", "dark")
    window.close()


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["STOCS_HOME"] = home
        main()
