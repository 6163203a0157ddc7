"""Numbers and times in words, and typed times back into seconds."""

import re
from fractions import Fraction

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.rules.common.dice import Pool
from stocs_desktop.rules.common.dice_notation import LimitError, NotationError, read_pool
from stocs_desktop.rules.common.modifier import Modifier
from stocs_desktop.rules.common.terms import Terms, total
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
_PROPER = re.compile(r"^[A-Z]{2}|^\w+ \([A-Z][a-z]")  # an attribute or a skill keeps its capital in a sum
_PIECE = re.compile(r"(\d{1,12}(?:[.,]\d{1,2})?|[.,]\d{1,2}|an?\b)\s*([a-z]+)\.?(?:\s*(?:,|and))?\s*")


def number(value: float) -> str:
    whole, rest = divmod(abs(value), 1)
    digits = f"{whole:.0f}½".lstrip("0") if rest == 0.5 else f"{abs(value):.2f}".rstrip("0").rstrip(".")
    return f"−{digits}" if value < 0 else digits


def signed(value: float) -> str:
    return number(value) if value < 0 else f"+{number(value)}"


def percent(share: float, places: int = 0) -> str:
    return f"{share:.{places}%}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves AAM and the like as they are."""
    return text[:1].upper() + text[1:]


def money(amount: int, separator: str = "\u202f") -> str:
    """The default separator, a thin space, reads the same in every region."""
    return f"{'−' * (amount < 0)}${abs(amount):,}".replace(",", separator)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def sum_text(terms: Terms, *, keep_capitals: bool = False) -> str:
    """Such as `CON 12 − 9 wounds (AAM) = 3`."""
    first, *rest = terms
    parts = [f"{first.name} {number(first.value)}"]
    for term in rest:
        name = term.name if keep_capitals or _PROPER.search(term.name) else term.name[:1].lower() + term.name[1:]
        if term.value:
            parts.append(f"{'+' if term.value > 0 else '−'} {abs(term.value)} {name}")
    return " ".join(parts) + (f" = {number(total(terms))}" if len(parts) > 1 else "")


def modifier_text(row: Modifier) -> str:
    return f"{row.name} {signed(row.modifier)}"


def time_text(seconds: int, today: int | None = None) -> str:
    """Such as `Day 3, 21:14:09`. The day is left out when it is that of `today`."""
    day, rest = divmod(seconds, DAY)
    clock = f"{rest // HOUR:02}:{rest % HOUR // MINUTE:02}:{rest % MINUTE:02}"
    return clock if today is not None and today // DAY == day else f"Day {day + 1}, {clock}"


def span_text(seconds: int) -> str:
    """An exact length of time, such as `4 minutes` or `2 days 3 h`. `parse_span` reads it back."""
    for size, noun in ((WEEK, "week"), (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")):
        if seconds and seconds % size == 0 and (size >= DAY or seconds < (DAY if size == HOUR else HOUR)):
            return counted(seconds // size, noun)
    days, rest = divmod(seconds, DAY)
    parts = [counted(days, "day")] if days else []
    for size, unit in ((HOUR, "h"), (MINUTE, "min"), (1, "s")):
        count, rest = divmod(rest, size)
        parts += [f"{count} {unit}"] if count else []
    return " ".join(parts) or "0 s"


def countdown_text(seconds: int) -> str:
    """Time left, rounded down to fit a narrow column."""
    if seconds < HOUR:
        return f"{seconds // MINUTE}:{seconds % MINUTE:02}"
    return span_text(seconds - seconds % (MINUTE if seconds < DAY else HOUR))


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
