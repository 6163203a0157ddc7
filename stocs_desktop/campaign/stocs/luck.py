"""Offering a player a point of experience before a roll."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from stocs_desktop.campaign.engine.table_dice import LUCK, TableDice
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.rules.common.dice import Ask, Roll, Subject
from stocs_desktop.rules.common.terms import Term, Terms
from stocs_desktop.rules.stocs.characters.experience import HALVES, halves_left, with_award
from stocs_desktop.rules.stocs.characters.sheet import Award, Sheet
from stocs_desktop.rules.stocs.rulebook import Rulebook

if TYPE_CHECKING:
    from stocs_desktop.campaign.engine.draft import Draft

_NOT_IN_PLAY = (
    "ageing",
    "attack_chance",
    "period",
    "research",
    "internet",
    "survival",
)  # routine: a question for each would stop the clock
_DECLARED = ("attack", "task")  # their forms offer the point, so that asking again would only cost an input


def has_luck(character: Character | None) -> bool:
    if character is None or character.role != "player" or not isinstance(character.stats, Sheet):
        return False
    return halves_left(character.stats) >= HALVES


def luck_terms(rulebook: Rulebook) -> Terms:
    return (Term("Experience", rulebook.luck_bonus),)


class LuckyDice:
    """The table's dice, with experience spent on the draft as players choose to."""

    def __init__(self, draft: Draft, table: TableDice, *, death_only: bool) -> None:
        self._draft, self.table, self.death_only = draft, table, death_only
        self.declared = False

    def roll(self, ask: Ask) -> Roll:
        return self.table.roll(ask)

    @contextmanager
    def hands_off(self) -> Iterator[None]:
        before, self.table.hands_off = self.table.hands_off, True
        yield
        self.table.hands_off = before

    def measure(self, subject: Subject, label: str, guesses: list[tuple[str, float]], unit: str = "m") -> list[float]:
        return self.table.measure(Ask("measure", subject, label, guesses=tuple(guesses), unit=unit)) if guesses else []

    def choose(self, ask: Ask) -> tuple[int, ...]:
        return self.table.settle(ask).faces

    def boost(self, ask: Ask) -> Terms:
        draft = self._draft
        character = draft.find(Character, ask.subject.id) if ask.subject.player else None
        if not character or not has_luck(character) or ask.purpose in _NOT_IN_PLAY:
            return ()
        default: bool | None = None
        if ask.purpose in _DECLARED:
            default, self.declared = self.declared, False
        elif self.death_only and ask.purpose != "death":
            default = False
        if not self.table.decide(replace(ask, purpose=LUCK), default):
            return ()
        bonus = draft.rulebook.luck_bonus
        award = Award(draft.now, -HALVES, f"+{bonus}: {ask.label}")
        draft.put(replace(character, stats=with_award(character.sheet, award)))
        return luck_terms(draft.rulebook)
