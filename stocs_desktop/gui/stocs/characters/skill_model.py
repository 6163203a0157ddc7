"""General skills and their specialisations as a tree model, and the editors for its cells."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QAbstractItemModel, QObject, Qt, QTimer
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QSpinBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from stocs_desktop.campaign.text.wording import signed
from stocs_desktop.gui.look.theme import BODY, BOLD, MEDIUM, REGULAR, colour, font, theme
from stocs_desktop.gui.widgets.controls import Choice, set_number
from stocs_desktop.gui.widgets.keys import share_keys
from stocs_desktop.gui.widgets.rows import Index
from stocs_desktop.gui.widgets.spins import WholeSpin
from stocs_desktop.rules.common.terms import total
from stocs_desktop.rules.stocs.characters.purchase import included, level_price, skill_cost
from stocs_desktop.rules.stocs.characters.sheet import SCORE_LIMIT, Sheet
from stocs_desktop.rules.stocs.characters.skills import (
    NOTHING,
    UNTRAINED,
    bought_level,
    general_skill,
    skill_tree,
    split_skill,
    trained_skills,
    value_terms,
)
from stocs_desktop.rules.stocs.rulebook import Rulebook

NAME, BASE, LEVEL, EXTRA, TOTAL, COST = range(6)
BOUGHT = -1  # in place of a typed total
SKILL = Qt.ItemDataRole.UserRole
_HEADINGS = ("Skill and specialisation", "Base", "Level", "Extra points", "Total", "Cost")
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class _Look(NamedTuple):
    """All that a row's fonts and colours depend on."""

    trained: bool
    theme: str


def _name_text(rulebook: Rulebook, sheet: Sheet, skill: str) -> str:
    general, specialisation = split_skill(skill)
    if specialisation:
        name = specialisation
    elif known := general_skill(rulebook, skill):
        name = f"{general}  ·  {known.attribute}"
    else:
        name = general
    if skill == sheet.job.skill:
        name += "  (day job)"
    if skill in sheet.raised_skills:
        name += "  (raised)"
    return name


def _cost_text(rulebook: Rulebook, sheet: Sheet, skill: str) -> str:
    if skill not in sheet.skills:
        return "0"
    general, _ = split_skill(skill)
    cost = skill_cost(rulebook, sheet, skill)
    if not cost and skill == included(rulebook, sheet, general):
        return "included"
    return str(cost)


def _texts(rulebook: Rulebook, sheet: Sheet, skill: str) -> tuple[str, ...]:
    _, specialisation = split_skill(skill)
    terms = value_terms(rulebook, sheet, skill)
    level = bought_level(rulebook, sheet, skill)
    level_text = level.name if level is UNTRAINED else f"{level.name} {signed(level.bonus)}"
    return (
        _name_text(rulebook, sheet, skill),
        "typed" if skill in sheet.typed_skills else str(terms[0].value),
        f"{level_text}  ▾",
        signed(sheet.skills.get(skill, NOTHING).extra) if specialisation else "",
        str(total(terms)),
        _cost_text(rulebook, sheet, skill),
    )


def _priced(text: str, price: int) -> str:
    if price > 0:
        return f"{text}, costs {price}"
    if price < 0:
        return f"{text}, frees {-price}"
    return text


