"""Changing when a cloud forms or clears."""

from msgspec.structs import replace

from stocs_desktop.rules.stocs.explosives.smoke import Cloud


def forming_at(cloud: Cloud, when: int | None, now: int) -> Cloud:
    """It lasts as long as before, from when it forms. With no time, it has formed now."""
    lasting = cloud.ends - (cloud.forms or now)
    return replace(cloud, forms=when, ends=(when or now) + lasting)


def clearing_at(cloud: Cloud, when: int) -> Cloud:
    """One that would clear before it formed counts as formed."""
    forms = cloud.forms if cloud.forms and cloud.forms < when else None
    return replace(cloud, forms=forms, ends=when)
