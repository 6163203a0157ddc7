"""Moving the clock, and the referee's own timers."""

from msgspec import field
from msgspec.structs import replace

from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.clock import EVERY_KIND, pass_time
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.model.entities import Reminder, new_id
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.wording import span_text


class AdvanceTime(Action, tag="AdvanceTime"):
    seconds: int
    stop: bool = True

    def apply(self, draft: Draft) -> str:
        if self.seconds <= 0:
            raise Refusal("Time only moves forward. Undo takes it back.")
        start = draft.now
        pass_time(draft, self.seconds, EVERY_KIND * self.stop)
        return f"advancing {span_text(draft.now - start)}"


class SetReminder(Action, tag="SetReminder"):
    name: str
    seconds: int
    id: str = field(default_factory=new_id)

    def apply(self, draft: Draft) -> str:
        ends, old = draft.now + self.seconds, draft.find(Reminder, self.id)
        draft.put(replace(old, name=self.name, ends=ends) if old else Reminder(self.id, self.name, ends))
        return f"setting the timer {self.name}"


class RemoveReminder(Action, tag="RemoveReminder"):
    id: str

    def apply(self, draft: Draft) -> str:
        name = draft.get(Reminder, self.id).name
        draft.remove(Reminder, self.id)
        return f"removing the timer {name}"


class RenameCampaign(Action, tag="RenameCampaign"):
    name: str

    def apply(self, draft: Draft) -> str:
        draft.put(replace(draft.campaign, name=self.name))
        return "renaming the campaign"
