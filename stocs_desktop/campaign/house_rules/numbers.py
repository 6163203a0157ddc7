"""Figures as people write them: `−5`, `- 5`, `x½`, `0,5`, `1,000`, `$1 000`."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from math import gcd

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.wording import number

DASHES = str.maketrans(dict.fromkeys("−–—‒‑‐", "-"))

_GROUPED = re.compile(r"[1-9][0-9]{0,2}([ ,.'’])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,]([0-9]+))?")
_TWO_WAYS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_DECIMAL = re.compile(r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]{1,2})?")
_FRACTION = re.compile(r"(?:([0-9]+) )?([0-9]+) ?/ ?([1-9][0-9]*)")
_RAISED = re.compile("[¹²³⁰⁴-⁹](?![¹²³⁰⁴-⁹]*⁄)")
_UNIT_BEFORE = re.compile(r"([$€£]|[km]?cr\.?) ?([0-9.,].*)", re.IGNORECASE)
_UNIT_AFTER = re.compile(r"(.*[0-9¼-¾⅐-⅞]) ?([^0-9¼-¾⅐-⅞ .,][^0-9]*)")
_FINEST_FRACTION = 16


class TwoWays(Refusal):
    """A figure such as 1.250, where a fraction would do."""

    def __init__(self, text: str, mark: str) -> None:
        self.text = text
        self.mark = mark
        self.large = text.replace(mark, "")
        self.small = write_figure(float(text.replace(",", ".")))
        super().__init__(f"“{text}” could be {self.large} or {self.small}. Type one of those.")


def plain_figure(value: float) -> str:
    """As a spreadsheet reads it. A zero is added to a figure such as 1.125, which would read two ways."""
    if value == int(value):
        return str(int(value))
    digits = f"{Decimal(repr(value)):f}"
    return f"{digits}0" if _TWO_WAYS.fullmatch(digits) else digits


def write_figure(value: float) -> str:
    """Exact, and never a figure that reads two ways."""
    if value == int(value):
        gap = "\u202f" if abs(value) >= 10_000 else ""
        return f"{int(value):,}".replace(",", gap).replace("-", "−")
    if value == 0.5:
        return number(value)
    return plain_figure(value)


def split_unit(text: str) -> tuple[str, str]:
    """The figure, and whatever unit is written with it: `2kg`, `40 ft`, `Cr40`."""
    if before := _UNIT_BEFORE.fullmatch(text):
        return before[2], before[1]
    if len(text) < 80 and (after := _UNIT_AFTER.fullmatch(text)):
        return after[1], after[2]
    return text, ""


def _is_a_fraction(top: int, bottom: int) -> bool:
    """`3/4` is one. `100/50` and `20/40` are two figures, such as a short and a long range."""
    in_lowest_terms = top < bottom <= _FINEST_FRACTION and gcd(top, bottom) == 1
    return in_lowest_terms or top == 1 < bottom


def read_figure(text: str, *, whole: bool, decimal_mark: str = "") -> Fraction | None:
    """`decimal_mark` settles 1.250 where it could be either; in a whole number it can only be thousands."""
    spaced = re.sub("([¼-¾⅐-⅞])", r" \1", text)  # or 1½ would become 11/2
    plain = " ".join(unicodedata.normalize("NFKC", spaced).translate(DASHES).replace("⁄", "/").split())
    sign = -1 if plain.startswith("-") else 1
    plain = re.sub(r"^(?:\+/-|[-+±]) ?", "", plain)
    if len(plain) > 40 or _RAISED.search(text):  # a raised digit marks a footnote
        return None
    if not whole and (match := _TWO_WAYS.fullmatch(plain)):
        if not decimal_mark:
            raise TwoWays(plain, match[1])
        point = "." if match[1] == decimal_mark else ""
        return sign * Fraction(plain.replace(match[1], point))
    if match := _GROUPED.fullmatch(plain):
        return sign * Fraction(plain.replace(match[1], "").replace(",", "."))
    if _DECIMAL.fullmatch(plain):
        return sign * Fraction(plain.replace(",", "."))
    match = _FRACTION.fullmatch(plain)
    if match and _is_a_fraction(int(match[2]), int(match[3])):
        return sign * (int(match[1] or 0) + Fraction(int(match[2]), int(match[3])))
    return None
