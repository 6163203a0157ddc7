"""Tasks between fights: single, opposed, team and extended ones."""

from msgspec.structs import replace

from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.engine.action import Action, Inputs
from stocs_desktop.campaign.engine.clock import pass_time
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.events import Who
from stocs_desktop.campaign.model.moments import Moments
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.entities import Project
from stocs_desktop.campaign.stocs.events.tasks import Estimated, ProjectChanged, Rolled
from stocs_desktop.campaign.stocs.lookups import person_of, rules_of
from stocs_desktop.campaign.stocs.projects import able, hands, leader, log_project, settle_project
from stocs_desktop.campaign.text.typed_values import SPAN_LIMIT
from stocs_desktop.rules.common.dice import Subject
from stocs_desktop.rules.common.terms import Term, Terms
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.characters.person import task_terms
from stocs_desktop.rules.stocs.haste import can_keep_pace, seconds_at_pace
from stocs_desktop.rules.stocs.tasks import opposed, owned_by, roll_task
from stocs_desktop.rules.stocs.teamwork import Pace, at_pace, team_terms


class Opponent(Value):
    """One of the campaign's characters or, with no id, just a number."""

    id: str
    skill: str
    value: int = 10


class Undertake(Action, tag="Undertake", kw_only=True):
    """Each of `ids` rolls alone unless they are a `team`. `seconds` is the task's full time, which then passes."""

    ids: tuple[str, ...]
    skill: str
    team: bool = False
    hired: tuple[int, ...] = ()
    pace: Pace = 1
    modifiers: Terms = ()
    opponent: Opponent | None = None
    seconds: int = 0
    secret: bool = False
    lucky: bool = False

    def _against(self, view: View, terms: Terms) -> Terms:
        if not (other := self.opponent):
            return terms
        if other.id:
            theirs = task_terms(rules_of(view), person_of(view, other.id), other.skill)
        else:
            theirs = (Term("skill", other.value),)
        return opposed(rules_of(view).opposed_base, terms, owned_by("Opponent", theirs))

    def attempts(self, view: View) -> list[tuple[Subject, str, Terms]]:
        """Who rolls, under what name, and against what."""
        if not self.ids:
            raise Refusal("Tick who attempts it.")
        if not (people := able(view, self.ids)):  # any who are down are left out
            raise Refusal(view.incapacity(self.ids[0]) or "Tick who attempts it.")
        if self.team:
            groups = [people]
            hired = self.hired
        else:
            groups = [[person] for person in people]
            hired = ()
        if not can_keep_pace(self.pace, workers=len(groups[0]) + len(hired)):
            raise Refusal("Only a team can do a task in a quarter of the time.")
        attempts = []
        for group in groups:
            team = hands(view, group, self.skill, hired)
            subject = leader(view, group, self.skill)
            terms = (*at_pace(team_terms(rules_of(view), team), self.pace), *self.modifiers)
            name = f"{subject.name}’s team" if len(team) > 1 else subject.name
            attempts.append((subject, name, self._against(view, terms)))
        return attempts

    def apply(self, draft: Draft) -> str:
        opponent = None
        if self.opponent and self.opponent.id:
            opponent = draft.who(self.opponent.id)
        attempts = self.attempts(draft)
        for subject, name, terms in attempts:
            draft.dice.declared = self.lucky and len(attempts) == 1
            check = roll_task(draft.dice, "task", subject, self.skill, terms)
            event = Rolled(Who.of(subject), self.skill, check, team=name != subject.name, opponent=opponent)
            draft.announce(event, secret=self.secret)
        if seconds := seconds_at_pace(self.seconds, self.pace):
            AdvanceTime(seconds=seconds).apply(draft)
        return f"the {self.skill} roll"

    def inputs(self) -> Inputs:
        return {"modifier": 0}

    def amended(self, inputs: Inputs, correction: Terms) -> Action:
        return replace(self, modifiers=self.modifiers + correction)


class SaveProject(Action, tag="SaveProject", kw_only=True):
    project: Project
    what: str

    def apply(self, draft: Draft) -> str:
        project = self.project
        old = draft.find(Project, self.project.id)
        if not project.members and not project.hired:
            raise Refusal("Tick someone to work on it, or hire helpers.")
        if not old or old.complete or (project.rolls is not None and project.period != old.period):
            project = replace(project, rolls=draft.now + project.period)
        if not old:
            log_project(draft, project, ProjectChanged(project.name, "began", project.period))
        with draft.aside() as news:
            settle_project(draft, project)
        draft.entries += news
        draft.alerts += news
        return f"{self.what} {project.name}"

    def rebased(self, moments: Moments) -> Action:
        return replace(self, project=moments.carried(self.project))


class WorkOn(Action, tag="WorkOn", kw_only=True):
    """Let up to so many of its periods pass. Any news stops the clock, and is where the referee wanted to be."""

    id: str
    periods: int

    def apply(self, draft: Draft) -> str:
        project = draft.get(Project, self.id)
        if project.rolls is None:
            raise Refusal(f"{project.name} is {'complete' if project.complete else 'paused'}.")
        seconds = project.rolls - draft.now + (self.periods - 1) * project.period
        pass_time(draft, min(seconds, SPAN_LIMIT), stop_at="urgent", quietly=True)
        draft.interrupted_until = None
        return f"working on {project.name}"


class PauseProject(Action, tag="PauseProject", kw_only=True):
    """Work that is taken up again starts a fresh period."""

    id: str
    paused: bool

    def apply(self, draft: Draft) -> str:
        project = draft.get(Project, self.id)
        if self.paused:
            settle_project(draft, replace(project, rolls=None))
            return f"pausing {project.name}"
        settle_project(draft, replace(project, rolls=draft.now + project.period))
        return f"resuming {project.name}"


class DeleteProject(Action, tag="DeleteProject", kw_only=True):
    id: str

    def apply(self, draft: Draft) -> str:
        name = draft.get(Project, self.id).name
        draft.remove(Project, self.id)
        return f"deleting {name}"


class RetimeProject(Action, tag="RetimeProject", kw_only=True):
    id: str
    seconds: int

    def apply(self, draft: Draft) -> str:
        project = draft.get(Project, self.id)
        draft.put(replace(project, rolls=draft.now + self.seconds))
        return f"the next roll of {project.name}"


class EstimateProject(Action, tag="EstimateProject", kw_only=True):
    """The team's best member rolls. A success tells the players the number needed."""

    id: str
    modifiers: Terms = ()

    def roller(self, view: View) -> tuple[Subject, Terms]:
        project = view.get(Project, self.id)
        if not (people := able(view, project.members)):
            raise Refusal("Nobody on the team can make an estimate.")
        subject = leader(view, people, project.skill)
        return subject, (*task_terms(rules_of(view), person_of(view, subject.id), project.skill), *self.modifiers)

    def apply(self, draft: Draft) -> str:
        project = draft.get(Project, self.id)
        subject, terms = self.roller(draft)
        check = roll_task(draft.dice, "estimate", subject, f"Estimate {project.name}", terms)
        draft.put(replace(project, hidden=project.hidden and not check.success))
        draft.announce(Estimated(Who.of(subject), project.name, check, project.needed))
        return f"estimating {project.name}"

    def inputs(self) -> Inputs:
        return {"modifier": 0}

    def amended(self, inputs: Inputs, correction: Terms) -> Action:
        return replace(self, modifiers=self.modifiers + correction)
