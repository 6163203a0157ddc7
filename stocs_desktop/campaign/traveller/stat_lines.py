"""Characteristics and skills as books print them. What cannot be read for certain is refused."""

import re

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.wording import capitalised
from stocs_desktop.rules.common.values import NAME_LIMIT
from stocs_desktop.rules.traveller.profile import CHARACTERISTICS, DIGITS, HIGHEST_SCORE, HIGHEST_SKILL, Characteristic

_SIX_WANTED = "Type six characteristics, like 7A8956 or 7 10 8 9 5 6."
_LABEL = re.compile(
    r"(?<![A-Z])(?:STR(?:ENGTH)?|DEX(?:TERITY)?|END(?:URANCE)?|INT(?:ELLECT|ELLIGENCE)?|EDU(?:CATION)?|SOC(?:IAL)?)"
    r"(?![A-Z])"
)
_SCORE = re.compile(r"[0-9]+(?:\.[0-9]+)?|(?<![\w'’])[A-F](?![\w'’])")
_CODE = re.compile(rf"(?<!\w)[{DIGITS}]{{3}}-?[{DIGITS}]{{3}}(?!\w)")
# Figures that a stat line has beside its scores: dice modifiers, age and terms.
_ASIDES = re.compile(r"\((?:DM)? ?(?:[-+−–] ?[0-9]|0)\)|\bAGE:? ?[0-9]{1,3}\b|\b[0-9]{1,2} TERMS?\b")

_HEADING = re.compile(r"^\s*skills?\s*[:\t\n]", re.IGNORECASE)
_BETWEEN_SKILLS = re.compile(r"(?:[,;\n•|]|\t(?![\s\-–−+]*[0-9(]))(?![^()]*\))")
_SKILL = re.compile(
    r"(?:and |[/&] ?)?"
    r"(?P<name>(?:[0-9]D )?[^\W\d_][^0-9():]*?)"
    r"(?: ?\((?P<speciality>[^()]+)\))?"
    r"(?:[ \-–−—:+=/]*(?P<level>[0-9]{1,6})(?: ?\((?P<late_speciality>[^()]+)\))?\.?(?: |$)|\.?$)"
)


def parse_profile(text: str) -> dict[Characteristic, int]:
    """Read `7A8956`, six numbers, or labelled scores in any order. They may stand among other words."""
    line = _ASIDES.sub(" ", text.upper())
    labels = [label[:3] for label in _LABEL.findall(line)]
    code = _find_code(line)
    if code and len(labels) < 2:  # one may be a name, such as Dex
        scores = [DIGITS.index(digit) for digit in code]
    elif labels:
        scores = _labelled_scores(line, labels)
    else:
        scores = _bare_scores(line)
    for name, score in zip(CHARACTERISTICS, scores, strict=True):
        if not 1 <= score <= HIGHEST_SCORE:
            raise Refusal(f"{name} cannot be {score}: a characteristic runs from 1 to {HIGHEST_SCORE}.")
    return dict(zip(CHARACTERISTICS, scores, strict=True))


def _find_code(line: str) -> str:
    """Many six-letter words are made of profile digits, so a code needs figures, or only the letters A to F."""
    words = {word.replace("-", "") for word in _CODE.findall(line)}
    codes = {word for word in words if re.fullmatch("[0-9A-F]+", word) or len(re.findall("[0-9]", word)) > 2}
    with_figures = {code for code in codes if not code.isalpha()}
    likeliest = with_figures or codes
    if len(likeliest) > 1:
        raise Refusal(f"That could be {' or '.join(sorted(likeliest)[:2])}. Type one profile.")
    return likeliest.pop() if likeliest else ""


def _labelled_scores(line: str, labels: list[str]) -> list[int]:
    """Labels may come before their scores, after them, or in a row above them."""
    for name in CHARACTERISTICS:
        if labels.count(name) != 1:
            raise Refusal(f"Label each of the six characteristics once: {name} is there {labels.count(name)} times.")
    scores = _SCORE.findall(line)
    if len(scores) != len(labels) or not all(score.isalnum() for score in scores):
        raise Refusal("Give each of the six characteristics one whole score, with no other numbers.")
    by_label = dict(zip(labels, scores, strict=True))
    return [_score_value(by_label[name]) for name in CHARACTERISTICS]


def _bare_scores(line: str) -> list[int]:
    in_a_row = re.fullmatch(r"[^0-9]*((?:[0-9]{1,2}[\s,;/|-]+){5}[0-9]{1,2})[^0-9]*", line)
    if not in_a_row:
        raise Refusal(_SIX_WANTED)
    return [int(score) for score in re.findall("[0-9]+", in_a_row[1])]


def _score_value(score: str) -> int:
    if len(score) > 2:
        raise Refusal(_SIX_WANTED)
    return int(score) if score.isdigit() else DIGITS.index(score)


def parse_skills(text: str) -> dict[str, int]:
    """Read `Medic 2, Gun Combat (slug)-1 Pilot`. A level ends a skill as a comma does. With no level, it is at 0."""
    listed = _HEADING.sub("", text).replace("[", "(").replace("]", ")")
    listed = re.sub(r"\(([0-9]{1,2})\)", r" \1", listed)
    skills: dict[str, int] = {}
    for piece in _BETWEEN_SKILLS.split(listed):
        for name, level in _read_skills(" ".join(piece.split())):
            spelling = next((known for known in skills if known.casefold() == name.casefold()), name)
            if skills.setdefault(spelling, level) != level:
                raise Refusal(f"{spelling} is listed twice, at {skills[spelling]} and at {level}.")
    return skills


def _read_skills(piece: str) -> list[tuple[str, int]]:
    unreadable = Refusal(f"“{piece[:NAME_LIMIT]}” is not a skill. Type a name and a level, like Medic 2.")
    skills = []
    rest = piece
    while rest:
        written = _SKILL.match(rest)
        if not written or (written["speciality"] and written["late_speciality"]):
            raise unreadable
        name = capitalised(written["name"].strip(" -–−"))
        if speciality := written["speciality"] or written["late_speciality"]:
            if re.search(r"[0-9] ?(?:[,;]|$)", speciality):
                raise Refusal(f"Give each speciality of {name} by itself, with its level after the bracket.")
            name = f"{name} ({speciality.strip()})"
        if len(name) > NAME_LIMIT:
            raise unreadable
        level = int(written["level"] or 0)
        if level > HIGHEST_SKILL:
            raise Refusal(f"{name} cannot be {level}: a skill runs from 0 to {HIGHEST_SKILL}.")
        skills.append((name, level))
        rest = rest[written.end() :]
    return skills
