"""Everything that changes a campaign is an action."""

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.rules.common.values import Value


class Action(Value, tag=True):
    """Data, so that it can wait for dice across a restart and be kept with its step in the history.

    Each has a `tag`, which is its name in the file and never changes.
    """

    def apply(self, draft: Draft) -> str:
        """Change the draft, and return the name that Undo shows. The same dice give the same result."""
        raise NotImplementedError

    @property
    def merge_key(self) -> str:
        """Consecutive actions with one key are a single undo step."""
        return ""
