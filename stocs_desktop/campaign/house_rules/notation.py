"""How each kind of cell is written for a referee, read back, and kept within bounds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Any

from stocs_desktop.campaign.house_rules.numbers import DASHES, read_figure, split_unit, write_figure
from stocs_desktop.campaign.house_rules.units import scale_between
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.search import folded
from stocs_desktop.campaign.text.typed_values import parse_pool, parse_span
from stocs_desktop.campaign.text.wording import capitalised, money, span_text
from stocs_desktop.rules.common.dice import DICE_LIMIT, Pool
from stocs_desktop.rules.common.time import MONTH

LIST_LIMIT = 200
BONUS_LIMIT = 999_999

_SIGNS = {"factor": r"^[x×*]|[x×]$", "divisor": r"^[÷/]", "d6": r"(?<=[0-9]) ?d6?$"}
_YES = ("yes", "y", "true", "on", "1", "x", "✓", "✔")
_NO = ("no", "n", "false", "off", "0")


def bare(text: str) -> str:
    """For comparing headings and choices, whatever their case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", folded(text))


def quoted(text: str) -> str:
    """Someone's text inside a message."""
    if len(text) > 40:
        return f"“{text[:40]}…”"
    return f"“{text}”"


class Notation:
    figures = False  # lined up on the right

    def write(self, value: Any) -> str:
        return str(value)

    def read(self, text: str, decimal_mark: str = "") -> Any:
        """Raises a Refusal that gives the cause."""
        raise NotImplementedError

    def check(self, value: Any) -> None:
        """Raises a Refusal if a value of the right type is out of bounds."""

    @property
    def wanted(self) -> str:
        raise NotImplementedError

    def unread(self, text: str) -> Refusal:
        return Refusal(f"{quoted(text)} is not {self.wanted}.")


@dataclass(frozen=True)
class Number(Notation):
    whole: bool
    least: float
    most: float
    unit: str = "plain"
    currency: str = "$"
    figures = True

    def write(self, value: float) -> str:
        figure = write_figure(value)
        match self.unit:
            case "plain":
                return figure.replace("½", "0.5")
            case "modifier":
                return f"+{figure}" if value > 0 else figure
            case "factor":
                return f"×{figure}"
            case "divisor":
                return f"÷{figure}"
            case "span":
                if value and not value % MONTH:
                    return f"{value // MONTH * 30} days"
                return span_text(int(value))
            case "money":
                if value == int(value):
                    return money(int(value), self.currency)
                return self.currency + (f"{value:.2f}" if round(value, 2) == value else figure)
            case "%" | "d6":
                return figure + self.unit
        unit = self.unit.removesuffix("s") if value == 1 else self.unit
        return f"{figure.replace('½', '0.5')} {unit}"

    def read(self, text: str, decimal_mark: str = "") -> float:
        if self.unit == "span":
            return self._seconds(text)
        plain = text.lower()
        if self.unit == "d6" and plain == "d6":
            return 1
        if self.unit in _SIGNS:
            plain = re.sub(_SIGNS[self.unit], "", plain)
        figure, unit = split_unit(plain)
        is_own_unit = unit in ("", self.unit.lower(), self.unit.removesuffix("s"))
        scale = 1 if is_own_unit else scale_between(unit, self.unit)
        is_whole = self.whole or (not decimal_mark and self._is_a_sum_as_shown(text))
        value = read_figure(figure, whole=is_whole and scale == 1, decimal_mark=decimal_mark)
        if value is None or scale is None:
            raise self.unread(text)
        if scale != 1:
            return self.rounded(value * scale)
        if self.whole and value.denominator != 1:
            raise self.unread(text)
        return int(value) if self.whole else float(value)

    def _is_a_sum_as_shown(self, text: str) -> bool:
        """A bare 1,250 could be a fraction, but not $1,250 where that is how the app writes thousands."""
        digits = re.sub("[^0-9]", "", text)
        return self.unit == "money" and 0 < len(digits) < 20 and text == money(int(digits), self.currency)

    def rounded(self, value: Fraction) -> float:
        """A figure that was converted from another unit."""
        if self.whole:
            return floor(value + Fraction(1, 2))
        if value > 1 and value != round(value, 3):
            return float(round(value, 2))
        return float(round(value, 3) or value)

    def _seconds(self, text: str) -> int:
        if re.fullmatch(r"0+ ?[a-z]*", text.lower()):
            return 0
        if len(text) > 80:
            raise self.unread(text)
        if "round" in text.lower():
            raise Refusal("Give it in seconds or longer units, since the length of a round can change.")
        return parse_span(text, 1)

    def check(self, value: float) -> None:
        if not self.least <= value <= self.most:
            raise Refusal(f"It must be from {self.write(self.least)} to {self.write(self.most)}.")

    @property
    def wanted(self) -> str:
        if self.unit == "span":
            kind = "a length of time"
        elif self.whole:
            kind = "a whole number"
        else:
            kind = "a number"
        return f"{kind} from {self.write(self.least)} to {self.write(self.most)}"


