"""Every running timer, soonest first, with the most urgent patient one click from treatment."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from stocs_desktop.campaign.engine.clock import describe_timer, is_followed, kind_of
from stocs_desktop.campaign.engine.listed_timers import listed_timers
from stocs_desktop.campaign.engine.timers import Timer
from stocs_desktop.campaign.model.entities import Character, Combatant, Fight
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.text.wording import countdown_text, time_text
from stocs_desktop.gui.game_ui import game_ui_of
from stocs_desktop.gui.health.care import Care
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.rows import ROOT, Index, RowModel, RowView

PAGE = 20


class TimerModel(RowModel[Timer]):
    def __init__(self, view: View, parent: QObject) -> None:
        super().__init__(self._row, parent)
        self._view = view
        self._limit = PAGE
        self._more = False

    def _row(self, timer: Timer) -> Row:
        badge, what = describe_timer(self._view, timer)
        now = self._view.now
        detail = f"{what} at {time_text(timer.ends, now)}"
        tone = badge.tone if badge.tone == "danger" else "text"
        item = Item(badge, detail, countdown_text(timer.ends - now), tone)
        return Row((item,), tips=((badge.text, detail),))

    def catch_up(self) -> None:
        timers = listed_timers(self._view, self._limit)
        self._more = len(timers) == self._limit
        self.show(timers)

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return self._more and not parent.isValid()

    def fetchMore(self, parent: Index = ROOT) -> None:
        if self.canFetchMore(parent) and not self.changing:
            self._limit += PAGE
            self.catch_up()


class TimersPanel(Panel):
    ignores = frozenset({Combatant, Fight})
    ignores_log = True
    picked = Signal(str)  # the character whose timer was clicked

    def __init__(self, live: LiveCampaign, care: Care, parent: QWidget) -> None:
        super().__init__(live, "timers/panel", parent)
        self.setProperty("role", "base")
        self.model = TimerModel(self.view, self)
        self.timers = self.form.child(RowView, "timers")
        self.timers.attach(self.model, "Wounds start their own timers. Add yours for anything else.")
        self.timers.setMinimumHeight(lines(1))  # the medic's words may wrap, which a splitter does not allow for
        self.setMinimumSize(lines(15), lines(8.5))
        self.treatment = game_ui_of(live.view).medic_box(live, care, self.form.widget)
        self.form.fill("treatment", self.treatment)
        self.timers.selectionModel().selectionChanged.connect(self._choose_patient)
        self.timers.clicked.connect(self._pick)
        self.timers.doubleClicked.connect(self._edit)
        self.form.child(QPushButton, "add").clicked.connect(self.add)
        command(self.timers, "Edit timer…", self._edit, "F2")
        command(self.timers, "Remove timer", self._remove, "Del", "Backspace")
        self.timers.offer_commands()
        self._preferred = ""

    def refresh(self) -> None:
        self.model.catch_up()
        self._choose_patient()

    def prefer(self, who: str) -> None:
        """Offer to treat this character, if they need it."""
        if who == self._preferred:
            return
        self._preferred = who
        if not self.isVisible():  # its timers may be of people who have gone since
            self.redraw()
            return
        if any(timer.owner == who for timer in self._urgent()):
            self.timers.clearSelection()
        self._choose_patient()

    def _urgent(self) -> list[Timer]:
        timers = (timer for timer in self.model.keys if kind_of(self.view, timer).wants_medic)
        urgent = (timer for timer in timers if self.view.state(timer.owner).needs_treatment)
        return sorted(urgent, key=lambda timer: (timer.ends, not is_followed(self.view, timer)))

    def stabilise(self, who: str) -> None:
        if not self.view.find(Character, who) or not self.view.state(who).needs_treatment:
            self.live.refused.emit(Refusal(f"{self.view.participant(who).name} has nothing to stabilise."))
            return
        self.treatment.set_patient(who)
        self.treatment.stabilise_now()

    def _choose_patient(self) -> None:
        if self.model.changing:
            return
        selected = self.timers.selected_key()
        urgent = self._urgent()
        patients = [timer.owner for timer in urgent]
        if selected in urgent:
            self.treatment.set_patient(selected.owner, int(selected.key))
        elif self._preferred in patients:
            self.treatment.set_patient(self._preferred)
        else:
            self.treatment.set_patient(next(iter(patients), ""))

    def _pick(self) -> None:
        timer = self.timers.selected_key()
        if timer and self.view.find(Character, timer.owner):
            self.picked.emit(timer.owner)

    def add(self) -> None:
        self._open(None)

    def _edit(self) -> None:
        if timer := self.timers.selected_key():
            self._open(timer)

    def _open(self, timer: Timer | None) -> None:
        from stocs_desktop.gui.timers.dialog import TimerDialog

        TimerDialog(self.live, self, timer).open()

    def _remove(self) -> None:
        if timer := self.timers.selected_key():
            self.live.do(kind_of(self.view, timer).retiming(timer, None))
