"""The figures that matter, and what is still illegal, always in view."""

from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QPushButton, QToolButton, QWidget

from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.text.wording import number, sum_text
from stocs_desktop.gui.characters.sheet_panel import Chosen
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.look.theme import BOLD, MEDIUM, SMALL, lines
from stocs_desktop.gui.stocs.characters.sheet_panel import SheetPanel
from stocs_desktop.gui.widgets.canvas import Canvas
from stocs_desktop.gui.widgets.cells import MARGIN, Cell, Item, Row
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.gui.widgets.text import local_money
from stocs_desktop.rules.common.problem import Problem
from stocs_desktop.rules.stocs.characters.attributes import (
    damage_bonus,
    disability_level,
    points_spent,
    score,
    score_terms,
)
from stocs_desktop.rules.stocs.characters.experience import HALVES, halves_left
from stocs_desktop.rules.stocs.characters.legality import problems
from stocs_desktop.rules.stocs.characters.purchase import skill_points, skill_points_spent
from stocs_desktop.rules.stocs.characters.sheet import ATTRIBUTES, Sheet
from stocs_desktop.rules.stocs.characters.wealth import budget
from stocs_desktop.rules.stocs.rulebook import Rulebook


class _ProblemCell(Cell):
    ruled: ClassVar[bool] = False
    problem: Problem
    counts: bool

    def paint(self, canvas: Canvas) -> None:
        y = canvas.middle
        step = lines(1.05)
        x = canvas.icon(MARGIN, y - step, "circle-alert", "danger" if self.counts else "muted")
        canvas.text(x, y - step, self.problem.text, weight=MEDIUM)
        canvas.text(x, y, self.problem.fix, "muted", SMALL)
        canvas.text(x, y + step, f"Go to {self.problem.part}", "accent", SMALL, BOLD)

    def words(self) -> str:
        return f"{self.problem.text}. {self.problem.fix}"


def _points_left(name: str, spent: int, allowed: int) -> Item:
    return Item(
        Badge(name), f"{spent} of {allowed} spent", number(allowed - spent), "danger" if spent > allowed else "text"
    )


def _figures(rulebook: Rulebook, sheet: Sheet) -> list[Item]:
    sums = f"({score(rulebook, sheet, 'STR')} + {score(rulebook, sheet, 'CON')}) ÷ {rulebook.dl_divisor}, rounded"
    figures = [Item(Badge("Disability level (DL)"), sums, str(disability_level(rulebook, sheet)))]
    if bonus := damage_bonus(rulebook, sheet):
        figures.append(
            Item(
                Badge("Damage bonus"),
                f"(STR − {rulebook.damage_bonus_above}) ÷ {rulebook.damage_bonus_divisor}, rounded down",
                f"+{bonus}",
            )
        )
    if sheet.aptitude:
        figures.append(Item(Badge("Aptitude"), "The base of every skill", str(sheet.aptitude)))
    elif sheet.stage == "draft":
        if sheet.method == "points":
            figures.append(
                _points_left("Attribute points left", points_spent(rulebook, sheet), rulebook.attribute_points)
            )
        figures.append(
            _points_left("Skill points left", skill_points_spent(rulebook, sheet), skill_points(rulebook, sheet))
        )
    if money := budget(rulebook, sheet):
        pay = "The job is lost" if sheet.job.lost else f"Skill {money.level} × {local_money(money.base)}"
        figures.append(Item(Badge("Salary"), pay, local_money(money.salary)))
        figures.append(Item(Badge("Free to spend"), "A year, after tax and living", local_money(money.free)))
    if sheet.experience:
        figures.append(Item(Badge("Experience"), "Unspent", number(halves_left(sheet) / HALVES)))
    return figures


class Summary(SheetPanel):
    fix_wanted = Signal(object)

    def __init__(self, live: LiveCampaign, chosen: Chosen, parent: QWidget) -> None:
        super().__init__(live, chosen, "stocs/characters/summary", parent)
        self.setFixedWidth(lines(18.5))
        child = self.form.child
        self.tiles = {name: child(QToolButton, name) for name in ATTRIBUTES}
        for name, tile in self.tiles.items():
            tile.clicked.connect(lambda _=False, name=name: self.roll(name))
        self.figures = child(RowView, "figures")
        self.problems = child(RowView, "problems")
        self._figures: RowModel[Item] = RowModel(lambda item: Row((item,)), self)
        self._problems: RowModel[_ProblemCell] = RowModel(lambda cell: Row((cell,), tips=((cell.words(),),)), self)
        for rows, model in ((self.figures, self._figures), (self.problems, self._problems)):
            rows.blend_in()
            rows.attach(model)
        self.problems.verticalHeader().setDefaultSectionSize(lines(3.75))
        self.problems.clicked.connect(self._go)
        command(self.problems, "Go to the fix", self._go, "Return", "Enter")
        self.verdict = child(QLabel, "verdict")
        self.count = child(QLabel, "count")
        self.finish = child(QPushButton, "finish")
        self.accept = child(QPushButton, "accept")
        self.reopen = child(QPushButton, "reopen")
        self.reopen.setToolTip("With the referee’s say: opens attributes, age and skills to change again")
        self.finish.clicked.connect(lambda: self.edit("finishing", stage="finished"))
        self.reopen.clicked.connect(lambda: self.edit("return to draft", stage="draft"))
        self.accept.clicked.connect(lambda: self.edit("acceptance", stage="accepted"))

    def show_sheet(self, sheet: Sheet) -> None:
        rulebook = self.rulebook
        for name, tile in self.tiles.items():
            tile.setText(f"{name}  {score(rulebook, sheet, name)}")
            tile.setToolTip(f"{sum_text(score_terms(rulebook, sheet, name))}. Click to roll it.")
        self._figures.show(_figures(rulebook, sheet))
        self.figures.setFixedHeight(len(self._figures.keys) * self.figures.verticalHeader().defaultSectionSize())
        self._show_legality(sheet)

    def _show_legality(self, sheet: Sheet) -> None:
        accepted = sheet.stage == "accepted"
        draft = sheet.stage == "draft"
        found = [] if accepted else problems(self.rulebook, sheet)
        wrong = len([problem for problem in found if not problem.hint])
        self._problems.show([_ProblemCell(problem, counts=not problem.hint) for problem in found])
        if accepted:
            self.verdict.setText("Accepted as it is")
        elif wrong:
            self.verdict.setText("Still illegal")
        else:
            self.verdict.setText("Legal")
        self.count.setText(f"{wrong} to fix" if wrong else "")
        self.accept.setVisible(wrong > 0)
        self.reopen.setVisible(not draft)
        self.finish.setVisible(draft)
        self.finish.setEnabled(not wrong)

    def _go(self) -> None:
        if cell := self.problems.selected_key():
            self.problems.clearSelection()
            self.fix_wanted.emit(cell.problem)