class SkillModel(QStandardItemModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(0, len(_HEADINGS), parent)
        self.tree: dict[str, list[str]] = {}
        self.rows: dict[str, list[QStandardItem]] = {}
        self._texts: dict[str, tuple[str, ...]] = {}
        self._looks: dict[str, _Look] = {}
        self.setHorizontalHeaderLabels(list(_HEADINGS))
        for column in range(len(_HEADINGS)):
            self.horizontalHeaderItem(column).setTextAlignment(_LEFT if column in (NAME, LEVEL) else _RIGHT)

    def _add(self, parent: QStandardItem, skill: str) -> QStandardItem:
        _, specialisation = split_skill(skill)
        editable = (LEVEL, EXTRA, TOTAL) if specialisation else (LEVEL, TOTAL)
        items = [QStandardItem() for _ in _HEADINGS]
        self.rows[skill] = items
        for column, item in enumerate(items):
            item.setData(skill, SKILL)
            item.setEditable(column in editable)
            item.setTextAlignment(_LEFT if column in (NAME, LEVEL) else _RIGHT)
        parent.appendRow(items)
        return items[NAME]

    def show_sheet(self, rulebook: Rulebook, sheet: Sheet) -> bool:
        """Only rows that differ are touched. True if the tree itself had to be rebuilt."""
        tree = skill_tree(rulebook, sheet)
        trained = trained_skills(sheet)
        rebuilt = tree != self.tree
        if rebuilt:
            self._rebuild(tree)
        for skill, items in self.rows.items():
            texts = _texts(rulebook, sheet, skill)
            if texts != self._texts.get(skill):
                self._texts[skill] = texts
                for item, text in zip(items, texts, strict=True):
                    item.setText(text)
            look = _Look(trained=skill in trained, theme=theme().look)
            if look != self._looks.get(skill):
                self._looks[skill] = look
                self._restyle(skill, trained=look.trained)
        return rebuilt

    def _rebuild(self, tree: dict[str, list[str]]) -> None:
        self.tree = tree
        self.rows = {}
        self._texts = {}
        self._looks = {}
        self.setRowCount(0)
        for general, branch in tree.items():
            parent = self._add(self.invisibleRootItem(), general)
            for skill in branch:
                self._add(parent, skill)

    def _restyle(self, skill: str, *, trained: bool) -> None:
        for column, item in enumerate(self.rows[skill]):
            if column == TOTAL and trained:
                weight = BOLD
            elif column == NAME and skill in self.tree:
                weight = MEDIUM
            else:
                weight = REGULAR
            item.setFont(font(BODY, weight))
            stands_out = column == NAME or (trained and column != BASE)
            item.setForeground(colour("text" if stands_out else "muted"))


class SkillDelegate(QStyledItemDelegate):
    """Its editors report each change at once, and the model then follows the campaign."""

    def __init__(
        self, read: Callable[[], tuple[Rulebook, Sheet]], write: Callable[[str, int, object], None], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._read = read
        self._write = write
        self._typing = False
        self._put_back: Callable[[], None] | None = None
        self.closeEditor.connect(self._closed)

    def _closed(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        put_back = self._put_back
        self._put_back = None
        if put_back and hint == QStyledItemDelegate.EndEditHint.RevertModelCache:  # Esc
            put_back()

    def _type(self, skill: str, column: int, value: int) -> None:
        self._typing = True
        self._write(skill, column, value)
        self._typing = False

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        skill = index.data(SKILL)
        if index.column() == LEVEL:
            return self._level_editor(parent, skill)
        return self._number_editor(parent, skill, index.column())

    def _number_editor(self, parent: QWidget, skill: str, column: int) -> QWidget:
        _, sheet = self._read()
        if column == TOTAL:
            spin = WholeSpin(parent, minimum=BOUGHT, maximum=SCORE_LIMIT)
            spin.setSpecialValueText("bought")
            was = sheet.typed_skills.get(skill, BOUGHT)
        else:
            spin = WholeSpin(parent, minimum=0, maximum=SCORE_LIMIT)
            was = sheet.skills.get(skill, NOTHING).extra
        least = spin.minimum()

        def reset_if_emptied(text: str) -> None:
            if not text:
                self._type(skill, column, least)

        self._put_back = partial(self._write, skill, column, was)
        spin.valueChanged.connect(partial(self._type, skill, column))
        spin.lineEdit().textEdited.connect(reset_if_emptied)
        share_keys(spin)
        return spin

    def _level_editor(self, parent: QWidget, skill: str) -> QWidget:
        rulebook, sheet = self._read()
        offers = [("", UNTRAINED.name)]
        offers += [(level.key, f"{level.name} {signed(level.bonus)}") for level in rulebook.skill_levels]
        levels = Choice(parent)
        levels.set_items((key, _priced(text, level_price(rulebook, sheet, skill, key))) for key, text in offers)

        def choose(level: str) -> None:
            self.closeEditor.emit(levels)
            self._write(skill, LEVEL, level)

        levels.chosen.connect(choose)
        QTimer.singleShot(0, levels, levels.showPopup)
        return levels

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if self._typing:
            return
        rulebook, sheet = self._read()
        skill = index.data(SKILL)
        training = sheet.skills.get(skill, NOTHING)
        if isinstance(editor, Choice):
            editor.set_value(training.level)
        elif isinstance(editor, QSpinBox) and index.column() == EXTRA:
            set_number(editor, training.extra)
        elif isinstance(editor, QSpinBox):
            set_number(editor, sheet.typed_skills.get(skill, total(value_terms(rulebook, sheet, skill))))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        pass
