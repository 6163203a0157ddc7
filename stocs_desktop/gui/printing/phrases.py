"""Wording that every game's pages share."""

from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.text.wording import time_text


def dotted(*parts: str) -> str:
    return "  ·  ".join(filter(None, parts))


def dateline(view: View) -> str:
    """Printed clocks mean nothing without the time at which they were true."""
    return dotted(view.campaign.name, time_text(view.now))
