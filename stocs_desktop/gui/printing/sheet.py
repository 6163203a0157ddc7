"""The parts of a sheet that every game has: the name and portrait at the top, and the notes at the end."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from stocs_desktop.campaign.model.entities import Character, Portrait
from stocs_desktop.campaign.model.view import View
from stocs_desktop.gui.printing.marks import GREY, HEADING, LABEL, TITLE, Box, Picture, Style, text_width
from stocs_desktop.gui.printing.pages import Band, Column
from stocs_desktop.gui.printing.strips import GUTTER, Cell, Strip, Tile, paragraphs, pencil_line, row, tiles

_PORTRAIT = QSizeF(96, 116)
_KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio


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


def writing(view: View, who: str, width: float, *, referee_notes: bool) -> list[Band]:
    """The last of these gets the rest of the page, so a sheet with nothing written still has its Notes."""
    texts = {"Traits": view.note(who, "traits"), "Notes": view.note(who, "notes")}
    if referee_notes:
        texts["Referee’s notes"] = view.note(who, "referee")
    columns = [Column(width, paragraphs(width, text), title) for title, text in texts.items() if text.strip()]
    if not columns:
        columns.append(Column(width, [pencil_line(width)], "Notes"))
    return [Band([column]) for column in columns]
