"""The one place where events become words."""

from stocs_desktop.campaign.narration.stories import narrate
from stocs_desktop.campaign.narration.strikes import Story, blow_text

__all__ = ["Story", "blow_text", "narrate"]
