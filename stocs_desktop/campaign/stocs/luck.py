"""Offering a player a point of experience before a roll."""

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.table_dice import LUCK
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.stocs.lookups import rules_of, sheet_of
from stocs_desktop.rules.common.dice import Ask
from stocs_desktop.rules.common.terms import Term, Terms
from stocs_desktop.rules.stocs.characters.experience import HALVES, halves_left, with_award
from stocs_desktop.rules.stocs.characters.sheet import Award, Sheet
from stocs_desktop.rules.stocs.rulebook import Rulebook

# These rolls are routine: a question for each would stop the clock.
_NOT_IN_PLAY = ("ageing", "attack_chance", "period", "research", "internet", "survival")
_DECLARED = ("attack", "task")  # their forms offer the point, so that asking again would only cost an input


def has_luck(character: Character | None) -> bool:
    if character is None or character.role != "player" or not isinstance(character.sheet, Sheet):
        return False
    return halves_left(character.sheet) >= HALVES


def luck_terms(rulebook: Rulebook) -> Terms:
    return (Term("Experience", rulebook.luck_bonus),)


def offer_luck(draft: Draft, ask: Ask) -> Terms:
    """If the player spends the point, it comes off their sheet, and its bonus is returned."""
    character = draft.find(Character, ask.subject.id) if ask.subject.player else None
    if not character or not has_luck(character) or ask.purpose in _NOT_IN_PLAY:
        return ()
    dice = draft.dice
    default: bool | None = None
    if ask.purpose in _DECLARED:
        default = dice.declared
        dice.declared = False
    elif dice.death_only and ask.purpose != "death":
        default = False
    if not dice.table.decide(replace(ask, purpose=LUCK), default):
        return ()
    award = Award(draft.now, -HALVES, f"+{rules_of(draft).luck_bonus}: {ask.label}")
    draft.put(replace(character, sheet=with_award(sheet_of(character), award)))
    return luck_terms(rules_of(draft))
