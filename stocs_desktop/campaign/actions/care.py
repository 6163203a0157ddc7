"""Looking after the wounded."""

from msgspec.structs import replace

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.clock import URGENT_KINDS, is_followed, run_clock, summarise
from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Character
from stocs_desktop.campaign.entries import Entry
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.events import Who
from stocs_desktop.campaign.medics import medic_objection, medic_subject
from stocs_desktop.campaign.stocs.events.health import Aided, TreatmentBegan
from stocs_desktop.campaign.stocs.treatment import busy_objection, medic_person, start_attempt
from stocs_desktop.campaign.view import Timer, View
from stocs_desktop.rules.tasks import roll_task
from stocs_desktop.rules.wounds.condition import Danger, Medic, Wound
from stocs_desktop.rules.wounds.healing import first_aid_terms, given_first_aid, takes_first_aid


def mortal_wound(view: View, who: str, number: int | None) -> tuple[Wound, Danger]:
    """The wound with that number, else the most urgent one that nobody is treating."""
    dangers = sorted(view.condition(who).dangers(), key=lambda pair: pair[1].treatment is not None)
    for wound, danger in dangers:
        if number in (None, wound.number):
            return wound, danger
    raise Refusal(f"{view.get(Character, who).name} has no mortal wound to stabilise.")


class Stabilise(Action, tag="Stabilise"):
    """Starts an attempt, which runs on the clock alongside anything else. `wait` lets that time pass now."""

    patient: str
    medic: Medic
    wound: int | None = None
    repeat: bool = False
    wait: bool = False

    def apply(self, draft: Draft) -> str:
        name = draft.get(Character, self.patient).name
        wound, danger = mortal_wound(draft, self.patient, self.wound)
        if danger.treatment and danger.treatment.medic == self.medic:
            # The same medic carries on; starting again would throw away the time already spent.
            danger = replace(danger, treatment=replace(danger.treatment, repeat=self.repeat))
            condition = draft.condition(self.patient).with_wound(replace(wound, danger=danger))
            draft.set_condition(self.patient, condition)
        else:
            objection = medic_objection(draft, self.medic)
            if objection := objection or busy_objection(draft, self.medic, self.patient, danger):
                raise Refusal(objection)
            start_attempt(draft, self.patient, wound, danger, self.medic, repeat=self.repeat)
            if not self.wait:
                medic = Who.of(medic_subject(draft, self.medic))
                draft.log(TreatmentBegan(medic, draft.who(self.patient), danger.wound_class))
        if self.wait:
            self._let_time_pass(draft)
        return f"stabilising {name}"

    def _next_moment(self, draft: Draft) -> int | None:
        """When this medic's attempt ends, or the death check that cuts it short."""
        dangers = [danger for _, danger in draft.condition(self.patient).dangers()]
        ends = [d.treatment.ends for d in dangers if d.treatment and d.treatment.medic == self.medic]
        return min(*ends, dangers[0].ends) if ends else None

    def _let_time_pass(self, draft: Draft) -> None:
        start, interrupted = draft.now, False
        rest: list[Entry] = []

        def stops(timer: Timer) -> bool:
            nonlocal interrupted
            urgent = timer.owner != self.patient and timer.countdown.kind in URGENT_KINDS
            interrupted |= (stop := urgent and is_followed(draft, timer))
            return stop

        def featured(timer: Timer) -> bool:
            return timer.owner == self.patient or is_followed(draft, timer)

        while not interrupted and (moment := self._next_moment(draft)) is not None:
            rest += run_clock(draft, moment, featured=featured, stops=stops)
        if rest:
            summarise(draft, start, rest, 0)
        if not interrupted:
            draft.alerts.clear()  # the referee is already looking at this patient


class FirstAid(Action, tag="FirstAid"):
    """One success for each wound. With no wound named, the worst that can still take it."""

    patient: str
    medic: Medic
    wound: int | None = None

    def apply(self, draft: Draft) -> str:
        name, condition = draft.get(Character, self.patient).name, draft.condition(self.patient)
        wounds = [w for w in condition.wounds if takes_first_aid(w) and self.wound in (None, w.number)]
        if condition.dead or not wounds:
            raise Refusal(f"{name} has no wound that first aid can still help.")
        if objection := medic_objection(draft, self.medic):
            raise Refusal(objection)
        subject = medic_subject(draft, self.medic)
        terms = first_aid_terms(draft.rulebook, self.medic, medic_person(draft, self.medic))
        check = roll_task(draft.dice, "first_aid", subject, f"First aid for {name}", terms)
        if check.success:
            wound = given_first_aid(max(wounds, key=lambda wound: wound.aam))
            draft.set_condition(self.patient, draft.condition(self.patient).with_wound(wound))
        draft.log(Aided(Who.of(subject), draft.who(self.patient), check, draft.condition(self.patient).total_aam))
        return f"first aid for {name}"


class SetCare(Action, tag="SetCare"):
    who: str
    under_care: bool

    def apply(self, draft: Draft) -> str:
        draft.set_condition(self.who, replace(draft.condition(self.who), under_care=self.under_care))
        return f"{draft.get(Character, self.who).name}’s care"
