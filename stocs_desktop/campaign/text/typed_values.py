"""Reading typed dice, distances and lengths of time."""

import re
from fractions import Fraction

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.rules.common.dice import Pool
from stocs_desktop.rules.common.dice_notation import LimitError, NotationError, read_pool
from stocs_desktop.rules.common.time import DAY, HOUR, MINUTE, MONTH, WEEK

YEAR = 365 * DAY


SPAN_LIMIT = 100 * YEAR


_UNITS = {
    "seconds": 1,
    "secs": 1,
    "minutes": MINUTE,
    "mins": MINUTE,
    "hours": HOUR,
    "hrs": HOUR,
    "days": DAY,
    "weeks": WEEK,
    "wks": WEEK,
    "months": MONTH,
    "years": YEAR,
    "yrs": YEAR,
}


_PIECE = re.compile(r"(\d{1,12}(?:[.,]\d{1,2})?|[.,]\d{1,2}|an?\b)\s*([a-z]+)\.?(?:\s*(?:,|and))?\s*")


def parse_pool(text: str) -> Pool:
    """Read `2d10+10`, `2D10 − 1`, `d10` or a plain number. Nothing is no damage."""
    try:
        return read_pool(text)
    except LimitError as error:
        raise Refusal(str(error)) from error
    except NotationError as error:
        raise Refusal(f"“{text.strip()}” is not a roll of d10s. Type it like 2d10+10.") from error


def parse_metres(text: str, whose: str) -> float:
    if not (match := re.fullmatch(r"([0-9]{1,5}(?:[.,][0-9]{0,2})?|[.,][0-9]{1,2})\s*m?", text.strip().lower())):
        raise Refusal(f"{whose}: “{text}” is not a distance in metres.")
    return float(match[1].replace(",", "."))


def parse_span(text: str, round_seconds: int) -> int:
    """Read `10 min`, `1h 30m`, `1,5 hours`, `3 rounds`, `a week`, `3:51` (minutes) or `1:30:00`."""
    text = text.strip().lower()
    if re.fullmatch(r"\d{1,6}(:[0-5]\d){1,2}", text):
        seconds = sum(int(part) * 60**place for place, part in enumerate(reversed(text.split(":"))))
    elif re.fullmatch(r"[\d.,]+", text):
        raise Refusal(f"{text} what? Add a unit, such as {text} min or {text} hours.")
    elif not text or _PIECE.sub("", text):
        raise Refusal("Type a length of time, such as 10 min, 2 h 30 min, 3 rounds or 1 week.")
    else:
        units = _UNITS | {"rounds": round_seconds}
        length = Fraction()
        for amount, unit in _PIECE.findall(text):
            size = next((size for name, size in units.items() if name.startswith(unit)), None)
            if size is None:
                raise Refusal(f"“{unit}” is not a unit of time. Use rounds, s, min, h, days, weeks or months.")
            length += size * (1 if amount[0] == "a" else Fraction(amount.replace(",", ".")))
        seconds = int(length)
    if not 0 < seconds <= SPAN_LIMIT:
        raise Refusal("A length of time must be between 1 second and 100 years.")
    return seconds
