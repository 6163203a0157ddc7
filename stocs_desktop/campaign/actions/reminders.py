"""The referee's own timers."""

from msgspec import field
from msgspec.structs import replace

from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.timers import Timer, TimerKind
from stocs_desktop.campaign.model.entities import Reminder, new_id
from stocs_desktop.campaign.model.events import TimeRanOut
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.model.view import View


class RetimeReminder(Action, tag="RetimeReminder", kw_only=True):
    """With no time, it is removed."""

    id: str
    seconds: int | None

    def apply(self, draft: Draft) -> str:
        reminder = draft.get(Reminder, self.id)
        if self.seconds is None:
            draft.remove(Reminder, self.id)
            return f"removing the timer {reminder.name}"
        draft.put(replace(reminder, ends=draft.now + self.seconds))
        return f"setting the timer {reminder.name}"


def _describe(view: View, timer: Timer) -> tuple[Badge, str]:
    return Badge(view.get(Reminder, timer.owner).name, "muted", "clock"), "Due"


def _fall_due(draft: Draft, timer: Timer) -> bool:
    reminder = draft.get(Reminder, timer.owner)
    draft.remove(Reminder, reminder.id)
    draft.log(TimeRanOut(reminder.name), secret=True)
    return True


REMINDER = TimerKind(
    describe=_describe,
    fall_due=_fall_due,
    retiming=lambda timer, seconds: RetimeReminder(id=timer.owner, seconds=seconds),
    followed="always",
    urgent=True,
    own_name=True,
)


class SetReminder(Action, tag="SetReminder", kw_only=True):
    name: str
    seconds: int
    id: str = field(default_factory=new_id)

    def apply(self, draft: Draft) -> str:
        ends = draft.now + self.seconds
        old = draft.find(Reminder, self.id)
        draft.put(replace(old, name=self.name, ends=ends) if old else Reminder(self.id, self.name, ends))
        return f"setting the timer {self.name}"
