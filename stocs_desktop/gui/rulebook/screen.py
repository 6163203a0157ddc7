"""Every rule of the campaign, by chapter."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QLineEdit, QMenu, QPushButton, QWidget

from stocs_desktop.campaign.house_rules.finding import Finder, Query
from stocs_desktop.campaign.house_rules.layout import layouts
from stocs_desktop.campaign.model.entities import RuleEntry
from stocs_desktop.campaign.model.stored import KINDS
from stocs_desktop.campaign.text.search import folded
from stocs_desktop.gui.live import LiveCampaign, Screen
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.rulebook.cells import RuleLine
from stocs_desktop.gui.rulebook.editor import RuleEditor
from stocs_desktop.gui.widgets.cells import Heading, Row
from stocs_desktop.gui.widgets.controls import Choice
from stocs_desktop.gui.widgets.file_dialogs import ask_file_to_open, ask_file_to_save, write_file
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.rows import Index, RowModel, RowView

_RULEBOOK_FILES = "Rulebooks (*.toml)"


class _Contents(RowModel[str | Heading]):
    def flags(self, index: Index) -> Qt.ItemFlag:
        """The arrow keys pass over a chapter's heading."""
        heading = index.isValid() and isinstance(self.keys[index.row()], Heading)
        return Qt.ItemFlag.NoItemFlags if heading else super().flags(index)


