"""A typed time of day, such as `22:00`, as the wait until it next comes."""

import re

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.rules.common.time import DAY, HOUR, MINUTE

_NAMED = {"noon": "12:00", "midday": "12:00", "midnight": "0:00"}
_UNTIL = re.compile(r"(?:until|till?|to|at)\s+")
_HALF_DAY = r"(?P<half>[ap])\.?m\.?"
_CLOCK = re.compile(rf"(?P<hour>\d{{1,2}})(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?)?\s*(?:{_HALF_DAY})?")


def is_time_of_day(text: str) -> bool:
    """Whether its words say so. A bare `3:51` could also be a length, so each field decides that for itself."""
    plain = text.strip().lower()
    return plain in _NAMED or bool(_UNTIL.match(plain) or re.search(rf"\d\s*{_HALF_DAY}$", plain))


def wait_until(text: str, now: int) -> int:
    """Read `22:00`, `10pm`, `until 6:30` or `noon`. The present time of day is a whole day away."""
    plain = _UNTIL.sub("", text.strip().lower(), count=1)
    unreadable = Refusal(f"“{text.strip()}” is not a time of day, such as 22:00 or 10pm.")
    written = _CLOCK.fullmatch(_NAMED.get(plain, plain))
    if not written:
        raise unreadable
    hour = int(written["hour"])
    minute = int(written["minute"] or 0)
    second = int(written["second"] or 0)
    if written["half"]:
        if not 1 <= hour <= 12:
            raise unreadable
        hour %= 12
        if written["half"] == "p":
            hour += 12
    moment = hour * HOUR + minute * MINUTE + second
    if minute >= 60 or second >= 60 or moment > DAY:
        raise unreadable
    return (moment - now) % DAY or DAY
