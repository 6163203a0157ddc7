"""Treatment, which takes the rest of the round."""

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.medics import medic_subject, treatment_stopped
from stocs_desktop.campaign.model.entities import Character, Status
from stocs_desktop.campaign.model.events import Who
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.traveller.bodies import body_of, keep, rules_of
from stocs_desktop.campaign.traveller.events import Tended
from stocs_desktop.rules.common.medic import Medic
from stocs_desktop.rules.common.terms import Term, Terms
from stocs_desktop.rules.common.values import narrowed
from stocs_desktop.rules.traveller.throws import skill_terms, throw, usual_characteristic
from stocs_desktop.rules.traveller.vitals import STATES, Body, Vitals
from stocs_desktop.rules.traveller.wounds import treated


def treatment_terms(view: View, medic: Medic) -> Terms:
    rulebook = rules_of(view)
    skill = rulebook.medical_skill
    if not view.find(Character, medic.id):
        return (Term(skill, medic.skill),)
    return skill_terms(rulebook, body_of(view, medic.id), skill, usual_characteristic(rulebook, skill))


def patients(view: View) -> list[tuple[str, Medic]]:
    """Everyone who is being treated, and by whom."""
    soon = (owner for owner in view.due(view.now + view.round_seconds) if isinstance(owner, Status))
    return [(owner.id, medic) for owner in soon if (medic := narrowed(owner.state, Vitals).medic)]


def stop_treatment(draft: Draft, who: str, medic: Medic) -> None:
    body = body_of(draft, who)
    keep(draft, body.changed(medic=None))
    draft.announce(treatment_stopped(draft, who, medic))


def finish_treatment(draft: Draft, body: Body, medic: Medic) -> Body:
    """The throw comes at the round's end, before the patient's own rolls."""
    subject = medic_subject(draft, medic)
    name = body.subject.name
    thrown = throw(draft.dice, rules_of(draft), "treat", subject, f"Treat {name}", treatment_terms(draft, medic))
    ailments = tuple(state for state in STATES if state in body.vitals.states)
    draft.log(Tended(Who.of(subject), Who.of(body.subject), thrown, ailments))
    return (treated(body) if thrown.success else body).changed(medic=None)
