"""Sending pages to a PDF file or a printer."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QWidget

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.gui.printing.pages import Page
from stocs_desktop.gui.widgets.file_dialogs import write_file


def _paint(pages: Sequence[Page], device: QPagedPaintDevice) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal("The printer did not take the job. Check that it is connected, or save a PDF instead.")
    try:
        for place, page in enumerate(pages):
            if place:
                device.newPage()
            page.paint(painter, QRectF(0, 0, device.width(), device.height()))
    finally:
        painter.end()


def write_pdf(pages: Sequence[Page], path: Path, title: str = "") -> None:
    # Made in memory first, since QPdfWriter says nothing when a write fails.
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("STOCS Desktop")
    writer.setPageSize(QPageSize(pages[0].paper))
    writer.setPageMargins(QMarginsF())
    _paint(pages, writer)
    write_file(path, bytes(buffer.data().data()))


def print_pages(pages: Sequence[Page], parent: QWidget, title: str) -> bool:
    """Ask which printer, and print. False if that was cancelled."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # slow to load, and seldom needed

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(QPageSize(pages[0].paper))
    printer.setFullPage(True)  # the pages have their own margins
    chooser = QPrintDialog(printer, parent)
    chooser.setMinMax(1, len(pages))
    accepted = chooser.exec()
    chooser.deleteLater()
    if not accepted:
        return False
    ranges = printer.pageRanges()
    chosen = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
    if not chosen:
        raise Refusal(f"Choose pages from 1 to {len(pages)}.")
    if not printer.supportsMultipleCopies():
        chosen *= printer.copyCount()
    _paint(chosen, printer)
    return True
