"""The top of a sheet: name, portrait, attributes and the figures that follow from them."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from stocs_desktop.campaign.model.entities import Character, Portrait
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.lookups import condition_of, rules_of, sheet_of
from stocs_desktop.campaign.text.wording import signed
from stocs_desktop.gui.printing.marks import GREY, HEADING, LABEL, TITLE, Box, Picture, Style, text_width
from stocs_desktop.gui.printing.pages import Band, Column
from stocs_desktop.gui.printing.strips import GUTTER, Cell, Strip, Tile, row, tiles
from stocs_desktop.rules.stocs.characters.attributes import damage_bonus, disability_level, score
from stocs_desktop.rules.stocs.characters.sheet import ATTRIBUTES

FIGURE_NAMES = (*ATTRIBUTES, "DL", "Dmg bonus", "AAM")
_PORTRAIT = QSizeF(96, 116)
_KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio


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


def masthead(view: View, character: Character, width: float, identity: str, named: Sequence[Tile]) -> Band:
    portrait = view.find(Portrait, character.id)
    image = QImage.fromData(portrait.jpeg) if portrait else QImage()
    beside = []
    if not image.isNull():
        size = QSizeF(image.size()).scaled(QSizeF(_PORTRAIT.height(), _PORTRAIT.height()), _KEEP_SHAPE)
        picture = Picture(QRectF(0, 0, size.width(), size.height()), image)
        beside = [Column(size.width(), [Strip(size.height(), (picture,))])]
        width -= size.width() + GUTTER
    style = TITLE if text_width(character.name, TITLE) <= width else TITLE._replace(size=18)
    strips = [
        row(width, Cell(character.name, style), rule=False, height=34),
        row(width, Cell(identity, Style(HEADING.size, ink=GREY)), rule=False, height=20),
        tiles(width, named, top=8),
    ]
    return Band([Column(width, strips), *beside])


def blank_masthead(width: float, named: Sequence[Tile]) -> Band:
    width -= _PORTRAIT.width() + GUTTER
    strips = [
        row(width, Cell("Name", LABEL), Cell("Player", LABEL, 190), height=27),
        row(width, Cell("Job", LABEL), Cell("Age", LABEL, 80), Cell("Group", LABEL, 190), height=27),
        tiles(width, named, top=8),
    ]
    frame = Strip(_PORTRAIT.height(), (Box(QRectF(0, 0, _PORTRAIT.width(), _PORTRAIT.height())),))
    return Band([Column(width, strips), Column(_PORTRAIT.width(), [frame])])
