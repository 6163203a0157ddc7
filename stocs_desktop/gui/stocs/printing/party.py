"""The party at a glance, for the referee's side of the table."""

from collections.abc import Callable
from typing import NamedTuple

from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.gear_words import ammunition_text
from stocs_desktop.campaign.stocs.lookups import condition_of, person_of, rules_of, sheet_of
from stocs_desktop.campaign.stocs.summary import armour_text, state_texts, wound_badge, wound_text
from stocs_desktop.campaign.stocs.wielding import rating_text, use_text
from stocs_desktop.campaign.text.wording import counted, number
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
from stocs_desktop.gui.printing.strips import Cell, Strip, pencil_line, row, snug, spares
from stocs_desktop.gui.stocs.printing.masthead import FIGURE_NAMES, figures
from stocs_desktop.gui.stocs.printing.phrases import dateline, dotted, identity_text, penalties, shield_text
from stocs_desktop.rules.stocs.characters.person import Person
from stocs_desktop.rules.stocs.characters.skills import skill_for, skill_value, split_skill, trained_skills
from stocs_desktop.rules.stocs.gear import Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook

_LABEL_WIDTH = 50


class Digest(NamedTuple):
    """One member of the party: a line about them, their figures by name, and the rest by heading."""

    identity: str
    figures: dict[str, str]
    facts: dict[str, str]


def _weapon_text(rulebook: Rulebook, person: Person, weapon: Weapon) -> str:
    facts = [use_text(rulebook, person, weapon)]
    if weapon.magazine:
        facts.append(f"{ammunition_text(person.condition.magazines, weapon)} left")
    return f"{weapon.name}:\u00a0{rating_text(rulebook, person, weapon)} ({'; '.join(facts)})"


def stocs_digest(view: View, character: Character) -> Digest:
    rulebook = rules_of(view)
    sheet = sheet_of(character)
    condition = condition_of(view, character.id)
    person = person_of(view, character.id)

    def rated(name: str, skill: str) -> str:
        return f"{name}\u00a0{number(skill_value(rulebook, sheet, skill))}"

    # Perception is always there, since a referee rolls it in secret.
    skills = sorted(trained_skills(sheet) | {skill_for(rulebook, "perception")})
    wounds = (f"{wound_badge(wound).text}: {wound_text(wound, view.now)}" for wound in condition.wounds)
    protection = (armour_text(sheet) if sheet.armour else "", shield_text(sheet.shield) if sheet.shield else "")
    facts = {
        "Skills": ", ".join(rated(split_skill(skill)[1] or skill, skill) for skill in skills),
        "Weapons": dotted(*(_weapon_text(rulebook, person, weapon) for weapon in sheet.weapons)),
        "Armour": dotted(*protection),
        "Penalties": dotted(*map(" ".join, penalties(rulebook, person).items())),
        "Wounds": dotted(*state_texts(rulebook, condition, view.now), *wounds),
    }
    return Digest(identity_text(character), dict(zip(FIGURE_NAMES, figures(view, character), strict=True)), facts)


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
        strips += _fact_lines(width, label, text, STRONG if label == "Wounds" else PLAIN) if text else []
    room = [line._replace(marks=()) for line in spares(pencil_line(width), 1)]
    return Band([Column(width, [*(strip.leading() for strip in strips), *room])], gap=7)


def party_pages(
    view: View, paper: Paper, digest: Callable[[View, Character], Digest] = stocs_digest, *, referee_notes: bool = False
) -> list[Page]:
    width = page_width(paper)
    party = [view.get(Character, who) for who in view.party()]
    count = snug(counted(len(party), "character"), MUTED, 200)
    bands = [Band([Column(width, [row(width, Cell("The party", TITLE), count, rule=False, height=34)])])]
    for character in party:
        note = view.note(character.id, "referee") if referee_notes else ""
        bands.append(_member(character, digest(view, character), width, note))
    return paginate(bands, paper, dateline(view))