class RulesScreen(Screen):
    ignores = frozenset(KINDS.values()) - {RuleEntry}

    def __init__(self, live: LiveCampaign, parent: QWidget) -> None:
        super().__init__(live, "rulebook/screen", parent)
        child = self.form.child
        self._layouts = layouts(self.view.game)
        self._finder = Finder()
        child(QWidget, "list").setFixedWidth(lines(26))
        self.search = child(QLineEdit, "search")
        self.rules = child(RowView, "rules")
        self.chapter = child(Choice, "chapter")
        self.supplied = child(QCheckBox, "supplied")
        chapters = dict.fromkeys(layout.chapter for layout in self._layouts.values())
        self.chapter.set_items([("", "Every chapter"), *((name, name) for name in chapters)])
        self.model = _Contents(self._row, self)
        self.rules.blend_in()
        self.rules.verticalHeader().setDefaultSectionSize(lines(1.8))
        self.rules.attach(self.model, "No rule matches")
        self.rules.steer_from(self.search)
        self.search.installEventFilter(self)
        self.editor = RuleEditor(live, self._finder, child(QWidget, "sheet"), self)
        self.form.fill("editor", self.editor)
        for signal in (self.search.textChanged, self.chapter.chosen, self.supplied.toggled):
            signal.connect(self._narrow)
        self.editor.unsaved_changed.connect(self.redraw)
        self.rules.selectionModel().selectionChanged.connect(self._follow_selection)
        self.rules.doubleClicked.connect(self._edit)
        command(child(QWidget, "list"), "", self._edit, "Return", "Enter")

        self.menu = QMenu("&Rules", self)
        self.menu.addAction(command(self, "Search the rules", self._find, QKeySequence.StandardKey.Find))
        for group in (("add", "remove", "up", "down", "reset"), ("copy", "paste", "load", "save")):
            self.menu.addSeparator()
            self.menu.addActions([self.editor.commands[name] for name in group])
        self.menu.addSeparator()
        for name, text, run, keys in (
            ("import", "Import a rulebook…", self._import, []),
            ("export", "Export the rulebook…", self._export, []),
            ("print", "Print a referee’s screen…", self._print, [QKeySequence.StandardKey.Print]),
        ):
            child(QPushButton, name).clicked.connect(run)
            self.menu.addAction(command(self, text, run, *keys))

    @property
    def _query(self) -> Query:
        return Query(self.search.text(), self.supplied.isChecked())

    def eventFilter(self, search: QObject, event: QEvent) -> bool:
        """Several lines pasted into the search are a table for the rule that it found."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        return event.matches(QKeySequence.StandardKey.Paste) and "\n" in QApplication.clipboard().text().strip()

    def take_focus(self) -> None:
        self.search.setFocus()

    def _find(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _edit(self) -> None:
        if self.editor.isVisible():
            self.editor.take_focus()

    def show_rule(self, key: str) -> None:
        with QSignalBlocker(self.search), QSignalBlocker(self.supplied):
            self.search.clear()
            self.supplied.setChecked(False)
        self.chapter.set_value("")
        self.editor.show_rule(self._layouts[key], self._query)
        self.refresh()
        self.rules.scrollTo(self.rules.currentIndex(), RowView.ScrollHint.PositionAtCenter)
        self.rules.setFocus()

    def _row(self, key: str | Heading) -> Row:
        if isinstance(key, Heading):
            return Row((key,))
        layout = self._layouts[key]
        origin = self.view.get(RuleEntry, key).origin
        summary = layout.summary(getattr(self.view.records.rulebook(), key))
        return Row((RuleLine(layout.title, summary, origin, key in self.editor.unsaved),), tips=((layout.rule.about,),))

    def _found(self) -> list[str]:
        rulebook = self.view.records.rulebook()
        query = self._query
        chapter = self.chapter.value
        return [
            key
            for key, layout in self._layouts.items()
            if chapter in ("", layout.chapter)
            and self._finder.rows(layout, getattr(rulebook, key), self.view.get(RuleEntry, key).origin, query)
            is not None
        ]

    def _narrow(self) -> None:
        """A search opens the first rule that has the words in its title, or else the first that has them at all."""
        found = self._found()
        words = folded(self.search.text()).split()
        titled = [key for key in found if all(word in folded(self._layouts[key].title) for word in words)]
        stays = not words and self.editor.rule.key in found
        self._list(found, self.editor.rule.key if stays else next(iter(titled or found), ""))
        self.rules.reveal(self.editor.rule.key)

    def refresh(self) -> None:
        """The open rule stays listed when an edit has taken it out of the search."""
        self.editor.forget_stale_edits()
        found = set(self._found())
        key = self.editor.rule.key
        key = key if key in found or key in self.model.keys else ""
        listed = [other for other in self._layouts if other in found or other == key]
        self._list(listed, key or next(iter(listed), ""))

    def _list(self, keys: list[str], chosen: str) -> None:
        rows: dict[str | Heading, None] = {}
        for key in keys:
            rows |= dict.fromkeys((Heading(self._layouts[key].chapter), key))
        self.model.show(list(rows))
        self.editor.setVisible(bool(chosen))
        for action in () if chosen else self.editor.commands.values():
            action.setEnabled(False)
        self.form.child(QLabel, "empty").setVisible(not chosen)
        if chosen:
            self.editor.show_rule(self._layouts[chosen], self._query)
            self.rules.select(chosen, scroll=False)

    def _follow_selection(self) -> None:
        key = self.rules.selected_key()
        if not self.model.changing and isinstance(key, str) and key != self.editor.rule.key:
            self.editor.show_rule(self._layouts[key], self._query)

    def _import(self) -> None:
        if path := ask_file_to_open(self, "Import a rulebook", f"{_RULEBOOK_FILES};;All files (*)"):
            self.import_rulebook(path)

    def import_rulebook(self, path: Path) -> None:
        """Nothing changes until its differences have been seen and accepted."""
        from stocs_desktop.gui.rulebook.previews import RulebookDialog, read_rulebook

        self.live.guarded(
            lambda: RulebookDialog(
                self, self.view, path.name, read_rulebook(self.view, path), self.editor.perform
            ).open()
        )

    def _export(self) -> None:
        from stocs_desktop.exchange.rulebooks import dump_rulebook

        if path := ask_file_to_save(
            self, "Export the rulebook", f"{self.view.campaign.name} rules.toml", _RULEBOOK_FILES
        ):
            self.live.guarded(lambda: write_file(path, dump_rulebook(self.view)))

    def _print(self) -> None:
        from stocs_desktop.gui.rulebook.print_dialog import RulesPrintDialog

        RulesPrintDialog(self, self.view, self.editor.rule).open()
