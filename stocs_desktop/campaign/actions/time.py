"""Moving the clock, and naming the campaign."""

from msgspec.structs import replace

from stocs_desktop.campaign.engine.action import Action, Inputs
from stocs_desktop.campaign.engine.clock import pass_time
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.wording import span_text
from stocs_desktop.rules.common.terms import Terms


class AdvanceTime(Action, tag="AdvanceTime", kw_only=True):
    seconds: int
    stop: bool = True

    def apply(self, draft: Draft) -> str:
        if self.seconds <= 0:
            raise Refusal("Time only moves forward. Undo takes it back.")
        start = draft.now
        pass_time(draft, self.seconds, stop_at="any" if self.stop else "none")
        return f"advancing {span_text(draft.now - start)}"

    def inputs(self) -> Inputs:
        return {"seconds": self.seconds}

    def amended(self, inputs: Inputs, correction: Terms) -> Action:
        return replace(self, seconds=inputs["seconds"])


class RenameCampaign(Action, tag="RenameCampaign", kw_only=True):
    name: str

    def apply(self, draft: Draft) -> str:
        draft.put(replace(draft.campaign, name=self.name))
        return "renaming the campaign"
