"""Extended tasks on the game clock."""

from collections.abc import Iterable

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.secrecy import is_player
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.entries import AnyEvent
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.entities import Project
from stocs_desktop.campaign.stocs.events.tasks import BrokeThrough, Progressed, ProjectChanged
from stocs_desktop.campaign.stocs.lookups import person_of, rules_of
from stocs_desktop.rules.common.dice import Subject
from stocs_desktop.rules.common.terms import Term, Terms, nonzero, total
from stocs_desktop.rules.stocs.characters.person import Person, task_terms
from stocs_desktop.rules.stocs.characters.skills import skill_for, split_skill
from stocs_desktop.rules.stocs.characters.tables import Use
from stocs_desktop.rules.stocs.extended import Effort, after_period, expected_periods, gain_chances, work_period
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.teamwork import Hand, team_terms


def able(view: View, ids: Iterable[str]) -> list[Person]:
    """Those who are still in the campaign, and on their feet."""
    people = []
    for who in ids:
        character = view.find(Character, who)
        if character and not character.archived and not view.state(who).down:
            people.append(person_of(view, who))
    return people


def hands(view: View, people: Iterable[Person], skill: str, hired: Iterable[int] = ()) -> list[Hand]:
    own = [Hand(person.subject.name, task_terms(rules_of(view), person, skill)) for person in people]
    return own + [Hand("a helper", (Term(skill, value),)) for value in hired]


def leader(view: View, people: list[Person], skill: str) -> Subject:
    best = max(people, key=lambda person: total(task_terms(rules_of(view), person, skill)), default=None)
    return best.subject if best else Subject(name="The team")


def is_research(rulebook: Rulebook, skill: str) -> bool:
    return split_skill(skill)[0] == skill_for(rulebook, "research")


def _supporter(view: View, who: str, use: Use) -> tuple[Subject, Terms]:
    if not able(view, [who]):
        return Subject(), ()
    rulebook = rules_of(view)
    person = person_of(view, who)
    return person.subject, task_terms(rulebook, person, skill_for(rulebook, use))


def effort_of(view: View, project: Project) -> tuple[Effort, tuple[Subject, Subject, Subject]] | None:
    """With who rolls for it. None if nobody is left to work."""
    people = able(view, project.members)
    own_research = is_research(rules_of(view), project.skill)
    if not (team := hands(view, people, project.skill, project.hired)):
        return None
    researcher, research = _supporter(view, "" if own_research else project.researcher, "research")
    surfer, internet = _supporter(view, project.surfer if own_research or research else "", "internet")
    terms = (*team_terms(rules_of(view), team), *nonzero("Referee’s modifier", project.modifier))
    effort = Effort(
        team=terms,
        resources=Term(f"{project.resources.name.capitalize()} resources", project.resources.modifier),
        is_research=own_research,
        research=research,
        internet=internet,
    )
    return effort, (leader(view, people, project.skill), researcher, surfer)


def time_to_finish(view: View, project: Project) -> float | None:
    """The expected seconds from now, with the team as it stands."""
    if not (found := effort_of(view, project)):
        return None
    effort, _ = found
    periods = expected_periods(gain_chances(rules_of(view), effort), project.successes, project.needed)
    under_way = 0 if project.rolls is None else project.period - (project.rolls - view.now)
    return periods * project.period - under_way


def log_project(draft: Draft, project: Project, event: AnyEvent, *, secret: bool = False) -> None:
    """A task that only NPCs work on may be the opposition's."""
    theirs = bool(project.members) and not any(is_player(draft, who) for who in project.members)
    draft.log(event, secret=secret or theirs)


def settle_project(draft: Draft, project: Project) -> bool:
    """Store it, reveal what its count has reached, and end it if it is complete. Returns whether that was news."""
    old = draft.find(Project, project.id)
    reached = [step for step in project.breakthroughs if not step.revealed and step.at <= project.successes]
    for step in sorted(reached, key=lambda step: step.at):
        log_project(draft, project, BrokeThrough(project.name, step.text))
    steps = tuple(replace(step, revealed=step.revealed or step in reached) for step in project.breakthroughs)
    draft.put(replace(project, breakthroughs=steps, rolls=None if project.complete else project.rolls))
    finished = project.complete and not (old and old.complete)
    if finished:
        # Players who do not know the number needed may not realise that there is nothing more to find.
        event = ProjectChanged(project.name, "completed", project.periods * project.period)
        log_project(draft, project, event, secret=project.hidden)
    return bool(reached or finished)


def project_falls_due(draft: Draft, project: Project) -> bool:
    """Returns whether there is news."""
    if not (found := effort_of(draft, project)):
        draft.put(replace(project, rolls=None))
        log_project(draft, project, ProjectChanged(project.name, "paused"))
        return True
    effort, rollers = found
    worked = work_period(draft.dice, rules_of(draft), effort, rollers)
    successes = after_period(rules_of(draft), project.successes, worked.check)
    needed = None if project.hidden else project.needed
    period = project.periods + 1
    log_project(draft, project, Progressed(project.name, period, worked, project.successes, successes, needed))
    after = replace(project, successes=successes, periods=period, rolls=draft.now + project.period)
    return settle_project(draft, after)
