"""Figures as people write them: `−5`, `- 5`, `x½`, `0,5`, `1,000`, `$1 000`."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.wording import number

DASHES = str.maketrans(dict.fromkeys("−–—‒‑‐", "-"))

_GROUPED = re.compile(r"[1-9][0-9]{0,2}([ ,.'’])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,]([0-9]+))?")
_TWO_WAYS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_DECIMAL = re.compile(r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]{1,2})?")
_FRACTION = re.compile(r"(?:([0-9]+) )?([0-9]+) ?/ ?([1-9][0-9]*)")


class TwoWays(Refusal):
    """A figure such as 1.250, where a fraction would do."""

    def __init__(self, text: str, mark: str) -> None:
        self.text, self.mark = text, mark
        self.large, self.small = text.replace(mark, ""), write_figure(float(text.replace(",", ".")))
        super().__init__(f"“{text}” could be {self.large} or {self.small}. Type one of those.")


def write_figure(value: float) -> str:
    """Exact, and never a figure that reads two ways."""
    if value == int(value):
        return f"{int(value):,}".replace(",", "\u202f" * (abs(value) >= 10_000)).replace("-", "−")
    if value == 0.5:
        return number(value)
    digits = f"{Decimal(repr(value)):f}"
    return digits + "0" * bool(_TWO_WAYS.fullmatch(digits))


def read_figure(text: str, *, whole: bool, decimal_mark: str = "") -> Fraction | None:
    """`decimal_mark` settles 1.250 where it could be either; in a whole number it can only be thousands."""
    spaced = re.sub("([¼-¾⅐-⅞])", r" \1", text)  # or 1½ would become 11/2
    plain = " ".join(unicodedata.normalize("NFKC", spaced).translate(DASHES).replace("⁄", "/").split())
    sign = -1 if plain.startswith("-") else 1
    plain = re.sub(r"^(?:\+/-|[-+±]) ?", "", plain)
    if len(plain) > 40:
        return None
    if not whole and (match := _TWO_WAYS.fullmatch(plain)):
        if not decimal_mark:
            raise TwoWays(plain, match[1])
        return sign * Fraction(plain.replace(match[1], "." if match[1] == decimal_mark else ""))
    if match := _GROUPED.fullmatch(plain):
        return sign * Fraction(plain.replace(match[1], "").replace(",", "."))
    if _DECIMAL.fullmatch(plain):
        return sign * Fraction(plain.replace(",", "."))
    if match := _FRACTION.fullmatch(plain):
        return sign * (int(match[1] or 0) + Fraction(int(match[2]), int(match[3])))
    return None
