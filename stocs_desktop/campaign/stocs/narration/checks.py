"""A d20 task in words."""

from stocs_desktop.campaign.stocs.check_words import check_text, verdict_text
from stocs_desktop.campaign.text.story import Story
from stocs_desktop.campaign.text.wording import capitalised
from stocs_desktop.rules.stocs.tasks import Check


def outcome_text(check: Check, passed: str, failed: str) -> str:
    return f"{check_text(check)}: {passed if check.success else failed}"


def check_outline(check: Check) -> str:
    return "Success" if check.success else "Failure"


def check_story(title: str, check: Check) -> Story:
    result = capitalised(f"{verdict_text(check)} by {check.margin}")
    return Story(title, result, (check_text(check),), "text", outline=check_outline(check))
