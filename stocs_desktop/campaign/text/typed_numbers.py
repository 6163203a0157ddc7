"""Numbers and sums as they are typed into a field. Two numbers are never run together."""

import re
from collections.abc import Callable
from fractions import Fraction

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.rules.common.terms import nearest

_LENGTH_LIMIT = 100
_DECIMAL = re.compile(r"\d+[.,]?\d*|[.,]\d+")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,'’])\d{3}(?:\1\d{3})*")
# Groups before the last may have two figures, as in India.
_MONEY = re.compile(r"(?P<dollars>\d*|[1-9]\d{0,2}(?:[.,'’\s]\d{2,3})*[.,'’\s]\d{3})(?:[.,](?P<cents>\d{0,2}))?")


def plain_minus(text: str) -> str:
    return text.replace("−", "-").replace("–", "-")


def read_decimal(text: str) -> Fraction:
    """`0.5` and `0,5` are alike, whatever the region."""
    return _read_sum(text, _decimal)


def read_whole(text: str) -> int:
    """A mark before three figures groups thousands."""
    value = _read_sum(text, _whole)
    if value.denominator != 1:
        raise Refusal(f"“{text}” is not a whole number.")
    return int(value)


def read_money(text: str) -> int:
    """In whole dollars. A mark before the last one or two figures starts the cents, in any region."""
    value = _read_sum(text, _money)
    dollars = nearest(abs(value.numerator), value.denominator)
    return -dollars if value < 0 else dollars


def _read_sum(text: str, read_term: Callable[[str], Fraction | None]) -> Fraction:
    if len(text) > _LENGTH_LIMIT:
        raise Refusal("That is too long for a number.")
    total = Fraction()
    for term in re.split(r"(?<=.)(?=[+-])", plain_minus(text).strip()):
        value = read_term(term.lstrip("+-").strip())
        if value is None:
            raise Refusal(f"“{text}” is not a number, or a sum such as 10+5.")
        total += -value if term.startswith("-") else value
    return total


def _decimal(term: str) -> Fraction | None:
    return Fraction(term.replace(",", ".")) if _DECIMAL.fullmatch(term) else None


def _whole(term: str) -> Fraction | None:
    return Fraction(re.sub(r"\D", "", term)) if _THOUSANDS.fullmatch(term) else _decimal(term)


def _money(term: str) -> Fraction | None:
    written = _MONEY.fullmatch(term.strip("$ "))
    if not written or not (written["dollars"] or written["cents"]):
        return None
    dollars = re.sub(r"\D", "", written["dollars"])
    return Fraction(f"{dollars or 0}.{written['cents'] or 0}")
