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
    texts: tuple[str, ...]
    trained: bool
    look: str


def _texts(rulebook: Rulebook, sheet: Sheet, skill: str) -> tuple[str, ...]:
    general, specialisation = split_skill(skill)
    terms = value_terms(rulebook, sheet, skill)
    level = bought_level(rulebook, sheet, skill)
    known = general_skill(rulebook, skill) if not specialisation else None
    name = specialisation or (f"{general}  ·  {known.attribute}" if known else general)
    marks = {"day job": skill == sheet.job.skill, "raised": skill in sheet.raised_skills}
    name += "".join(f"  ({mark})" for mark, on in marks.items() if on)
    cost = skill_cost(rulebook, sheet, skill) if skill in sheet.skills else 0
    free = skill in sheet.skills and not cost and skill == included(rulebook, sheet, general)
    return (
        name,
        "typed" if skill in sheet.typed_skills else str(terms[0].value),
        (level.name if level is UNTRAINED else f"{level.name} {signed(level.bonus)}") + "  ▾",
        signed(sheet.skills.get(skill, NOTHING).extra) if specialisation else "",
        str(total(terms)),
        "included" if free else str(cost),
    )


class SkillModel(QStandardItemModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(0, len(_HEADINGS), parent)
        self.tree: dict[str, list[str]] = {}
        self.rows: dict[str, list[QStandardItem]] = {}
        self._looks: dict[str, _Look] = {}
        self.setHorizontalHeaderLabels(list(_HEADINGS))
        for column in range(len(_HEADINGS)):
            self.horizontalHeaderItem(column).setTextAlignment(_LEFT if column in (NAME, LEVEL) else _RIGHT)

    def _add(self, parent: QStandardItem, skill: str) -> QStandardItem:
        items = self.rows[skill] = [QStandardItem() for _ in _HEADINGS]
        for column, item in enumerate(items):
            item.setData(skill, SKILL)
            item.setEditable(column in (LEVEL, TOTAL) or (column == EXTRA and bool(split_skill(skill)[1])))
            item.setTextAlignment(_LEFT if column in (NAME, LEVEL) else _RIGHT)
        parent.appendRow(items)
        return items[NAME]

    def show_sheet(self, rulebook: Rulebook, sheet: Sheet) -> bool:
        """Only rows that differ are touched. True if the tree itself had to be rebuilt."""
        tree = skill_tree(rulebook, sheet)
        trained = trained_skills(sheet)
        rebuilt = tree != self.tree
        if rebuilt:
            self.tree = tree
            self.rows = {}
            self._looks = {}
            self.setRowCount(0)
            for general, branch in tree.items():
                parent = self._add(self.invisibleRootItem(), general)
                for skill in branch:
                    self._add(parent, skill)
        for skill, items in self.rows.items():
            look = _Look(_texts(rulebook, sheet, skill), skill in trained, theme().look)
            old = self._looks.get(skill)
            if look == old:
                continue
            self._looks[skill] = look
            for column, (item, text) in enumerate(zip(items, look.texts, strict=True)):
                item.setText(text)
                if not old or old[1:] != look[1:]:
                    weight = (
                        BOLD
                        if column == TOTAL and look.trained
                        else MEDIUM
                        if column == NAME and skill in tree
                        else REGULAR
                    )
                    item.setFont(font(BODY, weight))
                    item.setForeground(
                        colour("text" if column == NAME or (look.trained and column != BASE) else "muted")
                    )
        return rebuilt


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
        (rulebook, sheet) = self._read()
        skill = index.data(SKILL)
        column = index.column()
        if column != LEVEL:
            least = BOUGHT if column == TOTAL else 0
            was = sheet.typed_skills.get(skill, BOUGHT) if column == TOTAL else sheet.skills.get(skill, NOTHING).extra
            self._put_back = partial(self._write, skill, column, was)
            spin = WholeSpin(parent, minimum=least, maximum=SCORE_LIMIT)
            spin.setSpecialValueText("bought" if column == TOTAL else "")
            spin.valueChanged.connect(partial(self._type, skill, column))
            spin.lineEdit().textEdited.connect(lambda text: None if text else self._type(skill, column, least))
            share_keys(spin)
            return spin

        def offer(name: str, text: str) -> tuple[str, str]:
            price = level_price(rulebook, sheet, skill, name)
            return name, text + (f", costs {price}" if price > 0 else f", frees {-price}" if price else "")

        levels = Choice(parent)
        offers = [offer(row.key, f"{row.name} {signed(row.bonus)}") for row in rulebook.skill_levels]
        levels.set_items([offer("", UNTRAINED.name), *offers])

        def choose(level: str) -> None:
            self.closeEditor.emit(levels)
            self._write(skill, column, level)

        levels.chosen.connect(choose)
        QTimer.singleShot(0, levels, levels.showPopup)
        return levels

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        (rulebook, sheet) = self._read()
        skill = index.data(SKILL)
        training = sheet.skills.get(skill, NOTHING)
        if self._typing:
            return
        if isinstance(editor, Choice):
            editor.set_value(training.level)
        elif isinstance(editor, QSpinBox) and index.column() == EXTRA:
            set_number(editor, training.extra)
        elif isinstance(editor, QSpinBox):
            set_number(editor, sheet.typed_skills.get(skill, total(value_terms(rulebook, sheet, skill))))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        pass
