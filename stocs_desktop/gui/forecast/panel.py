"""The forecast of the fight on screen, under its turn order. It only ever reads the campaign, but for Apply."""

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from stocs_desktop.campaign.forecast.assumptions import ANYONE, Assumptions
from stocs_desktop.campaign.forecast.camps import camps_of, ids_of, why_no_forecast
from stocs_desktop.campaign.forecast.figures import Figures
from stocs_desktop.campaign.forecast.rows import Rows, rows_of_fight
from stocs_desktop.campaign.forecast.trials import Brief, Variant
from stocs_desktop.campaign.forecast.what_ifs import WhatIf, what_ifs
from stocs_desktop.campaign.forecast.words import length_text, margin_text, omissions, threat_text, verdict_of
from stocs_desktop.campaign.model.entities import Fight
from stocs_desktop.campaign.model.view import View
from stocs_desktop.gui.forecast.assumptions import AssumptionsPanel
from stocs_desktop.gui.forecast.outcome_bar import OutcomeBar
from stocs_desktop.gui.forecast.reader import FightReader
from stocs_desktop.gui.forecast.runner import Runner
from stocs_desktop.gui.forecast.tables import FatesTable, WhatIfTable
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.look.icons import set_icon
from stocs_desktop.gui.look.room import follow_room, room
from stocs_desktop.gui.look.theme import colour, theme
from stocs_desktop.gui.widgets.controls import ElidedLabel, set_note, set_role
from stocs_desktop.gui.widgets.rows import RowView

_SETTLE_MS = 30  # so that an action is on screen before the forecast follows it
_SHOW_EVERY_MS = 200


