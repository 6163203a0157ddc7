"""Choosing what to print, and on what paper."""

import re
from pathlib import Path

from PySide6.QtCore import QLocale, QStandardPaths
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFileDialog, QLabel, QRadioButton, QWidget

from stocs_desktop.campaign.actions.roster import names_text
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.wording import counted
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.printing.output import print_pages, write_pdf
from stocs_desktop.gui.printing.pages import Page, Paper
from stocs_desktop.gui.printing.party import party_pages
from stocs_desktop.gui.printing.preview import PagePreview
from stocs_desktop.gui.printing.sheet import blank_pages, sheet_pages
from stocs_desktop.gui.widgets.controls import set_note
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.text import caption, tidy

_Country = QLocale.Country
_LETTER_COUNTRIES = (
    *(_Country.UnitedStates, _Country.Canada, _Country.Mexico, _Country.PuertoRico, _Country.Philippines),
    *(_Country.Belize, _Country.Chile, _Country.Colombia, _Country.CostaRica, _Country.ElSalvador),
    *(_Country.Guatemala, _Country.Nicaragua, _Country.Panama, _Country.Venezuela),
)


def _file_name(title: str) -> str:
    """Without the characters that some system forbids."""
    stem = tidy(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", title)).strip(". ")
    return f"{stem or 'Sheet'}.pdf"


class PrintDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, ids: tuple[str, ...]) -> None:
        super().__init__(parent, "printing/print", "Print", "Save PDF…", 36)
        self._view, self._ids = live.view, ids
        self.pages: list[Page] = []
        self._title = ""
        child = self.form.child
        self.sheets, self.party, self.blank, self.a4, self.letter = (
            child(QRadioButton, name) for name in ("sheets", "party", "blank", "a4", "letter")
        )
        self.referee_notes, self.page_count = child(QCheckBox, "referee_notes"), child(QLabel, "page_count")
        self.preview = PagePreview(self)
        self.form.fill("preview", self.preview)
        self.print_button = self.buttons.addButton("Print…", QDialogButtonBox.ButtonRole.ActionRole)
        self.print_button.setAutoDefault(False)
        self.print_button.clicked.connect(self._print)

        if ids:
            whose = f"{len(ids)} sheets" if len(ids) > 1 else f"Sheet for {names_text(self._view, ids)}"
            self.sheets.setText(caption(whose, 200))
        self.sheets.setEnabled(bool(ids))
        self.party.setEnabled(bool(self._view.party()))
        next(choice for choice in (self.sheets, self.party, self.blank) if choice.isEnabled()).setChecked(True)
        (self.letter if QLocale().territory() in _LETTER_COUNTRIES else self.a4).setChecked(True)
        for choice in (self.sheets, self.party, self.blank, self.a4, self.letter):
            choice.toggled.connect(self._chosen)
        self.referee_notes.toggled.connect(self._lay_out)
        self._lay_out()

    def _chosen(self, checked: bool) -> None:
        if checked:  # the button that gave way reports too
            self._lay_out()

    def _lay_out(self) -> None:
        view, notes = self._view, self.referee_notes.isChecked()
        paper = Paper.Letter if self.letter.isChecked() else Paper.A4
        if self.sheets.isChecked():
            self._title = names_text(view, self._ids)
            self.pages = [page for who in self._ids for page in sheet_pages(view, who, paper, referee_notes=notes)]
        elif self.party.isChecked():
            self._title, self.pages = f"{view.campaign.name} party", party_pages(view, paper, referee_notes=notes)
        else:
            self._title, self.pages = "Blank sheet", blank_pages(view.rulebook, paper)
        self.referee_notes.setEnabled(not self.blank.isChecked())
        self.preview.show_page(self.pages[0])
        self.page_count.setText(("First of " if len(self.pages) > 1 else "") + counted(len(self.pages), "page"))
        set_note(self.error, "")

    def _ask_path(self) -> Path | None:
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        chooser = QFileDialog(self, "Save PDF", folder, "PDF (*.pdf)")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix("pdf")  # added before it asks about replacing a file
        chooser.selectFile(_file_name(self._title))
        path = Path(chooser.selectedFiles()[0]) if chooser.exec() else None
        chooser.deleteLater()
        return path

    def submit(self) -> None:
        if not (path := self._ask_path()):
            raise Refusal  # stays open, with nothing to explain
        write_pdf(self.pages, path, self._title)

    def _print(self) -> None:
        try:
            if print_pages(self.pages, self, self._title):
                self.done(QDialog.DialogCode.Accepted)
        except Refusal as refusal:
            set_note(self.error, str(refusal))
