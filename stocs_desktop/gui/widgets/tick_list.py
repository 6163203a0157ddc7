"""A list of people to tick."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

_ID = Qt.ItemDataRole.UserRole


def fill_ticks(rows: QListWidget, people: Iterable[tuple[str, str, bool]]) -> None:
    """Each is an id, its text, and whether it starts ticked."""
    for id, text, on in people:
        item = QListWidgetItem(text, rows)
        item.setData(_ID, id)
        item.setCheckState(Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)


def ticked(rows: QListWidget) -> tuple[str, ...]:
    items = [rows.item(place) for place in range(rows.count())]
    return tuple(item.data(_ID) for item in items if item.checkState() == Qt.CheckState.Checked)
