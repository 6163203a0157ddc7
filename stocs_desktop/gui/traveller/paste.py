"""Pasted stat blocks, beside what was understood of them."""

from html import escape

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QApplication, QCheckBox, QPlainTextEdit, QTextBrowser, QWidget

from stocs_desktop.campaign.actions.combatants import Arrival
from stocs_desktop.campaign.model.entities import ROLE_NAMES
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.traveller.actions.newcomers import AddNewcomers, Newcomer
from stocs_desktop.campaign.traveller.bodies import rules_of
from stocs_desktop.campaign.traveller.stat_blocks.block import StatBlock
from stocs_desktop.campaign.traveller.stat_blocks.reading import read_stat_blocks
from stocs_desktop.campaign.traveller.stat_blocks.telling import doubts_of, facts_of, title_of
from stocs_desktop.exchange.holdings import is_home
from stocs_desktop.gui.combat.arrival import ArrivalBox
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.look.theme import colour, lines
from stocs_desktop.gui.widgets.controls import Choice, set_note
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.text import caption
from stocs_desktop.rules.traveller.rulebook import TravellerRulebook

_TYPING_PAUSE_MS = 200


def _row(label: str, text: str, tone: str = "text") -> str:
    cells = f'<td width="{lines(4.5)}" style="color: {colour("muted").name()}">{escape(label)}</td>'
    shown = escape(text).replace("\n", "<br>")
    return f'<tr>{cells}<td style="color: {colour(tone).name()}">{shown}</td></tr>'


def _block_html(rulebook: TravellerRulebook, block: StatBlock) -> str:
    if block.fault:
        rows = [_row("Cannot add", block.fault, "danger")]
    else:
        rows = [_row(label, text) for label, text in facts_of(rulebook, block).items()]
        rows += [_row("Check", doubt, "warning") for doubt in doubts_of(rulebook, block)]
    return f'<h3>{escape(title_of(block))}</h3><table cellspacing="0" cellpadding="1">{"".join(rows)}</table>'


class PasteDialog(FormDialog):
    made = Signal(str)

    def __init__(self, live: LiveCampaign, parent: QWidget, *, join: bool) -> None:
        super().__init__(parent, "traveller/paste", "Paste stat blocks", "Add", 54)
        self._live = live
        self.blocks: list[StatBlock] = []
        child = self.form.child
        self.text = child(QPlainTextEdit, "text")
        self.preview = child(QTextBrowser, "preview")
        self.role = child(Choice, "role")
        self.join = child(QCheckBox, "join")
        self.arrival = ArrivalBox(live.view, self.form, Arrival())
        at_home = is_home(live.view)
        self.role.set_items(ROLE_NAMES.items())
        self.role.set_value("player" if at_home else "npc")
        child(QWidget, "placing").setVisible(not at_home)
        self.join.setChecked(join)
        self.arrival.setVisible(join)
        self.join.toggled.connect(self.arrival.setVisible)
        self.preview.setMinimumHeight(lines(18))
        self.text.setPlainText(QApplication.clipboard().text())
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._read)
        self.text.textChanged.connect(self._pause.start)
        command(self, "Add", self.accept, "Ctrl+Return", "Ctrl+Enter")
        self._read()
        if self.blocks:
            self.ok.setFocus()
        else:
            self.text.setFocus()

    def _read(self) -> None:
        rulebook = rules_of(self._live.view)
        set_note(self.error, "")
        try:
            self.blocks = read_stat_blocks(rulebook, self.text.toPlainText())
        except Refusal as refusal:
            self.blocks = []
            self.preview.setPlainText(str(refusal))
        else:
            scrolled = self.preview.verticalScrollBar().value()
            self.preview.setHtml("".join(_block_html(rulebook, block) for block in self.blocks))
            self.preview.verticalScrollBar().setValue(scrolled)
        self.ok.setText(caption(f"Add {self._who_is_added()}".strip(), 240))

    def _who_is_added(self) -> str:
        if len(self.blocks) > 1:
            return f"{sum(block.count for block in self.blocks)} characters"
        return "".join(map(title_of, self.blocks))

    def submit(self) -> None:
        if self._pause.isActive() or not self.blocks:  # the preview is behind, or there is a refusal to repeat
            self.blocks = read_stat_blocks(rules_of(self._live.view), self.text.toPlainText())
        blocks = self.blocks
        for block in blocks:
            if block.fault:
                raise Refusal(f"{block.name}: {block.fault} Mend the text, or delete that block.")
        join = self.join.isChecked()
        action = AddNewcomers(
            newcomers=tuple(
                Newcomer(block.name, block.profile, "\n".join(block.notes), block.count) for block in blocks
            ),
            role=self.role.value,
            join=join,
            arrival=self.arrival.arrival() if join else Arrival(),
        )
        self._live.attempt(action)
        self.made.emit(action.first_id)
