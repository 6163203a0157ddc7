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
        self.model: RowModel[T] = RowModel(
            lambda entry: Row((describe(entry),), tips=((describe(entry).detail,),)), self
        )
        self.found.attach(self.model, "Nothing like that is listed.")
        self.found.steer_from(self.search)
        self.found.doubleClicked.connect(self.accept)
        self.search.textChanged.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        text = folded(self.search.text().strip())
        items = {entry: self._describe(entry) for entry in self._entries()}
        names = {
            e: folded(i.title.text)
            for e, i in items.items()
            if all(w in folded(f"{i.title.text} {i.figure}") for w in text.split())
        }
        self.model.show(
            sorted(names, key=lambda e: (names[e] != text, text not in names[e], text not in folded(items[e].figure)))
        )
        self.found.select(next(iter(self.model.keys), None))

    def submit(self) -> None:
        if (entry := self.found.selected_key()) is None:
            raise Refusal("Choose something from the list.")
        self._use(entry)
