"""The manual, read from the pages that ship with the app."""

import re
from functools import cache

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QKeySequence,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextOption,
    QTextTable,
    QTextTableFormat,
)
from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from stocs_desktop.bundle import DOCS
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.text.search import fold, folded
from stocs_desktop.gui.look.theme import colour, lines, theme
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.dialog_size import fit_window
from stocs_desktop.gui.widgets.forms import Form
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.own_window import OwnWindow
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.gui.widgets.systems import with_own_keys
from stocs_desktop.rules.games import Game

CONTENTS = "manual.md"
_LINK = re.compile(r"^\| \[([^\]]+)\]\(([\w-]+\.md)\)", re.MULTILINE)
_PICTURE = re.compile(r"!\[[^\]]*\]\(([^)]+)\)")
_PICTURE_MARK = "\ufffc"  # stands for a picture in a paragraph's text
_PAGE_FOR_GAME: dict[Game, str] = {"traveller": "traveller.md"}
_PAGE_FOR_SCREEN = {
    "Characters": "characters.md",
    "Combat": "combat.md",
    "Vehicles": "vehicles.md",
    "Chase": "vehicles.md",
    "Tasks": "tasks.md",
    "Journal": "journal.md",
    "Rules": "house-rules.md",
}


@cache
def _read(name: str) -> str:
    return (DOCS / name).read_text(encoding="utf-8")


def _anchor_of(heading: str) -> str:
    """As a link names it. Qt's Markdown gives headings no anchors."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _space_paragraphs(cursor: QTextCursor) -> None:
    block = cursor.document().begin()
    while block.isValid():
        cursor.setPosition(block.position())
        style = block.blockFormat()
        percent = 100 if _PICTURE_MARK in block.text() else 125
        style.setLineHeight(percent, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        if style.headingLevel():
            style.setTopMargin(lines(1))
            style.setBottomMargin(lines(0.4))
        elif not (cursor.currentTable() or block.textList() or style.nonBreakableLines()):
            style.setBottomMargin(lines(0.5))
        cursor.setBlockFormat(style)
        block = block.next()


def _rule_table(table: QTextTable) -> None:
    grid = table.format()
    grid.setBorderCollapse(True)
    grid.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
    grid.setBorder(1)
    grid.setCellSpacing(0)
    grid.setBorderBrush(colour("border"))
    grid.setCellPadding(lines(0.35))
    grid.setTopMargin(lines(0.4))
    grid.setBottomMargin(lines(0.6))
    table.setFormat(grid)


class Manual(OwnWindow):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("STOCS Desktop manual")
        self.resize(fit_window(window, QSize(lines(66), lines(42))))
        form = Form("shell/manual", self)
        self.search = form.child(QLineEdit, "search")
        self.pages = form.child(RowView, "pages")
        self.text = form.child(QTextBrowser, "text")
        self.text.setWordWrapMode(QTextOption.WrapMode.WordWrap)  # a wide table scrolls, and keeps its words whole
        self.titles = {CONTENTS: "Contents"} | {name: title for title, name in _LINK.findall(_read(CONTENTS))}
        self.page = ""
        self.model: RowModel[str] = RowModel(lambda name: Row((Item(Badge(self.titles[name])),)), self)
        self.pages.blend_in()
        self.pages.attach(self.model, "No page has those words.")
        self.pages.steer_from(self.search)
        self.pages.verticalHeader().setDefaultSectionSize(lines(2))
        for part in (self.pages, self.search):
            part.setFixedWidth(lines(14))
        self.model.show(list(self.titles))
        self.pages.selectionModel().selectionChanged.connect(self._follow_selection)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find)
        self.text.anchorClicked.connect(self._follow_link)
        theme().changed.connect(self._render)
        command(self, "", self.close, "Esc", QKeySequence.StandardKey.Close)

    def show_topic(self, screen: str, game: Game) -> None:
        own = _PAGE_FOR_GAME.get(game) if screen not in ("Journal", "Rules") else None
        self.show_page(own or _PAGE_FOR_SCREEN.get(screen, CONTENTS))

    def show_page(self, name: str) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        self.search.clear()
        self.pages.select(name)

    def _follow_selection(self) -> None:
        if not self.model.changing and (name := self.pages.selected_key()) and name != self.page:
            self.page = name
            self._render()
            self.text.verticalScrollBar().setValue(0)
            self._find()

    def _follow_link(self, url: QUrl) -> None:
        """Only to its own pages, since the app never uses the network."""
        name = url.path() or self.page
        if url.isRelative() and name in self.titles:
            self.show_page(name)
            self._scroll_to(url.fragment())

    def _scroll_to(self, anchor: str) -> None:
        document = self.text.document()
        block = document.begin()
        while block.isValid():
            if block.blockFormat().headingLevel() and _anchor_of(block.text()) == anchor:
                layout = document.documentLayout()
                layout.documentSize()  # finishes the layout, without which the bar would not reach that far
                self.text.verticalScrollBar().setValue(round(layout.blockBoundingRect(block).top()))
                return
            block = block.next()

    def _filter(self, text: str) -> None:
        self.model.show([name for name in self.titles if folded(text.strip()) in fold(_read(name))])
        self.pages.select(self.page if self.page in self.model.keys else next(iter(self.model.keys), None))
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self._find()

    def _find(self) -> None:
        text = self.search.text().strip()
        if text and not self.text.find(text):
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self.text.find(text)

    def _render(self) -> None:
        """Qt's Markdown has no style sheet, so pictures, tables and headings are fitted afterwards."""
        if not self.page:
            return
        document = self.text.document()
        document.setLayoutEnabled(False)  # or each row and each change would lay out its whole table again
        document.setDocumentMargin(lines(1.25))
        document.setMarkdown(with_own_keys(_read(self.page)))
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        _space_paragraphs(cursor)
        for name in _PICTURE.findall(_read(self.page)):
            self._fit_picture(name)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule_table(frame)
        cursor.endEditBlock()
        self.text.setTextCursor(QTextCursor(document))  # left at the end, it would have the whole page laid out at once
        document.setLayoutEnabled(True)

    def _fit_picture(self, name: str) -> None:
        scale = self.devicePixelRatioF()
        picture = QImage(str(DOCS / name))
        width = min(picture.width(), lines(46))
        picture = picture.scaledToWidth(round(width * scale), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(scale)
        self.text.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
