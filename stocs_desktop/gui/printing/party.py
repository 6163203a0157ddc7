"""The party at a glance, for the referee's side of the table."""

from collections.abc import Callable
from typing import NamedTuple

from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.text.wording import counted
from stocs_desktop.gui.printing.marks import (
    BLACK,
    HEADING,
    LABEL,
    MUTED,
    PLAIN,
    STRONG,
    TITLE,
    Rule,
    Style,
    text_width,
    wrapped,
)
from stocs_desktop.gui.printing.pages import Band, Column, Page, Paper, page_width, paginate
from stocs_desktop.gui.printing.phrases import dateline
from stocs_desktop.gui.printing.strips import Cell, Strip, pencil_line, row, snug, spares

_LABEL_WIDTH = 50


class Digest(NamedTuple):
    """One member of the party: a line about them, their figures by name, and the rest by heading."""

    identity: str
    figures: dict[str, str]
    facts: dict[str, str]


def _fact_lines(width: float, label: str, text: str, style: Style) -> list[Strip]:
    lines = wrapped(text, style, width - _LABEL_WIDTH - 10)
    return [
        row(width, Cell("" if place else label, LABEL, _LABEL_WIDTH), Cell(line, style), rule=False, height=14)
        for place, line in enumerate(lines)
    ]


def _member(character: Character, digest: Digest, width: float, referee_note: str) -> Band:
    """Each figure carries its own label, so a later page needs no column titles."""

    def figure_cells(texts: list[str], style: Style) -> list[Cell]:
        named = zip(digest.figures, texts, strict=True)
        return [Cell(text, style, max(26, text_width(name, LABEL) + 8), right=True) for name, text in named]

    name = row(width, Cell(character.name, HEADING), *figure_cells(list(digest.figures.values()), HEADING), rule=False)
    about = Cell(digest.identity, LABEL)
    strips = [
        Strip(3, (Rule(0, 0, width, BLACK),)),
        name,
        row(width, about, *figure_cells(list(digest.figures), LABEL), rule=False, height=11),
        Strip(3),
    ]
    for label, text in (digest.facts | {"Referee": referee_note.strip()}).items():
        if text:
            strips += _fact_lines(width, label, text, STRONG if label == "Wounds" else PLAIN)
    room = [line._replace(marks=()) for line in spares(pencil_line(width), 1)]
    return Band([Column(width, [*(strip.leading() for strip in strips), *room])], gap=7)


def party_pages(
    view: View, paper: Paper, digest: Callable[[View, Character], Digest], *, referee_notes: bool = False
) -> list[Page]:
    width = page_width(paper)
    party = [view.get(Character, who) for who in view.party()]
    count = snug(counted(len(party), "character"), MUTED, 200)
    bands = [Band([Column(width, [row(width, Cell("The party", TITLE), count, rule=False, height=34)])])]
    for character in party:
        note = view.note(character.id, "referee") if referee_notes else ""
        bands.append(_member(character, digest(view, character), width, note))
    return paginate(bands, paper, dateline(view))
