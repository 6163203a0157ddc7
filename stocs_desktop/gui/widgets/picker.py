"""A dialog that searches a catalogue and acts on the entry chosen."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLineEdit, QWidget

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.search import folded
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.rows import RowModel, RowView

T = TypeVar("T", bound=Hashable)


def _rank(item: Item, text: str) -> tuple[bool, bool, bool]:
    """Lowest for the very title, then for a part of a title, then for a part of a figure."""
    title = folded(item.title.text)
    return title != text, text not in title, text not in folded(item.figure)


class Picker(FormDialog, Generic[T]):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        verb: str,
        entries: Callable[[], Iterable[T]],
        describe: Callable[[T], Item],
        use: Callable[[T], None],
    ) -> None:
        """An entry is found by its title, or by the words of its figure, such as its kind."""
        super().__init__(parent, "shell/picker", title, verb, 46)
        self._entries = entries
        self._describe = describe
        self._use = use
        self.search = self.form.child(QLineEdit, "search")
        self.found = self.form.child(RowView, "found")
        self.model: RowModel[T] = RowModel(self._row, self)
        self.found.attach(self.model, "Nothing like that is listed.")
        self.found.steer_from(self.search)
        self.found.doubleClicked.connect(self.accept)
        self.search.textChanged.connect(self.refresh)
        self.refresh()

    def _row(self, entry: T) -> Row:
        item = self._describe(entry)
        return Row((item,), tips=((item.detail,),))

    def refresh(self) -> None:
        text = folded(self.search.text().strip())
        ranks = {}
        for entry in self._entries():
            item = self._describe(entry)
            if all(word in folded(f"{item.title.text} {item.figure}") for word in text.split()):
                ranks[entry] = _rank(item, text)
        self.model.show(sorted(ranks, key=lambda entry: ranks[entry]))
        self.found.select(next(iter(self.model.keys), None))

    def submit(self) -> None:
        entry = self.found.selected_key()
        if entry is None:
            raise Refusal("Choose something from the list.")
        self._use(entry)
