"""Plain words for a value that a stored row cannot hold."""

import re

_BOUND = re.compile(r"Expected `(?P<type>\w+)`(?P<length> of length)? (?P<sign>[<>]=?) (?P<limit>\S+)")
_LAST_FIELD = re.compile(r"\.(?P<name>\w+)(?P<index>(\[[\d.]+\])*)`$")
_WHOLE_ROW_FIELDS = ("text", "value")  # these say less than the name of the row's kind


def noun(kind: type) -> str:
    """`RuleEntry` is a rule entry."""
    return re.sub(r"(?<=.)(?=[A-Z])", " ", kind.__name__).lower()


def _subject(kind: type, place: str) -> str:
    """The start of the sentence, with its verb. `place` is as msgspec gives it: `$.sheet.skills[...]`."""
    field = _LAST_FIELD.search(place)
    if not field or field["name"] in _WHOLE_ROW_FIELDS:
        return f"That {noun(kind)} is"
    name = field["name"].replace("_", " ")
    if place.startswith("`key`"):
        return f"A name under “{name}” is"
    if field["index"]:
        return f"An entry under “{name}” is"
    if name.endswith("s") and not name.endswith(("ss", "us", "is")):
        return f"Those {name} are"
    return f"That {name} is"


def _wrong_length(sign: str, limit: str, unit: str) -> str:
    if sign == "<=":
        return f"too long: the most is {limit} {unit}"
    if limit == "1":
        return "empty, and must be filled in"
    return f"too short: the least is {limit} {unit}"


def _out_of_bounds(bound: re.Match[str]) -> str:
    limit = f"{float(bound['limit']):,.15g}"
    if bound["length"]:
        unit = "characters" if bound["type"] == "str" else "entries"
        return _wrong_length(bound["sign"], limit, unit)
    match bound["sign"]:
        case "<=":
            return f"too large: the most is {limit}"
        case "<":
            return f"too large: it must be under {limit}"
        case ">=":
            return f"too small: the least is {limit}"
    return f"too small: it must be over {limit}"


def in_plain_words(kind: type, complaint: str) -> str:
    """`complaint` is the message of a `msgspec.ValidationError`."""
    problem, _, place = complaint.partition(" - at ")
    subject = _subject(kind, place)
    if bound := _BOUND.fullmatch(problem):
        return f"{subject} {_out_of_bounds(bound)}."
    if problem.startswith("Invalid"):
        return f"{subject} not one of the choices."
    if problem.startswith(("Expected", "Number", "Integer")):
        return f"{subject} not of a kind that can be kept."
    return f"{subject} not allowed: {problem.removesuffix('.')}."  # the row's own check, in its own words
