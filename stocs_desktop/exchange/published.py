"""What books put in and around a cell, besides its value: footnote marks, remarks and everyday words."""

import re
import unicodedata

from stocs_desktop.campaign.house_rules.columns import NEEDED, Column
from stocs_desktop.campaign.house_rules.notation import Number, Options, Several, Throw, Words, bare
from stocs_desktop.campaign.house_rules.typing_in import split_typed
from stocs_desktop.campaign.house_rules.units import is_unit
from stocs_desktop.campaign.model.errors import Refusal

_MARK = r"(?:[*†‡§¹²³⁰⁴-⁹]+|\[(?:[0-9]{1,2}|[a-z])\])"
_EMPHASIS = re.compile(r"(\*{1,2}|__)([^*_]+)\1")
_FOOTNOTE = re.compile(rf"{_MARK} ?\w[^*]*|(?:notes?|source|key):.*", re.IGNORECASE)
_BRACKETED = re.compile(r"(.+?) ?[(\[](?:in )?([^)\]]*)[)\]]?.*")
_GAP = re.compile(" in |, ?|[ /_]")
_WITH_BRACKETS = re.compile(r"([^(]+?) ?\((.+)\)")
_WITH_WORDS = re.compile(r"(.*?[0-9]|[0-9]+[dD])( [^\W\d][^\d+/]*|[^\W\d]{2,})")
_ROLL_WITH_LETTER = re.compile(r"(.*[dD].*[0-9])([^\W\d])")
# These change the figure before them, so they cannot be passed over.
_PART_OF_THE_FIGURE = re.compile(
    r"\b(?:d+|dice|die|x|times|plus|minus|per|half|dozens?|hundreds?|percent)\b", re.IGNORECASE
)
_COUNTS = ("plain", "modifier", "factor", "d6")
_NOTHING = ("none", "nil", "na")
_WITHIN_REACH = ("melee", "close", "reach", "touch", "personal", "contact")
_TORSO = ("body", "chest", "abdomen", "trunk", "vitals", "stomach")
_EVERYWHERE = ("all", "full", "fullbody", "wholebody", "everywhere")


def without_marks(text: str) -> str:
    """Without emphasis around it, or footnote marks after it."""
    if emphasised := _EMPHASIS.fullmatch(text):
        text = emphasised[2]
    if len(text) >= 200:
        return text
    return re.sub(rf"(?<=\S)(?: ?{_MARK}){{1,3}}$", "", text)


def split_heading(heading: str) -> tuple[str, str]:
    """`Weight (lb)`, `Weight, lb` and `Weight in lb` are Weight and lb. Anything in brackets may be a unit."""
    heading = unicodedata.normalize("NFKC", heading[:80])
    if bracketed := _BRACKETED.fullmatch(heading):
        words, inside = bracketed.groups()
        units = [word for word in re.split("[ ,;]+", inside) if is_unit(word)]
        is_rate = re.search(r"[0-9]|\bper\b", inside)
        if units and not is_rate:
            return words, units[-1]
        return words, inside
    if is_unit(heading):
        return "", heading
    for gap in _GAP.finditer(heading):
        if is_unit(heading[gap.end() :]):
            return heading[: gap.start()], heading[gap.end() :]
    return heading, ""


def is_footnote(line: str) -> bool:
    return bool(_FOOTNOTE.fullmatch(line.strip()))


def is_readable(column: Column, text: str) -> bool:
    try:
        return column.read(split_typed(column, text).text, decimal_mark=".") is not NEEDED
    except Refusal:
        return False


def _without_remark(notation: Number | Throw, text: str) -> str:
    """`12 rounds` is 12. After a length or a weight, a word may be a unit, and is never dropped."""
    if bracketed := _WITH_BRACKETS.fullmatch(text):
        if is_unit(bracketed[2]):
            return f"{bracketed[1]} {bracketed[2]}"
        text = bracketed[1]
    if isinstance(notation, Number) and notation.unit not in _COUNTS:
        return text
    worded = _ROLL_WITH_LETTER.fullmatch(text) or _WITH_WORDS.fullmatch(text)
    if not worded or _PART_OF_THE_FIGURE.search(worded[2]):
        return text
    is_roll = "d" in worded[1].lower()
    if not is_roll and is_unit(worded[2].split()[0]):
        return text
    return worded[1]


def _body_parts(options: tuple[str, ...], text: str) -> list[str]:
    """`Chest` is the torso, `Arms` is both, and `Left arm` is an arm where the rules know no sides."""
    word = bare(text)
    if "torso" not in options:
        return [text]
    if word in _TORSO:
        return ["torso"]
    if word in _EVERYWHERE:
        return list(options)
    if word in ("arms", "legs", "botharms", "bothlegs"):
        limb = word.removeprefix("both").removesuffix("s")
        return [option for option in options if option.endswith(limb)]
    sided = re.fullmatch("(?:left|right|l|r)(arm|leg)", word)
    if sided and sided[1] in options:
        return [sided[1]]
    return [text]


def _reworded(column: Column, text: str) -> str:
    match column.notation:
        case Number() | Throw() if bare(text) in _NOTHING:
            return "0"
        case Number() if column.field == "range_m" and bare(text) in _WITHIN_REACH:
            return "0"
        case Number() | Throw():
            return _without_remark(column.notation, text)
        case Options(options=options):
            return ", ".join(_body_parts(options, text))
        case Several(item=Options(options=options)):
            pieces = [piece.strip() for piece in re.split(r"[,;/&+]|\band\b", text) if piece.strip()]
            return ", ".join(dict.fromkeys(part for piece in pieces for part in _body_parts(options, piece)))
    return text


def as_meant(column: Column, text: str) -> str:
    """The cell in words that its column reads. If there are none, it stays as it is, to be named in the refusal."""
    unmarked = without_marks(text)
    if isinstance(column.notation, Words) or is_readable(column, unmarked):
        return unmarked
    reworded = _reworded(column, unmarked)
    return reworded if is_readable(column, reworded) else unmarked
