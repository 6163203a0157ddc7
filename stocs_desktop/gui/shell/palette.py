"""Finding any command, character, rule or note by typing, and the sheet of keys."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QWidget

from stocs_desktop.campaign.journal.finding import Writing, excerpt
from stocs_desktop.campaign.model.entities import ROLE_NAMES
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.pages import Page
from stocs_desktop.campaign.model.stored import PARTICIPANT_KINDS
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.text.search import folded, matching, natural
from stocs_desktop.gui.journal.note_search import NoteSearch
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.shell.campaign_page import CampaignPage
from stocs_desktop.gui.shell.found_notes import show_writing
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.gui.widgets.slices import Slices
from stocs_desktop.gui.widgets.systems import key_text
from stocs_desktop.rules.games import default_rules

_SHOWN = 60
_SHELF_NAMES = {str(role): name for role, name in ROLE_NAMES.items()} | {"vehicle": "Vehicle", "archived": "Archived"}
# Keys that belong to no menu.
_OTHER_KEYS = (
    ("Dice prompt", "Use the typed roll, or let the app roll this one", "Enter"),
    ("Dice prompt", "Let the app roll the rest", "R"),
    ("Dice prompt", "Spend a point of experience", "X"),
    ("Dice prompt", "Take back the last typed roll", "Ctrl+Z"),
    ("Dice prompt", "Cancel the action", "Esc"),
    ("Write in the log", "Keep the line secret", "Ctrl+Return"),
    ("Turn order", "Apply damage: just type the number", "1"),
    ("Any list", "Edit the selected row", "F2"),
    ("Any list", "Remove the selected row (also Backspace)", "Del"),
    ("Skills", "Roll the selected skill", "R"),
    ("Player screen", "Full screen, or back (also F11)", "F"),
)


class Target(NamedTuple):
    title: str
    place: str
    keys: str
    run: Callable[[], object]
    is_rule: bool = False
    writing: Writing | None = None  # a note, whose words are quoted under its title


def _plain(text: str) -> str:
    return re.sub("&(.)", r"\1", text.partition("\t")[0])


def _walk(menu: QMenu, path: str) -> Iterator[tuple[QAction, str]]:
    menu.aboutToShow.emit()  # some are filled only then
    for action in menu.actions():
        inner = action.menu()
        if isinstance(inner, QMenu):
            yield from _walk(inner, f"{path} › {_plain(inner.title())}")
        elif action.text():
            yield action, path


def _place_text(path: str, screen: str) -> str:
    """A menu that does not bear its screen's name, as Combat on the Chase screen, is called after the screen."""
    if not screen or path.startswith(screen[:5]):
        return path
    _, _, submenus = path.partition(" › ")
    return f"{screen} screen › {submenus}".removesuffix(" › ")


def _run_on(page: CampaignPage, screen: str, action: QAction) -> None:
    if screen != page.screen_name:
        page.show_screen(screen)
    action.trigger()


def _has_every_screen(page: CampaignPage) -> bool:
    return page.screens.count() >= len(page.rail)


def _build_every_screen(page: CampaignPage) -> Generator[None, None, None]:
    default_rules(page.live.view.game)  # apart, or the Rules screen would be a long step
    yield
    for name in page.rail:
        page.screen_named(name)
        yield


def commands(page: CampaignPage | None, bar: Sequence[QMenu]) -> list[Target]:
    """Every menu item. Those of the screen in view come first; the others, once built, switch to their screen."""
    menus = [(menu, "") for menu in bar]
    out_of_sight = []
    if page:
        menus.insert(0, (page.current.menu, page.screen_name))
    if page and _has_every_screen(page):
        out_of_sight = [name for name in page.rail if name != page.screen_name]
        menus += [(page.screen_named(name).menu, name) for name in out_of_sight]
    found: dict[tuple[str, str], Target] = {}
    for menu, screen in menus:
        for action, path in _walk(menu, _plain(menu.title())):
            # A screen out of sight has not yet worked out which of its commands apply.
            if action.isVisible() and (action.isEnabled() or screen in out_of_sight):
                title = _plain(action.text())
                run = partial(_run_on, page, screen, action) if page and screen else action.trigger
                target = Target(title, _place_text(path, screen), key_text(action.shortcut()), run)
                innermost_menu = path.rpartition(" › ")[2]
                found.setdefault((title, innermost_menu), target)
    return list(found.values())