class ForecastPanel(Panel):
    def __init__(self, live: LiveCampaign, assumptions: AssumptionsPanel, parent: QWidget) -> None:
        super().__init__(live, "forecast/panel", parent)
        self.setProperty("role", "base")
        child = self.form.child
        self.assumptions = assumptions
        self.runner = Runner(self)
        self._assumed: dict[str, Assumptions] = {}  # by fight
        self._what_ifs: list[WhatIf] = []
        self._copy = self.view  # of the fight that the figures are for, which may have changed since
        self._names: dict[str, str] = {}
        self.count = child(ElidedLabel, "count")
        self.word = child(QLabel, "word")
        self.reason = child(ElidedLabel, "reason")
        self.threat = child(ElidedLabel, "threat")
        self.length = child(ElidedLabel, "length")
        self.left_out = child(QLabel, "left_out")
        self.hint = child(QLabel, "hint")
        self.read = child(QPushButton, "read")
        self.show_assumptions = child(QPushButton, "show_assumptions")
        self.show_tables = child(QPushButton, "show_tables")
        self.bar = OutcomeBar(self)
        self.form.fill("bar", self.bar)
        self.fates = FatesTable(child(RowView, "fates"))
        self.changes = WhatIfTable(child(RowView, "changes"))
        set_icon(self.read, "book-open", "accent", 14)
        set_icon(child(QLabel, "threat_icon"), "crosshair", size=18)
        set_icon(child(QLabel, "length_icon"), "hourglass", size=18)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._follow_fight)
        self._showing = QTimer(self, interval=_SHOW_EVERY_MS)
        self._showing.timeout.connect(self._show_figures)
        self.read.clicked.connect(self._read_a_fight)
        self.changes.applied.connect(self._apply)
        self.runner.failed.connect(self._show_fault)
        assumptions.changed.connect(self._assume)
        assumptions.more.clicked.connect(self._run_more)
        theme().changed.connect(self._show_figures)
        follow_room(self, self._fit_words)

    def _fit_words(self) -> None:
        """Smaller letters say more than a shortened sentence."""
        is_narrow = room().is_narrow
        for label in (self.word, self.reason):
            set_role(label, "title" if is_narrow else "hero")
        for label in (self.threat, self.length):
            set_role(label, "label" if is_narrow else "heading")

    def set_tables_shown(self, shown: bool) -> None:
        self.form.child(QWidget, "tables").setVisible(shown)
        self.show_tables.setText("Fewer figures" if shown else "More figures")
        # At once, or its splitter would hold it to the old least height.
        for part in (self.form.child(QWidget, "figures"), self.form.widget):
            part.updateGeometry()

    @property
    def busy(self) -> bool:
        return self._settling.isActive() or self._showing.isActive()

    def refresh(self) -> None:
        self._settling.start()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow_fight()

    def hideEvent(self, event: QHideEvent) -> None:
        self._settling.stop()
        self._showing.stop()
        self.runner.pause()

    def _assume(self, assumed: Assumptions) -> None:
        self._assumed[self.view.campaign.fight] = assumed
        self._follow_fight()

    def _apply(self, place: int) -> None:
        """A change to the fight itself is an ordinary action, which can be undone."""
        if self._settling.isActive():  # it was offered for the fight as it was
            return
        what_if = self._what_ifs[place]
        if action := what_if.action():
            self.live.do(action)
        else:
            self._assume(what_if.variant.assumptions)

    def _run_more(self) -> None:
        self.runner.run_more()
        self._showing.start()

    def _read_a_fight(self) -> None:
        if self.runner.trials:
            FightReader(self, self.runner.trials, self.runner.figures[0]).open()

    def _show_hint(self, hint: str) -> None:
        set_note(self.hint, hint)
        self.form.child(QWidget, "figures").setVisible(not hint)
        self.read.setVisible(not hint)
        if hint:
            self._showing.stop()
            self.count.setText("")

    def _show_fault(self, fault: str) -> None:
        self._show_hint(f"This fight cannot be forecast. {fault}")

    def _follow_fight(self) -> None:
        self._settling.stop()
        view = self.view
        hint = why_no_forecast(view)
        self._show_hint(hint)
        self.assumptions.setEnabled(not hint)
        if hint or not view.fight:
            self.runner.start(None)
            return
        brief = self._brief(view.fight)
        if brief == self.runner.brief:
            self.runner.resume()
        else:
            self._copy = View(Rows(brief.rows, brief.rulebook))
            self.runner.start(brief)
        self._showing.start()
        self._show_figures()

    def _brief(self, fight: Fight) -> Brief:
        view = self.view
        camps = camps_of(view, fight)
        assumed = self._assumed.get(fight.id, Assumptions())
        if assumed.medic not in (ANYONE, "", *ids_of(camps.party)):
            assumed = replace(assumed, medic=ANYONE)
        self.assumptions.show_assumptions(view, camps, assumed)
        left_out = omissions(view, fight, camps, assumed)
        set_note(self.left_out, f"Left out: {'; '.join(left_out)}." if left_out else "")
        self._names = {who: view.participant(who).name for who in ids_of(camps.players)}
        self._what_ifs = what_ifs(view, fight, camps, assumed)
        variants = (Variant(assumed), *(what_if.variant for what_if in self._what_ifs))
        return Brief(rows_of_fight(view), view.records.rulebook(), variants)

    def _show_figures(self) -> None:
        if not self.runner.busy:
            self._showing.stop()
        if not self.runner.figures:
            return
        figures = self.runner.figures[0]
        self.bar.show_figures(figures)
        self.fates.show_fates(self._names, figures)
        self.changes.show_what_ifs([what_if.title for what_if in self._what_ifs], self.runner.figures)
        self.read.setEnabled(figures.fights > 0)
        if figures.fights:
            self._show_words(figures)
        else:
            self._show_verdict("", "Playing the fight…", "muted", "dices")
            for label in (self.count, self.threat, self.length):
                label.setText("")

    def _show_words(self, figures: Figures) -> None:
        fights = "1 simulated fight" if figures.fights == 1 else f"{figures.fights:,} simulated fights"
        so_far = " so far" if self.runner.busy else ""
        self.count.setText(f"{fights}{so_far}. Margin of error {margin_text(figures)}.")
        verdict = verdict_of(figures)
        self._show_verdict(f"{verdict.word}:", verdict.reason, verdict.tone, verdict.icon)
        self.threat.setText(threat_text(self._copy, figures))
        self.length.setText(length_text(self._copy.get(Fight, self._copy.campaign.fight), figures))

    def _show_verdict(self, word: str, reason: str, tone: str, icon: str) -> None:
        self.reason.setText(reason)
        style = f"color: {colour(tone).name()};"
        if word != self.word.text() or style != self.word.styleSheet():
            set_note(self.word, word)
            self.word.setStyleSheet(style)
            set_icon(self.form.child(QLabel, "verdict_icon"), icon, tone, 22)
