"""Mortal wounds on the clock: attempts to stabilise them, and death checks."""

from msgspec.structs import replace

from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Character, Status
from stocs_desktop.campaign.events import Who
from stocs_desktop.campaign.medics import medic_objection, medic_subject, treatment_stopped
from stocs_desktop.campaign.stocs.events.health import Befell, DeathChecked, Treated
from stocs_desktop.campaign.view import View
from stocs_desktop.rules.characters.person import Person
from stocs_desktop.rules.tasks import roll_task
from stocs_desktop.rules.wounds.condition import Danger, Medic, Treatment, Wound
from stocs_desktop.rules.wounds.healing import Attempt, plan_attempt, stabilised
from stocs_desktop.rules.wounds.hit import CLASS_NAMES, as_victim, death_terms


def medic_person(view: View, medic: Medic) -> Person | None:
    return view.person(medic.id) if view.find(Character, medic.id) else None


def _caseload(draft: Draft, medic: str) -> list[tuple[str, Wound, Danger]]:
    horizon = draft.now + max(row.unit_seconds for row in draft.rulebook.wound_classes)
    return [
        (status.id, wound, danger)
        for status in draft.due(horizon)
        if isinstance(status, Status)
        for wound, danger in status.condition.dangers()
        if danger.treatment and danger.treatment.medic.id == medic
    ]


def _stop(draft: Draft, who: str, wound: Wound, danger: Danger, medic: Medic) -> None:
    draft.set_condition(who, draft.condition(who).with_wound(replace(wound, danger=replace(danger, treatment=None))))
    draft.announce(treatment_stopped(draft, who, medic))


def drop_patients(draft: Draft, medic: str) -> None:
    """A medic is down or gone. Say so now, while the patient's clock may leave time for another."""
    for who, wound, danger in _caseload(draft, medic):
        _stop(draft, who, wound, danger, Medic(medic))


def busy_objection(draft: Draft, medic: Medic, patient: str, danger: Danger) -> str:
    """A medic works on one wound at a time, but can nurse several patients."""
    if not medic.id:
        return ""
    classes = draft.rulebook.wound_classes
    others = [(who, other) for who, _, other in _caseload(draft, medic.id) if (who, other) != (patient, danger)]
    # Nursing takes little of the day, so it leaves the medic free for an emergency.
    nursing = classes[danger.wound_class - 1].patients > 1
    rivals = [who for who, other in others if (classes[other.wound_class - 1].patients > 1) == nursing]
    busy = len(set(rivals) - {patient}) >= classes[danger.wound_class - 1].patients if nursing else rivals
    if not busy:
        return ""
    names = ", ".join(draft.get(Character, who).name for who in dict.fromkeys(rivals))
    return f"{draft.get(Character, medic.id).name} is busy treating {names}."


def attempt_for(view: View, medic: Medic, wound: Wound, danger: Danger) -> Attempt:
    return plan_attempt(view.rulebook, medic, medic_person(view, medic), wound, danger, view.now)


def start_attempt(draft: Draft, who: str, wound: Wound, danger: Danger, medic: Medic, *, repeat: bool) -> None:
    treatment = Treatment(medic, draft.now + attempt_for(draft, medic, wound, danger).seconds, repeat)
    wound = replace(wound, danger=replace(danger, treatment=treatment))
    draft.set_condition(who, draft.condition(who).with_wound(wound))


def break_rest(draft: Draft, who: str) -> None:
    """A day of nursing counts only if the patient rests for all of it, so it starts again."""
    for wound, danger in draft.condition(who).dangers():
        if danger.wound_class == 3 and (treatment := danger.treatment):
            start_attempt(draft, who, wound, danger, treatment.medic, repeat=treatment.repeat)
            draft.announce(Befell(draft.who(who), "unrested"))


def _carry_on(draft: Draft, who: str, treatment: Treatment | None) -> None:
    """ "Repeat until safe" turns to whichever of the patient's wounds is now most urgent."""
    if not treatment or not treatment.repeat:
        return
    for wound, danger in draft.condition(who).dangers():
        if not danger.treatment:
            start_attempt(draft, who, wound, danger, treatment.medic, repeat=True)
            return


def finish_attempt(draft: Draft, patient: Character, wound: Wound, danger: Danger, treatment: Treatment) -> None:
    """The roll comes at the end, with the medic as they are by then."""
    medic, left = treatment.medic, replace(danger, treatment=None)
    condition = draft.condition(patient.id)
    if medic_objection(draft, medic):
        _stop(draft, patient.id, wound, danger, medic)
        return
    subject = medic_subject(draft, medic)
    label = f"Stabilise {patient.name} ({CLASS_NAMES[danger.wound_class]})"
    check = roll_task(draft.dice, "stabilise", subject, label, attempt_for(draft, medic, wound, danger).terms)
    after = stabilised(draft.dice, draft.rulebook, patient.subject, danger, draft.now) if check.success else left
    draft.set_condition(patient.id, condition.with_wound(replace(wound, danger=after)))
    seconds = after.ends - draft.now if after and check.success else 0
    draft.log(Treated(Who.of(subject), draft.who(patient.id), danger.wound_class, check, seconds))
    _carry_on(draft, patient.id, treatment)


def check_for_death(draft: Draft, patient: Character, wound: Wound, danger: Danger) -> None:
    """A pass ends this wound's danger. Other wounds keep their own clocks."""
    person = draft.person(patient.id)
    label = f"Death check ({CLASS_NAMES[danger.wound_class]})"
    check = roll_task(draft.dice, "death", person.subject, label, death_terms(as_victim(draft.rulebook, person)))
    condition = draft.condition(patient.id).with_wound(replace(wound, danger=None))
    with draft.aside() as effects:
        draft.set_condition(patient.id, replace(condition, dead=not check.success))
    draft.log(DeathChecked(draft.who(patient.id), danger.wound_class, check), effects)
    _carry_on(draft, patient.id, danger.treatment)