@dataclass(frozen=True)
class Throw(Notation):
    """`least` and `most` bound its totals."""

    least: int | None = None
    most: int | None = None
    unit: str = ""
    figures = True
    wanted = "a roll such as 2d10+5"

    def write(self, value: Pool) -> str:
        roll = str(value) if value.count else write_figure(value.bonus)
        return f"{roll} {self.unit}".strip()

    def read(self, text: str, decimal_mark: str = "") -> Pool:
        plain = text.lower().translate(DASHES).removesuffix(self.unit)
        if re.search(r"[0-9] +[0-9]", plain) or len(plain) > 40:  # parse_pool would run the figures together
            flat = read_figure(plain, whole=True)
            if flat is None or flat.denominator != 1:
                raise self.unread(text)
            return Pool(0, int(flat))
        return parse_pool(plain)

    def check(self, value: Pool) -> None:
        if value.count > DICE_LIMIT or abs(value.bonus) > BONUS_LIMIT:
            raise Refusal(f"A roll can have at most {DICE_LIMIT} dice, and a bonus of six figures.")
        low = value.count + value.bonus
        high = 10 * value.count + value.bonus
        if self.least is not None and low < self.least:
            raise Refusal(f"It can come to {write_figure(low)}, and must never be under {self.least}.")
        if self.most is not None and high > self.most:
            raise Refusal(f"It can come to {write_figure(high)}, and must never be over {self.most}.")


class Switch(Notation):
    wanted = "yes or no"

    def write(self, value: bool) -> str:
        return "Yes" if value else "No"

    def read(self, text: str, decimal_mark: str = "") -> bool:
        if text.lower() not in (*_YES, *_NO):
            raise self.unread(text)
        return text.lower() in _YES


@dataclass(frozen=True)
class Words(Notation):
    shortest: int
    longest: int

    def read(self, text: str, decimal_mark: str = "") -> str:
        return text

    def check(self, value: str) -> None:
        if not self.shortest <= len(value.strip()) <= self.longest:
            raise Refusal(f"It must be {self.wanted}.")
        if re.search("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffd]", value):
            raise Refusal("It holds a character that is not text.")

    @property
    def wanted(self) -> str:
        return f"text of {self.shortest} to {self.longest} characters"


def _is_spelt_as(words: Sequence[str], typed: Sequence[str]) -> bool:
    """Where there are several words, an initial will do for each."""
    if len(words) != len(typed):
        return False
    if len(words) == 1:
        return words[0] == typed[0]
    return all(part in (word, word[0]) for word, part in zip(words, typed, strict=True))


@dataclass(frozen=True)
class Options(Notation):
    options: tuple[str, ...]

    def write(self, value: str) -> str:
        return capitalised(value)

    def read(self, text: str, decimal_mark: str = "") -> str:
        """`L. arm`, `Arm, left` and `Legs` will do, where only one option fits."""
        for option in self.options:
            if bare(option) == bare(text):
                return option
        typed = [word.removesuffix("s") or word for word in re.findall(r"\w+", folded(text))]
        fits = []
        for option in self.options:
            words = folded(option).split()
            if _is_spelt_as(words, typed) or _is_spelt_as(words[::-1], typed):
                fits.append(option)
        if len(fits) != 1:
            raise self.unread(text)
        return fits[0]

    @property
    def wanted(self) -> str:
        return "one of " + ", ".join(map(self.write, self.options))


