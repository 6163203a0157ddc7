"""Finding any command, character or rule by typing, and the sheet of keys."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu

from stocs_desktop.campaign.model.entities import ROLE_NAMES, Character
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.text.search import folded, matching, natural
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.rules.games import default_rules

if TYPE_CHECKING:
    from stocs_desktop.gui.shell.window import MainWindow

_SHOWN = 60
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


def _plain(text: str) -> str:
    return re.sub("&(.)", r"\1", text.partition("\t")[0])


def _native(keys: QKeySequence) -> str:
    return keys.toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "Enter")


def _walk(menu: QMenu, path: str) -> Iterator[tuple[QAction, str]]:
    menu.aboutToShow.emit()  # some are filled only then
    for action in menu.actions():
        if isinstance(inner := action.menu(), QMenu):
            yield from _walk(inner, f"{path} › {_plain(inner.title())}")
        elif action.text():
            yield action, path


def commands(window: MainWindow) -> list[Target]:
    """Every menu item. Those of the screen in view come first; the others switch to their screen."""
    page = window.page
    found = dict[tuple[str, str], Target]()

    def run(screen: str, action: QAction) -> None:
        if page and screen and screen != page.screen_name:
            page.show_screen(screen)
        action.trigger()

    menus = [(menu, "") for menu in window.menus.own]
    if page:
        names = sorted(page.rail, key=lambda name: name != page.screen_name)
        menus = [
            (page.screen_named(names[0]).menu, names[0]),
            *menus,
            *((page.screen_named(n).menu, n) for n in names[1:]),
        ]
    for menu, screen in menus:
        for action, path in _walk(menu, _plain(menu.title())):
            # A screen out of sight has not yet worked out which of its commands apply.
            if action.isVisible() and (action.isEnabled() or (page and screen not in ("", page.screen_name))):
                title = _plain(action.text())
                shown = (
                    path
                    if not screen or path.startswith(screen[:5])
                    else f"{screen} screen › {path.partition(' › ')[2]}".removesuffix(" › ")
                )
                found.setdefault(
                    (title, path.rpartition(" › ")[2]),
                    Target(title, shown, _native(action.shortcut()), partial(run, screen, action)),
                )
    return list(found.values())


def _describe(target: Target) -> Item:
    return Item(Badge(target.title), target.place, target.keys, "muted")


class Palette(FormDialog):
    def __init__(self, window: MainWindow, title: str = "Find anything") -> None:
        super().__init__(window, "shell/picker", title, "Go", 44)
        self._window = window
        self.search = self.form.child(QLineEdit, "search")
        self.found = self.form.child(RowView, "found")
        self.search.setPlaceholderText("A command, a character or a rule")
        self.form.child(QLabel, "footnote").hide()
        self._targets = [(folded(t.title), folded(f"{t.place} {t.keys}"), t) for t in self.gather()]
        self.model: RowModel[Target] = RowModel(lambda target: Row((_describe(target),)), self)
        self.found.attach(self.model, "Nothing like that was found.")
        self.found.steer_from(self.search)
        self.found.doubleClicked.connect(self.accept)
        self.search.textChanged.connect(self._filter)
        self._chosen: Target | None = None
        self.accepted.connect(lambda: self._chosen and self._chosen.run())
        self._filter()

    def gather(self) -> list[Target]:
        targets = commands(self._window)
        if page := self._window.page:
            rules = default_rules(page.live.view.game).items()
            targets += [
                Target(rule.title, f"Rule: {rule.about}", "", partial(page.show_rule, key)) for key, rule in rules
            ]
        return targets

    def people(self, text: str) -> list[Target]:
        if not (page := self._window.page) or not text:
            return []
        records = page.live.view.records
        rows = matching([*records.listings(Character), *records.listings(Vehicle)], text)
        rows = sorted(rows, key=lambda row: (row.shelf != "player", row.shelf == "archived", natural(row.name)))[
            :_SHOWN
        ]
        kinds = {**{str(role): name for role, name in ROLE_NAMES.items()}, "vehicle": "Vehicle", "archived": "Archived"}
        return [
            Target(r.name, ", ".join(filter(None, (kinds[r.shelf], r.group))), "", partial(page.show_sheet, r.id))
            for r in rows
        ]

    def _filter(self) -> None:
        text = folded(self.search.text().strip())
        words = text.split()
        found = [(title, t) for title, more, t in self._targets if all(word in title or word in more for word in words)]
        found += [(folded(target.title), target) for target in self.people(text)]
        found.sort(
            key=lambda pair: (
                not all(word in pair[0] for word in words),
                pair[1].place.startswith("Rule:"),
                not pair[0].startswith(text),
            )
        )
        self.model.show([target for _, target in found])
        self.found.select(next(iter(self.model.keys), None))

    def submit(self) -> None:
        self._chosen = self.found.selected_key()
        if not self._chosen:
            raise Refusal("Choose something from the list.")


class KeySheet(Palette):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Keyboard shortcuts")
        self.search.setPlaceholderText("Search the keys")
        self.resize(lines(44), lines(36))

    def gather(self) -> list[Target]:
        others = [Target(title, place, _native(QKeySequence(keys)), lambda: None) for place, title, keys in _OTHER_KEYS]
        return [*(target for target in commands(self._window) if target.keys), *others]

    def people(self, text: str) -> list[Target]:
        return []
