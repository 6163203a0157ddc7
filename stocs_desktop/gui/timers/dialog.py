"""Setting a timer of the referee's own, or changing the time left on any."""

from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from stocs_desktop.campaign.actions.reminders import SetReminder
from stocs_desktop.campaign.engine.clock import describe_timer, kind_of
from stocs_desktop.campaign.engine.timers import Timer
from stocs_desktop.campaign.model.entities import new_id
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.time_of_day import is_time_of_day, wait_until
from stocs_desktop.campaign.text.wording import span_text, time_text
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.widgets.dialog import FormDialog, required_name


class TimerDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, timer: Timer | None = None) -> None:
        super().__init__(parent, "timers/timer", "Edit timer" if timer else "Add timer", "Set")
        self._live = live
        self._timer = timer
        self.name = self.form.child(QLineEdit, "name")
        self.span = self.form.child(QLineEdit, "span")
        self.reading = self.form.child(QLabel, "reading")
        self.span.textChanged.connect(self._show_reading)
        if timer:
            badge, _ = describe_timer(live.view, timer)
            self.name.setText(badge.text)
            self.name.setEnabled(kind_of(live.view, timer).own_name)
            self.span.setText(span_text(timer.ends - live.view.now))
            self.span.setFocus()

    def _seconds(self) -> int:
        """Here `3:51` is minutes and seconds, as the list of timers shows them."""
        view = self._live.view
        text = self.span.text()
        if is_time_of_day(text):
            return wait_until(text, view.now)
        return view.parse_span(text)

    def _show_reading(self) -> None:
        now = self._live.view.now
        try:
            seconds = self._seconds()
        except Refusal:
            self.reading.clear()
        else:
            self.reading.setText(f"Due in {span_text(seconds)}, at {time_text(now + seconds, now)}.")

    def submit(self) -> None:
        timer = self._timer
        name = required_name(self.name)
        seconds = self._seconds()
        if not timer:
            self._live.attempt(SetReminder(name=name, seconds=seconds, id=new_id()))
            return
        kind = kind_of(self._live.view, timer)
        if kind.own_name:
            self._live.attempt(SetReminder(name=name, seconds=seconds, id=timer.owner))
        else:
            self._live.attempt(kind.retiming(timer, seconds))
