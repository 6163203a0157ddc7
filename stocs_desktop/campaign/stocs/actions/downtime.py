"""Days and nights for the party: hostile country, illness, sleep and recovery."""

from msgspec.structs import replace

from stocs_desktop.campaign.actions.roster import names_text, still_standing
from stocs_desktop.campaign.engine.action import Action, Inputs
from stocs_desktop.campaign.engine.clock import pass_time
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.medics import medic_objection
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.changes import set_condition
from stocs_desktop.campaign.stocs.events.health import Exposed, FellIll, KeptWatch, Outlasted
from stocs_desktop.campaign.stocs.lookups import condition_of, person_of, rules_of
from stocs_desktop.campaign.stocs.treatment import break_rest, see_to_in_turn
from stocs_desktop.campaign.text.wording import counted, span_text
from stocs_desktop.rules.common.medic import Medic
from stocs_desktop.rules.common.terms import Terms, total
from stocs_desktop.rules.common.time import DAY, HOUR
from stocs_desktop.rules.common.values import narrowed
from stocs_desktop.rules.stocs.characters.person import task_terms
from stocs_desktop.rules.stocs.tasks import roll_task
from stocs_desktop.rules.stocs.wounds.care import without_care
from stocs_desktop.rules.stocs.wounds.condition import Danger, exhaustion_terms
from stocs_desktop.rules.stocs.wounds.hardship import Exposure, after_exposure, after_night, fall_ill, roll_exposure


class Endure(Action, tag="Endure", kw_only=True):
    """One roll each at the end of every day. It stops early for a mortal wound, or whatever stops the clock."""

    ids: tuple[str, ...]
    skill: str
    days: int
    loss: int
    modifiers: Terms = ()
    spent: int = 0  # of the first day, before it was interrupted

    def terms(self, view: View, who: str) -> Terms:
        return (*task_terms(rules_of(view), person_of(view, who), self.skill), *self.modifiers)

    def _roll(self, draft: Draft, who: str) -> Exposure:
        subject = draft.get(Character, who).subject
        exposure = roll_exposure(draft.dice, rules_of(draft), subject, self.terms(draft, who), self.loss, draft.now)
        set_condition(draft, who, after_exposure(condition_of(draft, who), exposure))
        return exposure

    def apply(self, draft: Draft) -> str:
        setting_out = still_standing(draft, self.ids)
        day = 0
        start = draft.now - self.spent
        while day < self.days:
            living = [who for who in self.ids if not draft.state(who).dead]
            if not living:
                break
            pass_time(draft, start + (day + 1) * DAY - draft.now, stop_at="urgent", quietly=True)
            if draft.interrupted_until is not None:
                break
            day += 1
            survivors = [who for who in living if not draft.state(who).dead]
            exposures = tuple(self._roll(draft, who) for who in survivors)
            if survivors:
                draft.log(Exposed(day, draft.group(survivors), exposures))
            if any(exposure.danger for exposure in exposures):
                draft.alerts.append(draft.entries[-1])
                break
        if day < self.days and living:
            draft.interrupted_until = start + self.days * DAY
            draft.resume = replace(self, days=self.days - day, spent=draft.now - start - day * DAY)
        total_aams = tuple(condition_of(draft, who).total_aam for who in setting_out)
        draft.announce(Outlasted(draft.group(setting_out), day, self.days, total_aams))
        return f"{counted(day, 'day')} in hostile country"

    def inputs(self) -> Inputs:
        return {"modifier": 0}

    def amended(self, inputs: Inputs, correction: Terms) -> Action:
        return replace(self, modifiers=self.modifiers + correction)


class FallIll(Action, tag="FallIll", kw_only=True):
    ids: tuple[str, ...]
    illness: str
    aam: int = 0

    def apply(self, draft: Draft) -> str:
        for who in still_standing(draft, self.ids):
            person = person_of(draft, who)
            condition = fall_ill(draft.dice, rules_of(draft), person, self.illness, self.aam, draft.now)
            set_condition(draft, who, condition)
            danger = narrowed(condition.wounds[-1].danger, Danger)
            draft.announce(FellIll(draft.who(who), self.illness, danger.ends - draft.now))
        return f"the illness of {names_text(draft, self.ids)}"


class PassNight(Action, tag="PassNight", kw_only=True):
    """The night starts now. Those `watching` roll WIL, and any who fail sleep like the rest."""

    watching: tuple[str, ...]
    sleeping: tuple[str, ...]

    def apply(self, draft: Draft) -> str:
        rulebook = rules_of(draft)
        for who in still_standing(draft, (*self.watching, *self.sleeping)):
            person = person_of(draft, who)
            check = None
            if who in self.watching and not person.condition.down:
                terms = task_terms(rulebook, person, "WIL")
                check = roll_task(draft.dice, "wakeful", person.subject, "Stay awake", terms)
            awake = check is not None and check.success
            condition = after_night(rulebook, condition_of(draft, who), draft.now, awake=awake)
            set_condition(draft, who, condition)
            if awake:
                break_rest(draft, who)
            if check:
                draft.announce(KeptWatch(draft.who(who), check, total(exhaustion_terms(rulebook, condition))))
        pass_time(draft, rulebook.sleep_hours * HOUR, stop_at="urgent")
        return "the night"


class Convalesce(Action, tag="Convalesce", kw_only=True):
    """A medic treats each mortal wound until it is safe, and then speeds the healing. With none, they only rest."""

    ids: tuple[str, ...]
    seconds: int
    medic: Medic | None = None

    def apply(self, draft: Draft) -> str:
        patients = tuple(still_standing(draft, self.ids))
        if self.medic and (objection := medic_objection(draft, self.medic)):
            raise Refusal(objection)
        for who in patients:
            condition = condition_of(draft, who)
            if self.medic and condition.wounds:
                set_condition(draft, who, replace(condition, under_care=True, carer=self.medic.id))
            else:
                set_condition(draft, who, without_care(condition))
        if self.medic:
            see_to_in_turn(draft, self.medic, patients)
        pass_time(draft, self.seconds, stop_at="urgent")
        return f"resting {span_text(self.seconds)}"
