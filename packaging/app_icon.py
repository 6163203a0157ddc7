"""The app's icon in each system's format, from resources/icons/app.svg. Qt's own writers store one size only."""

import struct

from PySide6.QtCore import QBuffer, QIODevice, QRectF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from stocs_desktop.bundle import RESOURCES

_WINDOWS_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)
_MAC_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
_MAC_MARGIN = 0.07  # icons in the Dock leave more room around them


def png(size: int, margin: float = 0) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    edge = size * margin
    with QPainter(image) as painter:
        drawing = QSvgRenderer(str(RESOURCES / "icons" / "app.svg"))
        drawing.render(painter, QRectF(edge, edge, size - 2 * edge, size - 2 * edge))
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico() -> bytes:
    pictures = {size: png(size) for size in _WINDOWS_SIZES}
    directory, offset = struct.pack("<HHH", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for size, picture in pictures.items():
        directory += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return directory + b"".join(pictures.values())


def icns() -> bytes:
    def block(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return block(b"icns", b"".join(block(kind, png(size, _MAC_MARGIN)) for kind, size in _MAC_SIZES.items()))
