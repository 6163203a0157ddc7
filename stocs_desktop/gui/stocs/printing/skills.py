"""The skills on a sheet, in three columns of about the same length."""

from stocs_desktop.campaign.text.wording import number
from stocs_desktop.gui.printing.marks import HEADING, MUTED, NOTE, PLAIN, STRONG, Rule, Words, text_width
from stocs_desktop.gui.printing.pages import Band, Column, third
from stocs_desktop.gui.printing.strips import PENCIL, ROW, Cell, Strip, heading, row, snug
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.characters.skills import (
    UNTRAINED,
    general_skill,
    present_level,
    skill_tree,
    skill_value,
    split_skill,
    trained_skills,
)
from stocs_desktop.rules.stocs.rulebook import Rulebook

_INDENT = 4
_VALUE_WIDTH = 26
_LONGEST_GROUP = 20  # specialisations under one line of their general skill
_TALLEST_COLUMN = 640  # so that a column is read to its end on one page

Group = list[Strip]


def _line(rulebook: Rulebook, sheet: Sheet | None, skill: str, width: float) -> Strip:
    name, specialisation = split_skill(skill)
    trained = sheet is None or skill in trained_skills(sheet)
    level = present_level(rulebook, sheet, skill) if sheet else UNTRAINED
    value = number(skill_value(rulebook, sheet, skill)) if sheet else ""
    cells = (
        snug("" if level is UNTRAINED else level.name, NOTE, 70),
        Cell(value, HEADING if trained else MUTED, _VALUE_WIDTH, right=True),
    )
    if specialisation:
        return row(width, Cell("", width=_INDENT), Cell(specialisation, PLAIN), *cells, height=ROW - 1)
    strip = row(width, Cell(name, STRONG), *cells, height=ROW - 1)
    general = general_skill(rulebook, skill)
    first = strip.marks[0]
    x = text_width(name, STRONG) + 5
    if general and isinstance(first, Words) and x < width - cells[0].width - 2 * _VALUE_WIDTH - 16:
        return strip.with_marks(Words(x, first.baseline, general.attribute, NOTE))
    return strip


def _height(strips: list[Strip]) -> float:
    return sum(strip.height for strip in strips)


def _packed(groups: list[Group], limit: float) -> list[list[Strip]]:
    columns: list[list[Strip]] = [[]]
    for group in groups:
        if columns[-1] and _height(columns[-1] + group) > limit:
            columns.append([])
        columns[-1] += group
    return columns


def _bands(groups: list[Group], width: float, aside: str) -> list[Band]:
    limit = min(_TALLEST_COLUMN, sum(map(_height, groups)) / 3)
    while len(_packed(groups, limit)) > 3 and limit < _TALLEST_COLUMN:
        limit += ROW / 2
    columns = [Column(third(width), strips) for strips in _packed(groups, limit)]
    bands = [Band([Column(width, [heading(width, "Skills", aside)])])]
    for start in range(0, len(columns), 3):
        bands.append(Band(columns[start : start + 3], gap=ROW if start else 0))
    return bands


def skill_bands(rulebook: Rulebook, sheet: Sheet, width: float) -> list[Band]:
    """Every general skill, with the specialisations that are trained. An animal lists only what it has learned."""
    trained = trained_skills(sheet)
    groups = []
    for general, branch in skill_tree(rulebook, sheet).items():
        lines = [_line(rulebook, sheet, skill, third(width)) for skill in branch if skill in trained]
        if lines or general in trained or not sheet.animal:
            first = _line(rulebook, sheet, general, third(width)).leading()
            for start in range(0, max(1, len(lines)), _LONGEST_GROUP):
                groups.append([first, *lines[start : start + _LONGEST_GROUP]])
    return _bands(groups, width, "Roll d20 at or under, less AAM and penalties") if groups else []


def blank_skill_bands(rulebook: Rulebook, width: float) -> list[Band]:
    column = third(width)
    line = Strip(PENCIL - 3, (Rule(3 * _INDENT, PENCIL - 3, column - 3 * _INDENT),))
    groups = [[_line(rulebook, None, skill.name, column), line, line] for skill in rulebook.skills if skill.in_use]
    return _bands(groups, width, "Write specialisations under their general skill")
