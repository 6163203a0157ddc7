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

_STEP_LIMIT = 100


def outlook_text(view: View, project: Project) -> str:
    if project.complete:
        return f"Complete after {counted(project.periods, 'period')}."
    if not (found := effort_of(view, project)) or (seconds := time_to_finish(view, project)) is None:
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
    unit = next((size for size in (DAY, HOUR, MINUTE) if seconds >= 2 * size), 1)
    expected = "over 100 years" if seconds > 100 * YEAR else f"about {span_text(max(1, round(seconds / unit)) * unit)}"
    return " ".join([*told, f"Expected to finish in {expected}{' of work' * (project.rolls is None)}."])


def parse_breakthroughs(text: str, old: tuple[Breakthrough, ...]) -> tuple[Breakthrough, ...]:
    """One that the players have had is not revealed a second time."""
    revealed = {step.text for step in old if step.revealed}
    steps = []
    for line in filter(None, map(tidy, text.splitlines())):
        if not (match := re.fullmatch(r"([1-9][0-9]{0,2})(?![0-9])[\s:.)–-]*(\S.*)", line)):
            raise Refusal(f"Start each breakthrough with the successes that reveal it, such as “5: {line[:30]}”.")
        steps.append(Breakthrough(int(match[1]), match[2], match[2] in revealed))
    if len(steps) > _STEP_LIMIT:
        raise Refusal(f"A task can have at most {_STEP_LIMIT} breakthroughs.")
    return tuple(sorted(steps, key=lambda step: step.at))


class ProjectDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, cast: Cast, old: Project | None = None) -> None:
        super().__init__(
            parent, "stocs/tasks/project", old.name if old else "New extended task", "OK" if old else "Start", 52
        )
        self._live = live
        self._editing = old is not None
        view = live.view
        child = self.form.child
        rulebook = rules_of(view)
        average = min(rulebook.resources, key=lambda row: abs(row.modifier))
        day = min(rulebook.task_periods, key=lambda row: abs(row.seconds - DAY)).seconds
        needed = min(rulebook.base_successes, SUCCESS_LIMIT)
        self._old = project = old or Project(
            new_id(), "", skill_for(rules_of(live.view), "research"), cast.ids, average, day, needed
        )
        self.project_id = project.id
        self.name = child(QLineEdit, "name")
        self.hired = child(QLineEdit, "hired")
        self.hidden = child(QCheckBox, "hidden")
        self.skill, self.resources, self.period, self.researcher, self.surfer = (
            child(Choice, name) for name in ("skill", "resources", "period", "researcher", "surfer")
        )
        self.numbers = {name: child(QSpinBox, name) for name in ("modifier", "successes", "needed")}
        self.members = child(QListWidget, "members")
        self.steps = child(QPlainTextEdit, "steps")
        self.outlook = child(QLabel, "outlook")
        self._fill(project, cast)
        for signal in (
            *(c.chosen for c in self.findChildren(Choice)),
            *(s.valueChanged for s in self.numbers.values()),
        ):
            signal.connect(self._explain)
        self.hired.textEdited.connect(self._explain)
        self.members.itemChanged.connect(self._explain)
        self._explain()

    def _fill(self, project: Project, cast: Cast) -> None:
        view = self._live.view
        involved = (view.find(Character, who) for who in (*project.members, project.researcher, project.surfer))
        people = {c.id: c.name for c in (*cast.at_hand(), *filter(None, involved))}
        fill_ticks(self.members, ((who, name, who in project.members) for who, name in people.items()))
        offer_skills(self.skill, view, people)
        self.resources.set_items(
            (r, modifier_text(r)) for r in dict.fromkeys([*rules_of(view).resources, project.resources])
        )
        periods = {project.period: span_text(project.period)} | {
            row.seconds: row.name for row in rules_of(view).task_periods
        }
        self.period.set_items(sorted(periods.items()))
        for choice in (self.researcher, self.surfer):
            choice.set_items([("", "Nobody"), *people.items()])
        for name in ("skill", "resources", "period", "researcher", "surfer"):
            getattr(self, name).set_value(getattr(project, name))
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
