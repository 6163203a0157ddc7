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
from stocs_desktop.gui.rulebook.grid import Grid
from stocs_desktop.gui.rulebook.grid_model import Shown
from stocs_desktop.gui.widgets.controls import ElidedLabel, set_note
from stocs_desktop.gui.widgets.file_dialogs import ask_file_to_open, ask_file_to_save, write_file
from stocs_desktop.gui.widgets.forms import Form
from stocs_desktop.gui.widgets.keys import Keys, command, share_keys
from stocs_desktop.rules.common.values import Origin
from stocs_desktop.rules.games import AnyRulebook

_LONGEST_LONE_CELL = 200  # characters


def _is_lone_cell(text: str) -> bool:
    cell = text.strip()
    if not cell or len(text) >= _LONGEST_LONE_CELL:
        return False
    return not any(separator in cell for separator in "\t\r\n")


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
        self._consequences = ""  # of the last change
        self._consequences_under: AnyRulebook | None = None  # they are shown while this is the rulebook
        self.grid = Grid(self, self._choices)
        self.form.fill("grid", self.grid)
        self.switch = child(QCheckBox, "on")
        self.problem = child(QLabel, "problem")
        self.told = child(QLabel, "told")
        self.buttons: dict[str, QPushButton] = {}
        self.commands: dict[str, QAction] = {}
        self._keys_owner = keys_owner
        self._add_commands()
        child(QPushButton, "discard").clicked.connect(self._discard)
        self.grid.discard_wanted.connect(self._discard)
        self.grid.cells.typed.connect(self._typed)
        self.switch.clicked.connect(lambda on: self._change([(on,)]))
        share_keys(self)

    def _add_commands(self) -> None:
        self._add_command("add", "Add a row", self._add, "Ctrl+Return", "Ins")
        self._add_command("remove", "Remove the selected rows", self._remove, "Ctrl+Del", "Ctrl+Backspace")
        self._add_command("up", "Move the row up", lambda: self._move(-1), "Alt+Up")
        self._add_command("down", "Move the row down", lambda: self._move(1), "Alt+Down")
        self._add_command("copy", "Copy the table", self._copy, QKeySequence.StandardKey.Copy)
        self._add_command("paste", "Paste a table…", self._paste, QKeySequence.StandardKey.Paste)
        self._add_command("load", "Import a table…", self._import)
        self._add_command("save", "Export the table as CSV…", self._export)
        self._add_command("reset", "Reset this rule", self._reset)
        set_icon(self.buttons["up"], "arrow-up", size=14)
        set_icon(self.buttons["down"], "arrow-down", size=14)

    def _add_command(self, name: str, text: str, run: Callable[[], None], *keys: Keys) -> None:
        action = command(self._keys_owner, text, partial(self._run, run), *keys)
        button = self.form.child(QPushButton, name)
        button.clicked.connect(action.trigger)
        tip = text.rstrip("…")
        if shortcut := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            tip += f" ({shortcut})"
        button.setToolTip(tip)
        self.commands[name] = action
        self.buttons[name] = button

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
        if unsaved := self.unsaved.get(self.rule.key):
            return list(unsaved.rows)
        return self.rule.rows(self._value)

    @property
    def _is_switch(self) -> bool:
        return isinstance(self.rule.default, bool)

    def show_rule(self, layout: Layout, query: Query) -> None:
        if (layout, query) != (self.rule, self._query):
            self._pinned = set()
        if layout is not self.rule:
            self._consequences = ""
        self.rule = layout
        self._query = query
        self.refresh()

    def forget_stale_edits(self) -> None:
        """After an undo or an import, they no longer build on what the rule holds."""
        self.unsaved = {
            key: edit for key, edit in self.unsaved.items() if edit.based_on == getattr(self._rulebook, key)
        }

    def unsaved_rules(self) -> list[Layout]:
        self.finish_typing()
        self.forget_stale_edits()
        return [layouts(self.view.game)[key] for key in self.unsaved]

    def refresh(self) -> None:
        layout = self.rule
        value = self._value
        rows = self._rows
        unsaved = self.unsaved.get(layout.key)
        origin = self.view.get(RuleEntry, layout.key).origin
        self._describe(origin)
        places = range(len(rows)) if unsaved else self._matching_places(rows, origin)
        self.grid.present(Shown(layout, rows, places, self._origins(rows), unsaved.fault if unsaved else None))
        self.form.child(ElidedLabel, "count").setText(self._count_text(shown=len(places), total=len(rows)))
        self.grid.setVisible(not self._is_switch)
        self.switch.setVisible(self._is_switch)
        self.switch.setChecked(value is True)
        self._offer(whole=len(places) == len(rows), changed=bool(unsaved) or value != layout.default)
        set_note(self.problem, f"Not saved yet. {unsaved.fault}" if unsaved else "")
        self.form.child(QPushButton, "discard").setVisible(bool(unsaved))
        set_note(self.told, self._consequences if self._consequences_under == self._rulebook else "")

    def _describe(self, origin: Origin) -> None:
        layout = self.rule
        meaning = ORIGIN_MEANINGS[origin]
        if layout.single and self._value != layout.default:
            meaning += f" The default is {layout.summary(layout.default)}."
        self.form.child(ElidedLabel, "title").setText(layout.title)
        self.form.child(QLabel, "about").setText(layout.rule.about)
        self.form.child(QLabel, "origin").setText(meaning)

    def _matching_places(self, rows: list[Cells], origin: Origin) -> Sequence[int]:
        """Every row, if the search picks out none."""
        places = set(self._finder.rows(self.rule, self._value, origin, self._query) or ())
        if self._pinned:
            for place, cells in enumerate(rows):
                if self.rule.identity(place, cells) in self._pinned:
                    places.add(place)
        return sorted(places) or range(len(rows))

    def _origins(self, rows: list[Cells]) -> list[Origin]:
        """A row that is not saved yet is the house's."""
        layout = self.rule
        if not layout.has_origins:
            return []
        saved = dict(zip(layout.rows(self._value), layout.origins(self._value), strict=True))
        return [saved.get(cells, "house") for cells in rows]

    def _count_text(self, *, shown: int, total: int) -> str:
        if not self.rule.grows:
            return ""
        if shown == total:
            return counted(total, "row")
        return f"{shown} of {total} rows match"

    def _offer(self, *, whole: bool, changed: bool) -> None:
        layout = self.rule
        moves = layout.grows and not layout.sorts_itself
        table = not layout.single or len(layout.columns) > 1
        self._show_commands("add", "remove", visible=layout.grows)
        self._show_commands("up", "down", visible=moves, enabled=whole)
        self._show_commands("copy", "paste", "load", "save", visible=table)
        self._show_commands("reset", visible=True, enabled=changed)
        self.form.child(QWidget, "tools").setVisible(table)

    def _show_commands(self, *names: str, visible: bool, enabled: bool = True) -> None:
        for name in names:
            self.buttons[name].setVisible(visible)
            self.buttons[name].setEnabled(enabled)
            self.commands[name].setEnabled(visible and enabled)

    def take_focus(self) -> None:
        """With a lone value, there is nothing to choose, so typing can start at once."""
        if self._is_switch:
            self.switch.setFocus()
            return
        self.grid.setFocus()
        if self.rule.single and len(self.rule.columns) == 1:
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
        self._consequences = "\n".join(consequences(self.view, before, self._rulebook))
        self._consequences_under = self._rulebook
        set_note(self.told, self._consequences)

    def _change(self, rows: list[Cells], action: Action | None = None) -> None:
        key = self.rule.key
        earlier = self.unsaved.pop(key, None)
        try:
            self.perform(action or SetRule(key=key, value=value_of(self.rule, rows, self._value)))
        except Fault as fault:
            self.unsaved[key] = Unsaved(self._value, rows, fault)
            self.unsaved_changed.emit()
        except (Refusal, StoreError) as error:
            if earlier:
                self.unsaved[key] = earlier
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
        places = self.grid.chosen_rows()
        if not places:
            self.live.refused.emit(Refusal("Select a row first."))
        return places

    def _remove(self) -> None:
        if going := self._chosen_rows():
            self.grid.clearSelection()
            self._change([cells for place, cells in enumerate(self._rows) if place not in going])

    def _move(self, step: int) -> None:
        chosen = self._chosen_rows()
        if not chosen:
            return
        rows = self._rows
        cursor = self.grid.cells.cell_at(self.grid.currentIndex())
        new_place = chosen[0] + step
        if 0 <= new_place < len(rows):
            rows.insert(new_place, rows.pop(chosen[0]))
            self._change(rows)
            self.grid.go_to(new_place, cursor.column if cursor else 0)

    def _reset(self) -> None:
        layout = self.rule
        action = SetRules(values={layout.key: layout.default}, label=f"resetting the rule {layout.title}")
        self._change(layout.default_rows, action)

    def _copy(self) -> None:
        QApplication.clipboard().setText(table_text(self.rule, self._value, "\t", QLocale().decimalPoint()))

    def _paste(self) -> None:
        """A lone cell from the clipboard goes into the cell with the cursor."""
        text = QApplication.clipboard().text()
        index = self.grid.currentIndex()
        if _is_lone_cell(text) and self.grid.hasFocus() and self.grid.cells.cell_at(index):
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
