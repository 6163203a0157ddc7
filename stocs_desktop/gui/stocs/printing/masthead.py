"""The attributes at the top of a sheet, and the figures that follow from them."""

from collections.abc import Sequence

from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.lookups import condition_of, rules_of, sheet_of
from stocs_desktop.campaign.text.wording import signed
from stocs_desktop.gui.printing.strips import Tile
from stocs_desktop.rules.stocs.characters.attributes import damage_bonus, disability_level, score
from stocs_desktop.rules.stocs.characters.sheet import ATTRIBUTES

FIGURE_NAMES = (*ATTRIBUTES, "DL", "Dmg bonus", "AAM")


def figures(view: View, character: Character) -> list[str]:
    """In the order of FIGURE_NAMES. No AAM leaves room to write one."""
    rulebook = rules_of(view)
    sheet = sheet_of(character)
    aam = condition_of(view, character.id).total_aam
    return [
        *(str(score(rulebook, sheet, attribute)) for attribute in ATTRIBUTES),
        str(disability_level(rulebook, sheet)),
        signed(damage_bonus(rulebook, sheet)),
        signed(-aam) if aam else "",
    ]


def figure_tiles(values: Sequence[str] = ("",) * len(FIGURE_NAMES)) -> list[Tile]:
    return [Tile(name, value, bold=name in ATTRIBUTES) for name, value in zip(FIGURE_NAMES, values, strict=True)]