@dataclass(frozen=True)
class Faces(Notation):
    """A run of a die's faces, as (low, high)."""

    sides: int

    def write(self, value: tuple[int, int]) -> str:
        return "–".join(map(str, dict.fromkeys(value)))

    def read(self, text: str, decimal_mark: str = "") -> tuple[int, int]:
        plain = re.sub(r"\s*(?:to|\.\.+|…|-+)\s*", "-", text.lower().translate(DASHES).strip("()[] "))
        plain = re.sub(r"\s*\+$", f"-{self.sides}", re.sub(r"[.,]0$", "", plain))
        listed = re.fullmatch(r"[0-9]{1,2}(?:\s*(?:,|or)\s*[0-9]{1,2})+", plain)
        if not listed and not re.fullmatch(r"[0-9]{1,2}(?:-[0-9]{1,2})?", plain):
            if re.search(r"[0-9][-./ ][a-z]{3}|[a-z]{3}[-. ][0-9]|[0-9][-./][0-9]{1,2}[-./][0-9]", plain):
                raise Refusal(f"{quoted(text)} looks like a range that a spreadsheet made a date. Type it as 2 to 6.")
            raise self.unread(text)
        faces = [int(face) for face in re.findall("[0-9]+", plain)]
        if self.sides == 10:  # its tenth face is marked 0
            faces = [face or 10 for face in faces]
        if listed and faces != list(range(faces[0], faces[-1] + 1)):
            raise Refusal(f"{quoted(text)} skips a face. Give each run of faces its own row.")
        return faces[0], faces[-1]

    def check(self, value: tuple[int, int]) -> None:
        if not 1 <= value[0] <= value[1] <= self.sides:
            raise Refusal(f"{self.write(value)} is not {self.wanted}.")

    @property
    def wanted(self) -> str:
        return f"a face or a rising range of a d{self.sides}, such as 2–4"


def enclosed(text: str) -> str:
    """An item of a list, in quotes if it holds anything that would split it."""
    if re.search(r'[,;:"]|(?i:(?:^|\s)or(?:\s|$))|^\W*$', text):
        return '"' + text.replace('"', '""') + '"'
    return text


def disclosed(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] == '"':
        return text[1:-1].replace('""', '"')
    return text


def split_outside_quotes(text: str, separator: str) -> list[str]:
    pieces = []
    start = 0
    for match in re.finditer(f'"[^"]*"|({separator})', text):
        if match[1]:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


@dataclass(frozen=True)
class Several(Notation):
    """`Club, Knife`. A list inside a list is of alternatives: `Club or Knife, Pocket pistol`."""

    item: Notation
    alternatives: bool = False

    def write(self, value: Sequence[Any]) -> str:
        texts = [self.item.write(item) for item in value]
        if not isinstance(self.item, Several):
            texts = [enclosed(text) for text in texts]
        separator = " or " if self.alternatives else ", "
        return separator.join(texts)

    def read(self, text: str, decimal_mark: str = "") -> tuple[Any, ...]:
        separator = r"\s(?i:or)\s" if self.alternatives else "[,;]"
        pieces = split_outside_quotes(text, separator)
        if not isinstance(self.item, Several):
            pieces = [disclosed(piece) for piece in pieces]
        return tuple(self.item.read(piece, decimal_mark) for piece in pieces)

    def check(self, value: Sequence[Any]) -> None:
        if len(value) > LIST_LIMIT:
            raise Refusal(f"A list can have at most {LIST_LIMIT} entries.")
        for item in value:
            self.item.check(item)

    @property
    def wanted(self) -> str:
        return f"a list with commas, each {self.item.wanted}"
