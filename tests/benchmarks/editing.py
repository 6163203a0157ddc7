"""The jobs between fights: sheets, kit, tasks, rules and the journal."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from stocs_desktop.campaign.actions.roster import SaveCharacter
from stocs_desktop.campaign.stocs.actions.tasks import SaveProject
from stocs_desktop.campaign.stocs.entities import Project
from stocs_desktop.gui.printing.output import write_pdf
from stocs_desktop.gui.printing.pages import Paper
from stocs_desktop.gui.stocs.printing.sheet import sheet_pages
from tests.benchmarks.timing import CTRL, HEAVY_REPEATS, REPEATS, Key, edit, key, pause, timed
from tests.support.table import RULES, character


def sheets(referee):
    referee.page.show_sheet("c0")
    screen = referee.page.characters
    for _ in range(HEAVY_REPEATS):
        key("switch screen", Key.Key_2, CTRL)
        key("switch screen", Key.Key_1, CTRL)
        with timed("a PDF sheet"):
            write_pdf(sheet_pages(referee.view, "c0", Paper.A4), referee.folder / "sheet.pdf")
        screen.roster.search.setFocus()
        key("search the roster", "k")
        key("search the roster", Key.Key_Backspace)
    for n in range(REPEATS):
        referee.page.show_sheet("c11")
        sheet = screen.tabs["Sheet"].open()
        referee.settle()
        with timed("show another sheet"):
            screen.choose(f"c{n // 20 * 2}")
        sheet.scores.buttons[0].setFocus()
        edit(referee, "roll from the sheet", Key.Key_Return)
        screen.tabs["Attributes"].open().scores["STR"].setFocus()
        referee.settle()
        edit(referee, "edit an attribute", (Key.Key_Up, Key.Key_Down)[n % 2])
        screen.tabs["Skills"].open().go_to("Arts (Law)")
        referee.settle()
        edit(referee, "edit a skill", str(1 + n % 4))
        screen.name.setFocus()
        screen.name.end(False)  # or the key would replace the whole name
        referee.settle()
        edit(referee, "edit a name", ("x", Key.Key_Backspace)[n % 2])
    referee.press("Ctrl+2")


def kit(referee):
    referee.page.show_sheet("c0")
    referee.page.characters.open_tab("Gear")
    referee.settle()
    tab = referee.page.characters.tabs["Gear"].open()
    referee.choose(tab.purse.payment, "Found")
    for item in RULES.items[:HEAVY_REPEATS]:
        tab.take_focus()
        key("search the catalogue", item.name[0])
        tab.catalogue.search.setText(item.name)
        edit(referee, "add a thing", Key.Key_Return)
    for _ in range(HEAVY_REPEATS):
        referee.live.undo()
    referee.press("Ctrl+2")


def tasks(referee):
    referee.page.show_screen("Tasks")
    screen = referee.page.screen_named("Tasks")
    referee.settle()
    referee.live.do(SaveCharacter(character=character("Fresh", role="player")))  # the fight may have felled the rest
    screen.cast.set(["Fresh"])
    for _ in range(HEAVY_REPEATS):
        screen.task.open().skill.setFocus()
        edit(referee, "roll a task", Key.Key_Return)
        referee.press("Ctrl+Z")
    referee.live.do(
        SaveProject(project=Project("p", "Dig", "Research", screen.cast.ids, RULES.resources[2], 60, 50), what="")
    )
    tab = screen.extended.open()
    for _ in range(HEAVY_REPEATS):
        tab.projects.setFocus()
        edit(referee, "a period of an extended task", Key.Key_Return)
        referee.press("Ctrl+Z")
    referee.press("Ctrl+Z", "Ctrl+2")


def rules(referee):
    referee.page.show_screen("Rules")
    screen = referee.page.rules
    referee.settle()
    for _ in range(HEAVY_REPEATS // 4):
        screen.take_focus()
        for letter in "shotgun":
            key("search the rules", letter)
        screen.search.clear()
    for name, rule, column in (("edit a rule", "called_shot", 0), ("edit a weapon", "weapons", 5)):
        screen.show_rule(rule)
        for n in range(HEAVY_REPEATS):
            screen.editor.grid.go_to(0, column, edit=True)
            QTest.keyClicks(QApplication.focusWidget(), str(61 + n))  # never the value that is there
            edit(referee, name, Key.Key_Return)
            referee.live.undo()
    referee.press("Ctrl+2")


def journal(referee):
    """Notes are searched for a word that none has. That and the recap are timed to the end of their first slice."""
    for _ in range(HEAVY_REPEATS):
        referee.press("Ctrl+K")
        referee.dialog.search.setText("zq")
        key("search every note", "z")
        referee.press("Esc", "Ctrl+J")
        pause()  # a window manager gives the dialog the focus a little later
        referee.dialog.line.setText("The bell rings")
        edit(referee, "write a line", Key.Key_Return)
        referee.settle()
    referee.press("Ctrl+7")
    screen = referee.page.journal
    for _ in range(HEAVY_REPEATS):
        screen.pages_tab.open().text.setFocus()
        referee.settle()
        edit(referee, "type on a page", "x")
        with timed("open the recap"):
            screen.recap_tab.open()
    screen.pages_tab.open()
    referee.press("Ctrl+2")
