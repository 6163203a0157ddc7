"""A d20 roll in words."""

from stocs_desktop.campaign.text.wording import percent, sum_text
from stocs_desktop.rules.common.terms import Terms, total
from stocs_desktop.rules.stocs.tasks import Check, chance


def chance_text(terms: Terms) -> str:
    """The chance of passing a task with these terms."""
    return percent(chance(total(terms)))


def verdict_text(check: Check) -> str:
    verdict = "success" if check.success else "failure"
    return f"critical {verdict}" if check.critical else verdict


def check_text(check: Check) -> str:
    return f"{sum_text(check.terms)}, rolled {check.roll}"
