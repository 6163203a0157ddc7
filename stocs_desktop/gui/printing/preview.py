"""A page on screen, as it will be printed."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from stocs_desktop.gui.look.theme import colour, lines
from stocs_desktop.gui.printing.pages import Page, paper_size


class PagePreview(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.page: Page | None = None
        self.setAccessibleName("Preview of the first page")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(lines(14), lines(18))

    def sizeHint(self) -> QSize:
        return QSize(lines(25), lines(32))

    def show_page(self, page: Page) -> None:
        self.page = page
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.page:
            return
        size = paper_size(self.page.paper).scaled(
            QSizeF(self.size()) - QSizeF(1, 1), Qt.AspectRatioMode.KeepAspectRatio
        )
        paper = QRectF(QPointF((self.width() - size.width()) // 2, 0), size)
        with QPainter(self) as painter:
            painter.setPen(colour("border"))
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawRect(paper)
            self.page.paint(painter, paper)
