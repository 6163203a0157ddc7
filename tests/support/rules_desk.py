from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


class RulesDesk:
    """The Rules screen, through a referee's hands."""

    def __init__(self, referee):
        self.referee = referee
        referee.click(referee.page.rail["Rules"])
        self.screen = referee.page.rules
        self.editor, self.grid = self.screen.editor, self.screen.editor.grid

    def find(self, words):
        self.referee.fill(self.screen.search, words)

    def listed(self):
        return [key for key in self.screen.model.keys if isinstance(key, str)]

    def line(self, key):
        return self.screen.model.index(self.screen.model.keys.index(key), 0).data()

    def table(self):
        model = self.grid.cells
        return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]

    def click_cell(self, row, heading):
        index = self.grid.cells.index(row, self.grid.cells.headings.index(heading))
        self.grid.scrollTo(index)
        in_view = self.grid.visualRect(index) & self.grid.viewport().rect()
        QTest.mouseClick(self.grid.viewport(), Qt.MouseButton.LeftButton, pos=in_view.center())
        self.referee.settle()

    def set_cell(self, row, heading, text):
        self.click_cell(row, heading)
        self.referee.type(text)
        self.referee.press("Return")

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.referee.click(self.editor.buttons["paste"])
        return self.referee.dialog
