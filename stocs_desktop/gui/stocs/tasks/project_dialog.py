"""Setting up an extended task."""

import re

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QListWidget, QPlainTextEdit, QSpinBox, QWidget

from stocs_desktop.campaign.model.entities import Character, new_id
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.actions.tasks import SaveProject
from stocs_desktop.campaign.stocs.check_words import chance_text
from stocs_desktop.campaign.stocs.entities import Breakthrough, Project
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.stocs.projects import effort_of, is_research, time_to_finish
from stocs_desktop.campaign.text.typed_values import YEAR
from stocs_desktop.campaign.text.wording import counted, modifier_text, number, span_text
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.stocs.tasks.cast import Cast, helpers_text, offer_skills, parse_helpers
from stocs_desktop.gui.widgets.controls import Choice
from stocs_desktop.gui.widgets.dialog import FormDialog, required_name
from stocs_desktop.gui.widgets.text import tidy
from stocs_desktop.gui.widgets.tick_list import fill_ticks, ticked
from stocs_desktop.rules.common.terms import total
from stocs_desktop.rules.common.time import DAY, HOUR, MINUTE
from stocs_desktop.rules.stocs.characters.skills import skill_for
from stocs_desktop.rules.stocs.extended import SUCCESS_LIMIT, period_terms
from stocs_desktop.rules.stocs.rulebook import Rulebook

_STEP_LIMIT = 100


def _rough_span(seconds: float) -> str:
    if seconds > 100 * YEAR:
        return "over 100 years"
    unit = next((size for size in (DAY, HOUR, MINUTE) if seconds >= 2 * size), 1)
    return f"about {span_text(max(1, round(seconds / unit)) * unit)}"


def outlook_text(view: View, project: Project) -> str:
    if project.complete:
        return f"Complete after {counted(project.periods, 'period')}."
    found = effort_of(view, project)
    seconds = time_to_finish(view, project) if found else None
    if not found or seconds is None:
        return "Nobody can work on it."
    effort, (_, researcher, surfer) = found
    terms = period_terms(rules_of(view), effort)
    told = [f"Target {number(total(terms))}: {chance_text(terms)} each period."]
    if effort.research:
        told.append(
            f"{researcher.name}’s Research adds {rules_of(view).research_bonus} ({chance_text(effort.research)})."
        )
    if effort.internet:
        told.append(f"{surfer.name} may better the research online ({chance_text(effort.internet)}).")
    expected = _rough_span(seconds)
    if project.rolls is None:
        expected += " of work"
    told.append(f"Expected to finish in {expected}.")
    return " ".join(told)


def parse_breakthroughs(text: str, old: tuple[Breakthrough, ...]) -> tuple[Breakthrough, ...]:
    """One that the players have had is not revealed a second time."""
    revealed = {step.text for step in old if step.revealed}
    steps = []
    for line in filter(None, map(tidy, text.splitlines())):
        match = re.fullmatch(r"(?P<at>[1-9][0-9]{0,2})(?![0-9])[\s:.)–-]*(?P<text>\S.*)", line)
        if not match:
            raise Refusal(f"Start each breakthrough with the successes that reveal it, such as “5: {line[:30]}”.")
        steps.append(Breakthrough(int(match["at"]), match["text"], revealed=match["text"] in revealed))
    if len(steps) > _STEP_LIMIT:
        raise Refusal(f"A task can have at most {_STEP_LIMIT} breakthroughs.")
    return tuple(sorted(steps, key=lambda step: step.at))


def _usual_project(rulebook: Rulebook, members: tuple[str, ...]) -> Project:
    average = min(rulebook.resources, key=lambda row: abs(row.modifier))
    day = min(rulebook.task_periods, key=lambda row: abs(row.seconds - DAY)).seconds
    needed = min(rulebook.base_successes, SUCCESS_LIMIT)
    return Project(new_id(), "", skill_for(rulebook, "research"), members, average, day, needed)


class ProjectDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, cast: Cast, old: Project | None = None) -> None:
        super().__init__(
            parent, "stocs/tasks/project", old.name if old else "New extended task", "OK" if old else "Start", 52
        )
        self._live = live
        self._editing = old is not None
        child = self.form.child
        project = old or _usual_project(rules_of(live.view), cast.ids)
        self._old = project
        self.project_id = project.id
        self.name = child(QLineEdit, "name")
        self.hired = child(QLineEdit, "hired")
        self.hidden = child(QCheckBox, "hidden")
        self.skill = child(Choice, "skill")
        self.resources = child(Choice, "resources")
        self.period = child(Choice, "period")
        self.researcher = child(Choice, "researcher")
        self.surfer = child(Choice, "surfer")
        self.numbers = {name: child(QSpinBox, name) for name in ("modifier", "successes", "needed")}
        self.members = child(QListWidget, "members")
        self.steps = child(QPlainTextEdit, "steps")
        self.outlook = child(QLabel, "outlook")
        self._fill(project, cast)
        for choice in self.findChildren(Choice):
            choice.chosen.connect(self._explain)
        for spin in self.numbers.values():
            spin.valueChanged.connect(self._explain)
        self.hired.textEdited.connect(self._explain)
        self.members.itemChanged.connect(self._explain)
        self._explain()

    def _fill(self, project: Project, cast: Cast) -> None:
        view = self._live.view
        involved = (view.find(Character, who) for who in (*project.members, project.researcher, project.surfer))
        people = {person.id: person.name for person in (*cast.at_hand(), *filter(None, involved))}
        fill_ticks(self.members, ((who, name, who in project.members) for who, name in people.items()))
        offer_skills(self.skill, view, people)
        rulebook = rules_of(view)
        resources = dict.fromkeys([*rulebook.resources, project.resources])
        self.resources.set_items((row, modifier_text(row)) for row in resources)
        periods = {row.seconds: row.name for row in rulebook.task_periods}
        periods.setdefault(project.period, span_text(project.period))
        self.period.set_items(sorted(periods.items()))
        for choice in (self.researcher, self.surfer):
            choice.set_items([("", "Nobody"), *people.items()])
        self.skill.set_value(project.skill)
        self.resources.set_value(project.resources)
        self.period.set_value(project.period)
        self.researcher.set_value(project.researcher)
        self.surfer.set_value(project.surfer)
        for name, spin in self.numbers.items():
            spin.setValue(getattr(project, name))
        self.name.setText(project.name)
        self.hired.setText(helpers_text(project.hired))
        self.hidden.setChecked(project.hidden)
        self.steps.setPlainText("\n".join(f"{step.at}: {step.text}" for step in project.breakthroughs))

    def _project(self) -> Project:
        return replace(
            self._old,
            skill=self.skill.value,
            members=ticked(self.members),
            resources=self.resources.value,
            period=self.period.value,
            hidden=self.hidden.isChecked(),
            hired=parse_helpers(self.hired.text()),
            researcher=self.researcher.value,
            surfer=self.surfer.value,
            **{name: spin.value() for name, spin in self.numbers.items()},
        )

    def _explain(self) -> None:
        own_research = is_research(rules_of(self._live.view), self.skill.value)
        self.researcher.setEnabled(not own_research)
        self.surfer.setEnabled(own_research or bool(self.researcher.value))
        try:
            self.outlook.setText(outlook_text(self._live.view, replace(self._project(), rolls=None)))
        except Refusal as refusal:
            self.outlook.setText(str(refusal))

    def submit(self) -> None:
        steps = parse_breakthroughs(self.steps.toPlainText(), self._old.breakthroughs)
        project = replace(self._project(), name=required_name(self.name), breakthroughs=steps)
        self._live.attempt(SaveProject(project=project, what="editing" if self._editing else "starting"))
