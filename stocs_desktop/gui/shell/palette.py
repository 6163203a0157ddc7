"""Finding any command, character or rule by typing, and the sheet of keys."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QWidget

from stocs_desktop.campaign.model.entities import ROLE_NAMES
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.stored import PARTICIPANT_KINDS
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.text.search import folded, matching, natural
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.shell.campaign_page import CampaignPage
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.rows import RowModel, RowView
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
    ("Turn order", "Apply damage: just type the number", "1"),
    ("Any list", "Edit the selected row", "F2"),
    ("Any list", "Remove the selected row (also Backspace)", "Del"),
    ("Skills", "Roll the selected skill", "R"),
    ("Player screen", "Full screen, or back", "F11"),
)


class Target(NamedTuple):
    title: str
    place: str
    keys: str
    run: Callable[[], object]
    is_rule: bool = False


def _plain(text: str) -> str:
    return re.sub("&(.)", r"\1", text.partition("\t")[0])


def _native(keys: QKeySequence) -> str:
    return keys.toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "Enter")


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


def commands(page: CampaignPage | None, bar: Sequence[QMenu]) -> list[Target]:
    """Every menu item. Those of the screen in view come first; the others switch to their screen."""
    menus = [(menu, "") for menu in bar]
    out_of_sight = []
    if page:
        out_of_sight = [name for name in page.rail if name != page.screen_name]
        menus.insert(0, (page.current.menu, page.screen_name))
        menus += [(page.screen_named(name).menu, name) for name in out_of_sight]
    found: dict[tuple[str, str], Target] = {}
    for menu, screen in menus:
        for action, path in _walk(menu, _plain(menu.title())):
            # A screen out of sight has not yet worked out which of its commands apply.
            if action.isVisible() and (action.isEnabled() or screen in out_of_sight):
                title = _plain(action.text())
                run = partial(_run_on, page, screen, action) if page and screen else action.trigger
                target = Target(title, _place_text(path, screen), _native(action.shortcut()), run)
                innermost_menu = path.rpartition(" › ")[2]
                found.setdefault((title, innermost_menu), target)
    return list(found.values())


def _describe(target: Target) -> Item:
    return Item(Badge(target.title), target.place, target.keys, "muted")


class Palette(FormDialog):
    def __init__(
        self, window: QWidget, page: CampaignPage | None, bar: Sequence[QMenu], title: str = "Find anything"
    ) -> None:
        super().__init__(window, "shell/picker", title, "Go", 44)
        self._page = page
        self._bar = bar
        self.search = self.form.child(QLineEdit, "search")
        self.found = self.form.child(RowView, "found")
        self.search.setPlaceholderText("A command, a character or a rule")
        self.form.child(QLabel, "footnote").hide()
        self._targets = [(target, folded(f"{target.title} {target.place} {target.keys}")) for target in self.gather()]
        self.model: RowModel[Target] = RowModel(lambda target: Row((_describe(target),)), self)
        self.found.attach(self.model, "Nothing like that was found.")
        self.found.steer_from(self.search)
        self.found.doubleClicked.connect(self.accept)
        self.search.textChanged.connect(self._filter)
        self._chosen: Target | None = None
        self.accepted.connect(lambda: self._chosen and self._chosen.run())
        self._filter()

    def gather(self) -> list[Target]:
        targets = commands(self._page, self._bar)
        if page := self._page:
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
        words = text.split()

        def rank(target: Target) -> tuple[bool, bool, bool]:
            """Words in the title come before words in the place, and rules after the rest."""
            title = folded(target.title)
            return not all(word in title for word in words), target.is_rule, not title.startswith(text)

        found = [target for target, searched in self._targets if all(word in searched for word in words)]
        self.model.show(sorted(found + self.people(text), key=rank))
        self.found.select(next(iter(self.model.keys), None))

    def submit(self) -> None:
        self._chosen = self.found.selected_key()
        if not self._chosen:
            raise Refusal("Choose something from the list.")


class KeySheet(Palette):
    def __init__(self, window: QWidget, page: CampaignPage | None, bar: Sequence[QMenu]) -> None:
        super().__init__(window, page, bar, "Keyboard shortcuts")
        self.search.setPlaceholderText("Search the keys")
        self.resize(lines(44), lines(36))

    def gather(self) -> list[Target]:
        others = [Target(title, place, _native(QKeySequence(keys)), lambda: None) for place, title, keys in _OTHER_KEYS]
        return [*(target for target in commands(self._page, self._bar) if target.keys), *others]

    def people(self, text: str) -> list[Target]:
        return []
