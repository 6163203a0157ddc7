"""The campaign's extended tasks, and how each is going."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.tasks import DeleteProject, EstimateProject, PauseProject, WorkOn
from stocs_desktop.campaign.stocs.check_words import chance_text
from stocs_desktop.campaign.stocs.entities import Breakthrough, Project
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.stocs.projects import effort_of
from stocs_desktop.campaign.text.search import natural
from stocs_desktop.campaign.text.wording import countdown_text, sum_text
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.look.theme import BODY, BOLD, MEDIUM, SMALL, colour, lines
from stocs_desktop.gui.stocs.tasks.cast import Cast
from stocs_desktop.gui.stocs.tasks.project_dialog import ProjectDialog, outlook_text
from stocs_desktop.gui.widgets.canvas import Canvas
from stocs_desktop.gui.widgets.cells import MARGIN, Cell, Row
from stocs_desktop.gui.widgets.controls import Choice, ElidedLabel, set_note
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.difficulty import difficulty_terms, offer_difficulties
from stocs_desktop.gui.widgets.figures import TermsView
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.rules.common.terms import Terms
from stocs_desktop.rules.stocs.extended import SUCCESS_LIMIT, period_terms


class _Progress(Cell):
    name: str
    detail: str
    figure: str
    share: float
    marks: tuple[float, ...]

    def paint(self, canvas: Canvas) -> None:
        end = canvas.width - MARGIN
        y = canvas.upper
        start = canvas.text_before(end, y, self.figure, "text", BODY, BOLD)
        canvas.text(MARGIN, y, self.name, weight=MEDIUM, end=start - 8)
        x = end - lines(10)
        canvas.text(MARGIN, canvas.lower, self.detail, "muted", SMALL, end=x - 8)
        canvas.bar(x, canvas.lower, end - x, self.share, "accent", 6)
        for mark in self.marks:
            canvas.block(QRectF(x + (end - x) * mark - 1, canvas.lower - 5, 2, 10), colour("muted"))

    def words(self) -> str:
        return f"{self.name}, {self.detail}, {self.figure}"


def _step_text(step: Breakthrough) -> str:
    mark = "✓" if step.revealed else "At"
    return f"{mark} {step.at}: {step.text}"


class EstimateDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, project: Project) -> None:
        super().__init__(parent, "stocs/tasks/estimate", f"Estimate {project.name}", "Roll", 28)
        self._live = live
        self._id = project.id
        self.difficulty = self.form.child(Choice, "difficulty")
        offer_difficulties(self.difficulty, rules_of(live.view).estimates)
        self.difficulty.chosen.connect(self._explain)
        self._explain()

    def _action(self) -> EstimateProject:
        return EstimateProject(id=self._id, modifiers=difficulty_terms(self.difficulty))

    def _explain(self) -> None:
        try:
            subject, terms = self._action().roller(self._live.view)
            told = f"{subject.name}: {sum_text(terms)}. {chance_text(terms)} to learn how many successes it takes."
        except Refusal as refusal:
            told = str(refusal)
        self.form.child(QLabel, "about").setText(told)

    def submit(self) -> None:
        self._live.attempt(self._action())


class ExtendedTab(Panel):
    def __init__(self, live: LiveCampaign, cast: Cast, parent: QWidget) -> None:
        super().__init__(live, "stocs/tasks/extended", parent)
        self._cast = cast
        child = self.form.child
        self.model: RowModel[str] = RowModel(self._row, self)
        self.projects = child(RowView, "projects")
        self.outlook = child(QLabel, "outlook")
        self.steps = child(QLabel, "steps")
        self.projects.attach(self.model, "For an investigation or an invention, start a new extended task.")
        self.new = child(QPushButton, "new")
        self.one = child(QPushButton, "one")
        self.news = child(QPushButton, "news")
        self.estimate = child(QPushButton, "estimate")
        self.edit = child(QPushButton, "edit")
        self.pause = child(QPushButton, "pause")
        self.delete = child(QPushButton, "delete")
        self.new.clicked.connect(self.new_project)
        self.one.clicked.connect(lambda: self._work(periods=1))
        self.news.clicked.connect(lambda: self._work(periods=SUCCESS_LIMIT))
        self.estimate.clicked.connect(lambda: EstimateDialog(live, self, self._project).open())
        self.edit.clicked.connect(lambda: ProjectDialog(live, self, cast, self._project).open())
        self.pause.clicked.connect(
            lambda: live.do(PauseProject(id=self._project.id, paused=self._project.rolls is not None))
        )
        self.delete.clicked.connect(lambda: live.do(DeleteProject(id=self._project.id)))
        self.projects.doubleClicked.connect(self.edit.click)
        self.projects.selectionModel().selectionChanged.connect(self._show_project)
        command(self.projects, "Work one period", self.one.click, "Return", "Enter")
        command(self.projects, "Edit…", self.edit.click, "F2")
        command(self.projects, "Delete", self.delete.click, "Del", "Backspace")
        self.projects.offer_commands()

    @property
    def _project(self) -> Project:
        return self.view.get(Project, self.projects.selected_key())

    def new_project(self) -> None:
        dialog = ProjectDialog(self.live, self, self._cast)
        dialog.accepted.connect(partial(self.projects.select, dialog.project_id))
        dialog.open()

    def _work(self, periods: int) -> None:
        self.live.do(WorkOn(id=self._project.id, periods=periods))

    def _row(self, id: str) -> Row:
        project = self.view.get(Project, id)
        if project.rolls is not None:
            when = f"Next roll in {countdown_text(project.rolls - self.view.now)}"
        elif project.complete:
            when = "Complete"
        else:
            when = "Paused"
        figure = f"{project.successes} of {project.needed}"
        if project.hidden:
            figure += " (hidden)"
        marks = tuple(min(1, step.at / project.needed) for step in project.breakthroughs)
        return Row(
            (_Progress(project.name, f"{project.skill}. {when}", figure, project.successes / project.needed, marks),)
        )

    def refresh(self) -> None:
        listed = sorted(self.view.records.listings(Project), key=lambda row: (row.shelf, natural(row.name), row.id))
        self.model.show([row.id for row in listed])
        if not self.projects.selected_key():
            self.projects.select(next(iter(self.model.keys), None))
        self._show_project()

    def _terms(self, project: Project) -> Terms:
        found = None if project.complete else effort_of(self.view, project)
        if not found:
            return ()
        effort, _ = found
        return period_terms(rules_of(self.view), effort)

    def _show_project(self) -> None:
        if self.model.changing:
            return
        child = self.form.child
        project = self.view.find(Project, self.projects.selected_key() or "")
        child(QWidget, "detail").setVisible(project is not None)
        child(QWidget, "buttons").setEnabled(project is not None)
        if not project:
            return
        child(ElidedLabel, "name").setText(project.name)
        child(TermsView, "terms").set_terms(self._terms(project))
        self.outlook.setText(outlook_text(self.view, project))
        set_note(self.steps, "\n".join(map(_step_text, project.breakthroughs)))
        for button in (self.one, self.news):
            button.setEnabled(project.rolls is not None)
        self.pause.setEnabled(not project.complete)
        self.pause.setText("Resume" if project.rolls is None else "Pause")
        self.estimate.setEnabled(project.hidden and not project.complete)
