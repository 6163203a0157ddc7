"""One rule: what it is for, where it came from, and its values."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QLocale, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QPushButton, QWidget

from stocs_desktop.campaign.actions.rules import SetRule, SetRules
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.house_rules.checks import value_of
from stocs_desktop.campaign.house_rules.columns import Cells, Column, Unread
from stocs_desktop.campaign.house_rules.consequences import consequences
from stocs_desktop.campaign.house_rules.finding import Finder, Query
from stocs_desktop.campaign.house_rules.layout import Fault, Layout, layouts
from stocs_desktop.campaign.house_rules.names import names_for
from stocs_desktop.campaign.house_rules.notation import Options, Switch, Words
from stocs_desktop.campaign.house_rules.typing_in import Typist
from stocs_desktop.campaign.model.entities import RuleEntry
from stocs_desktop.campaign.model.errors import Refusal, StoreError
from stocs_desktop.campaign.text.wording import counted
from stocs_desktop.exchange.spreadsheets import dump_table, table_text
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.look.icons import set_icon
from stocs_desktop.gui.rulebook.cells import ORIGIN_MEANINGS
from stocs_desktop.gui.rulebook.grid import Grid, Shown
from stocs_desktop.gui.widgets.controls import ElidedLabel, set_note
from stocs_desktop.gui.widgets.file_dialogs import ask_file_to_open, ask_file_to_save, write_file
from stocs_desktop.gui.widgets.forms import Form
from stocs_desktop.gui.widgets.keys import Keys, command, share_keys
from stocs_desktop.rules.games import AnyRulebook

_Key = QKeySequence.StandardKey


class Unsaved(NamedTuple):
    """Edits that do not make a sound table yet. Moving the line between two rolls takes two of them."""

    based_on: Any
    rows: list[Cells]
    fault: Fault


class RuleEditor(QWidget):
    unsaved_changed = Signal()

    def __init__(self, live: LiveCampaign, finder: Finder, parent: QWidget, keys_owner: QWidget) -> None:
        super().__init__(parent)
        self.live = live
        self.view = live.view
        self._finder = finder
        self.form = Form("rulebook/editor", self)
        child = self.form.child
        self.rule: Layout = next(iter(layouts(self.view.game).values()))
        self.unsaved: dict[str, Unsaved] = {}
        self._query = Query()
        self._pinned: set[object] = set()  # rows that stay on show once edited, though they no longer match
        self._told: tuple[AnyRulebook | None, str] = (None, "")
        self.grid = Grid(self, self._choices)
        self.form.fill("grid", self.grid)
        self.switch = child(QCheckBox, "on")
        self.problem = child(QLabel, "problem")
        self.told = child(QLabel, "told")
        self.buttons: dict[str, QPushButton] = {}
        self.commands: dict[str, QAction] = {}
        offered: tuple[tuple[str, str, Any, tuple[Keys, ...]], ...] = (
            ("add", "Add a row", self._add, ("Ctrl+Return", "Ins")),
            ("remove", "Remove the selected rows", self._remove, ("Ctrl+Del", "Ctrl+Backspace")),
            ("up", "Move the row up", lambda: self._move(-1), ("Alt+Up",)),
            ("down", "Move the row down", lambda: self._move(1), ("Alt+Down",)),
            ("copy", "Copy the table", self._copy, (_Key.Copy,)),
            ("paste", "Paste a table…", self._paste, (_Key.Paste,)),
            ("load", "Import a table…", self._import, ()),
            ("save", "Export the table as CSV…", self._export, ()),
            ("reset", "Reset this rule", self._reset, ()),
        )
        for name, text, run, keys in offered:
            self.commands[name] = action = command(keys_owner, text, partial(self._run, run), *keys)
            self.buttons[name] = button = child(QPushButton, name)
            button.clicked.connect(action.trigger)
            shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            button.setToolTip(text.rstrip("…") + f" ({shortcut})" * bool(shortcut))
        set_icon(self.buttons["up"], "arrow-up", size=14)
        set_icon(self.buttons["down"], "arrow-down", size=14)
        child(QPushButton, "discard").clicked.connect(self._discard)
        self.grid.discard_wanted.connect(self._discard)
        self.grid.cells.typed.connect(self._typed)
        self.switch.clicked.connect(lambda on: self._change([(on,)]))
        share_keys(self)

    def finish_typing(self) -> None:
        """An open cell stores its text when it loses the focus."""
        if self.grid.state() == Grid.State.EditingState:
            self.grid.setFocus()

    def _run(self, run: Callable[[], None]) -> None:
        """A click on a button leaves the focus in an open cell, whose text would then land on another row."""
        self.finish_typing()
        run()

    @property
    def _rulebook(self) -> AnyRulebook:
        return self.view.records.rulebook()

    @property
    def _value(self) -> Any:
        return getattr(self._rulebook, self.rule.key)

    @property
    def _rows(self) -> list[Cells]:
        unsaved = self.unsaved.get(self.rule.key)
        return list(unsaved.rows) if unsaved else self.rule.rows(self._value)

    @property
    def _is_switch(self) -> bool:
        return isinstance(self.rule.default, bool)

    def show_rule(self, layout: Layout, query: Query) -> None:
        if (layout, query) != (self.rule, self._query):
            self._pinned = set()
        if layout is not self.rule:
            self._told = (None, "")
        self.rule = layout
        self._query = query
        self.refresh()

    def forget_stale_edits(self) -> None:
        """After an undo or an import, they no longer build on what the rule holds."""
        self.unsaved = {k: u for k, u in self.unsaved.items() if u.based_on == getattr(self._rulebook, k)}

    def unsaved_rules(self) -> list[Layout]:
        self.finish_typing()
        self.forget_stale_edits()
        return [layouts(self.view.game)[key] for key in self.unsaved]

    def refresh(self) -> None:
        layout = self.rule
        value = self._value
        child = self.form.child
        rows = self._rows
        unsaved = self.unsaved.get(layout.key)
        origin = self.view.get(RuleEntry, layout.key).origin
        child(ElidedLabel, "title").setText(layout.title)
        child(QLabel, "about").setText(layout.rule.about)
        was = f" The default is {layout.summary(layout.default)}." * (layout.single and value != layout.default)
        child(QLabel, "origin").setText(ORIGIN_MEANINGS[origin] + was)
        found = self._finder.rows(layout, value, origin, self._query)
        places: Sequence[int] = range(len(rows))
        if not unsaved:
            pinned = (n for n in places if self._pinned and layout.identity(n, rows[n]) in self._pinned)
            places = sorted({*(found or ()), *pinned}) or places
        known = dict(zip(layout.rows(value), layout.origins(value), strict=True)) if layout.has_origins else {}
        origins = [known.get(cells, "house") for cells in rows if layout.has_origins]
        self.grid.present(Shown(layout, rows, places, origins, unsaved.fault if unsaved else None))
        whole = len(places) == len(rows)
        count = counted(len(rows), "row") if whole else f"{len(places)} of {len(rows)} rows match"
        child(ElidedLabel, "count").setText(count * layout.grows)
        self.grid.setVisible(not self._is_switch)
        self.switch.setVisible(self._is_switch)
        self.switch.setChecked(value is True)
        self._offer(whole=whole, changed=bool(unsaved) or value != layout.default)
        set_note(self.problem, f"Not saved yet. {unsaved.fault}" if unsaved else "")
        child(QPushButton, "discard").setVisible(bool(unsaved))
        set_note(self.told, self._told[1] if self._told[0] == self._rulebook else "")

    def _offer(self, *, whole: bool, changed: bool) -> None:
        layout = self.rule
        moves = layout.grows and not layout.sorts_itself
        table = not layout.single or len(layout.columns) > 1
        there = dict.fromkeys(("add", "remove"), layout.grows) | dict.fromkeys(("up", "down"), moves)
        there |= dict.fromkeys(("copy", "paste", "load", "save"), table) | {"reset": True}
        ready = {"up": whole, "down": whole, "reset": changed}
        for name, button in self.buttons.items():
            button.setVisible(there[name])
            button.setEnabled(ready.get(name, True))
            self.commands[name].setEnabled(there[name] and ready.get(name, True))
        self.form.child(QWidget, "tools").setVisible(table)

    def take_focus(self) -> None:
        """With a lone value, there is nothing to choose, so typing can start at once."""
        (self.switch if self._is_switch else self.grid).setFocus()
        if self.rule.single and len(self.rule.columns) == 1 and not self._is_switch:
            self.grid.go_to(0, 0, edit=True)

    def _choices(self, column: Column) -> Sequence[str]:
        match column.notation:
            case Options(options=options):
                return [column.write(option) for option in options]
            case Switch():
                return ("Yes", "No")
            case Words():
                return names_for(self._rulebook, column)
        return ()

    def perform(self, action: Action) -> None:
        """Raises what refuses it. Otherwise, says whom it has made illegal."""
        before = self._rulebook
        self.live.attempt(action)
        self._told = self._rulebook, "\n".join(consequences(self.view, before, self._rulebook))
        set_note(self.told, self._told[1])

    def _change(self, rows: list[Cells], action: Action | None = None) -> None:
        key = self.rule.key
        had = self.unsaved.pop(self.rule.key, None)
        try:
            self.perform(action or SetRule(key=key, value=value_of(self.rule, rows, self._value)))
        except Fault as fault:
            self.unsaved[key] = Unsaved(self._value, rows, fault)
            self.unsaved_changed.emit()
        except (Refusal, StoreError) as error:
            self.unsaved |= {key: had} if had else {}
            self.unsaved_changed.emit()
            self.live.refused.emit(error)

    def _discard(self) -> None:
        self.unsaved.pop(self.rule.key, None)
        self.unsaved_changed.emit()

    def _typed(self, row: int, place: int, text: str) -> None:
        rows = self._rows
        try:
            rows[row] = Typist(self.rule, self._rulebook).put(rows[row], self.rule.columns[place], text)
        except Refusal as refusal:
            rows[row] = (*rows[row][:place], Unread(text, str(refusal)), *rows[row][place + 1 :])
        self._pinned.add(self.rule.identity(row, rows[row]))
        self._change(rows)

    def _add(self) -> None:
        """Below the selected row, or at the end."""
        rows = self._rows
        place = max(self.grid.selected_keys(), default=len(rows) - 1) + 1
        rows.insert(place, tuple(column.read("") for column in self.rule.columns))
        self._change(rows)
        self.grid.go_to(place, 0, edit=True)

    def _chosen_rows(self) -> list[int]:
        if not (places := self.grid.chosen_rows()):
            self.live.refused.emit(Refusal("Select a row first."))
        return places

    def _remove(self) -> None:
        if going := self._chosen_rows():
            self.grid.clearSelection()
            self._change([cells for place, cells in enumerate(self._rows) if place not in going])

    def _move(self, step: int) -> None:
        rows = self._rows
        cell = self.grid.cells.cell_at(self.grid.currentIndex())
        for place in self._chosen_rows()[:1]:
            if 0 <= place + step < len(rows):
                rows.insert(place + step, rows.pop(place))
                self._change(rows)
                self.grid.go_to(place + step, cell[1] if cell else 0)

    def _reset(self) -> None:
        layout = self.rule
        self._change(
            layout.default_rows,
            SetRules(values={layout.key: layout.default}, label=f"resetting the rule {layout.title}"),
        )

    def _copy(self) -> None:
        QApplication.clipboard().setText(table_text(self.rule, self._value, "\t", QLocale().decimalPoint()))

    def _paste(self) -> None:
        """A lone cell from the clipboard goes into the cell with the cursor."""
        text = QApplication.clipboard().text()
        index = self.grid.currentIndex()
        lone = text.strip() and len(text) < 200 and not set("\t\r\n") & set(text.strip())
        if lone and self.grid.hasFocus() and self.grid.cells.cell_at(index):
            self.grid.cells.setData(index, text.strip())
        else:
            self.live.guarded(lambda: self._preview(text))

    def _preview(self, source: str | bytes) -> None:
        from stocs_desktop.gui.rulebook.previews import PasteDialog

        PasteDialog(self, self.view, self.rule, source, self._take_table).open()

    def _take_table(self, action: Action) -> None:
        self.perform(action)
        self._discard()

    def _import(self) -> None:
        from stocs_desktop.exchange.reading import read_limited

        if path := ask_file_to_open(self, f"Import {self.rule.title}", "Tables (*.csv *.tsv *.txt);;All files (*)"):
            self.live.guarded(lambda: self._preview(read_limited(path)))

    def _export(self) -> None:
        # Where the decimal mark is a comma, Excel expects semicolons.
        separator = ";" if QLocale().decimalPoint() == "," else ","
        if path := ask_file_to_save(self, f"Export {self.rule.title}", f"{self.rule.title}.csv", "CSV (*.csv)"):
            self.live.guarded(lambda: write_file(path, dump_table(self.rule, self._value, separator)))