class Palette(FormDialog):
    searches_notes = True

    def __init__(
        self, window: QWidget, page: CampaignPage | None, bar: Sequence[QMenu], title: str = "Find anything"
    ) -> None:
        super().__init__(window, "shell/picker", title, "Go", 44)
        self._page = page
        self._bar = bar
        self.search = self.form.child(QLineEdit, "search")
        self.found = self.form.child(RowView, "found")
        self.search.setPlaceholderText("A command, a character, a rule, or words in any note")
        self.form.child(QLabel, "footnote").hide()
        self.model: RowModel[Target] = RowModel(self._row, self)
        self.found.attach(self.model, "Nothing like that was found.")
        self.found.steer_from(self.search)
        self.found.doubleClicked.connect(self.accept)
        self.search.textChanged.connect(self._follow_typing)
        self._chosen: Target | None = None
        self.accepted.connect(lambda: self._chosen and self._chosen.run())
        self._words: list[str] = []
        self._named: list[Target] = []
        self._noted: list[Target] = []
        self.notes: NoteSearch | None = None
        if page and self.searches_notes:
            self.notes = NoteSearch(page.live.session.store, self)
            self.notes.found_more.connect(self._show_found)
            self.finished.connect(self.notes.stop)
        # The first time, it opens with what is at hand, and the other screens are built while the referee reads that.
        self.building = Slices(self)
        self.building.done.connect(self._list_targets)
        self.finished.connect(self.building.stop)
        self.finished.connect(self._forget_targets)
        if page and not _has_every_screen(page):
            self.building.start(_build_every_screen(page))
        self._list_targets()

    def _list_targets(self) -> None:
        self._targets = [(target, folded(f"{target.title} {target.place} {target.keys}")) for target in self.gather()]
        chosen = self.found.currentIndex().row()
        self._filter()
        if 0 < chosen < len(self.model.keys):  # what has been added comes after it
            self.found.select(self.model.keys[chosen])

    def _forget_targets(self) -> None:
        """They take a megabyte, which would otherwise wait for the next full search for garbage."""
        self._targets = []
        self._named = []
        self._noted = []
        self.model.show([])

    def _follow_typing(self) -> None:
        while self.building.busy:
            self.building.run_slice()
        self._filter()

    def _row(self, target: Target) -> Row:
        if target.writing:
            quoted = excerpt(target.writing.text, self._words)
            return Row((Item(Badge(target.title), quoted, target.place, "muted"),))
        return Row((Item(Badge(target.title), target.place, target.keys, "muted"),))

    def _show_writing(self, writing: Writing) -> None:
        if self._page:
            show_writing(self._page, writing, self._words)

    def gather(self) -> list[Target]:
        targets = commands(self._page, self._bar)
        page = self._page
        if page and _has_every_screen(page):
            for key, rule in default_rules(page.live.view.game).items():
                show = partial(page.show_rule, key)
                targets.append(Target(rule.title, f"Rule: {rule.about}", "", show, is_rule=True))
        return targets

    def people(self, text: str) -> list[Target]:
        if not self._page or not text:
            return []
        records = self._page.live.view.records
        rows = matching([row for kind in PARTICIPANT_KINDS for row in records.listings(kind)], text)
        rows = sorted(rows, key=lambda row: (row.shelf != "player", row.shelf == "archived", natural(row.name)))
        targets = []
        for row in rows[:_SHOWN]:
            place = ", ".join(filter(None, (_SHELF_NAMES[row.shelf], row.group)))
            targets.append(Target(row.name, place, "", partial(self._page.show_sheet, row.id)))
        return targets

    def _filter(self) -> None:
        text = folded(self.search.text().strip())
        self._words = text.split()
        found = [target for target, searched in self._targets if all(word in searched for word in self._words)]
        self._named = self.people(text) + found  # a person comes before a command that names them
        self._noted = []
        self.model.show([])
        if self.notes:
            self.notes.start(self._words)
        self._show_found()

    def _rank(self, target: Target) -> tuple[bool, bool, bool, bool]:
        """Words in the title come before words in the place, rules after commands, and notes after all those."""
        title = folded(target.title)
        is_page = target.writing is not None and target.writing.kind is Page
        in_title = all(word in title for word in self._words)
        by_its_words = target.writing is not None and not (is_page and in_title)
        return by_its_words, not in_title, target.is_rule, not title.startswith(" ".join(self._words))

    def _show_found(self) -> None:
        """Notes may go on arriving, and must not take away a choice that has been made."""
        chosen = self.found.selected_key() if self.found.currentIndex().row() > 0 else None
        for writing in self.notes.found[len(self._noted) :] if self.notes else ():
            show = partial(self._show_writing, writing)
            self._noted.append(Target(writing.title, writing.place, "", show, writing=writing))
        self.model.show(sorted(self._named + self._noted, key=self._rank))
        self.found.select(chosen or next(iter(self.model.keys), None))

    def submit(self) -> None:
        while self.notes and self.notes.running and not self.model.keys:
            self.notes.go_on()  # Enter has come before the search's end
        self._chosen = self.found.selected_key()
        if not self._chosen:
            raise Refusal("Choose something from the list.")


class KeySheet(Palette):
    searches_notes = False

    def __init__(self, window: QWidget, page: CampaignPage | None, bar: Sequence[QMenu]) -> None:
        super().__init__(window, page, bar, "Keyboard shortcuts")
        self.search.setPlaceholderText("Search the keys")
        self.resize(lines(44), lines(36))

    def gather(self) -> list[Target]:
        others = [Target(title, place, key_text(keys), lambda: None) for place, title, keys in _OTHER_KEYS]
        return [*(target for target in commands(self._page, self._bar) if target.keys), *others]

    def people(self, text: str) -> list[Target]:
        return []
