"""A choice of difficulty, with the referee's own modifier beside it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSpinBox

from stocs_desktop.campaign.text.wording import modifier_text
from stocs_desktop.gui.widgets.controls import Choice
from stocs_desktop.rules.common.modifier import Modifier
from stocs_desktop.rules.common.terms import Terms, nonzero


def offer_difficulties(choice: Choice, levels: Sequence[Modifier]) -> None:
    """The one nearest to 0 is chosen, unless another already was."""
    chosen = choice.value
    choice.set_items((level, modifier_text(level)) for level in levels)
    if chosen not in levels:
        choose_usual_difficulty(choice, levels)


def choose_usual_difficulty(choice: Choice, levels: Sequence[Modifier]) -> None:
    choice.set_value(min(levels, key=lambda level: abs(level.modifier)))


def difficulty_terms(choice: Choice, modifier: QSpinBox | None = None) -> Terms:
    level = choice.value
    terms = nonzero(level.name, level.modifier)
    if modifier:
        terms += nonzero("Referee’s modifier", modifier.value())
    return terms
