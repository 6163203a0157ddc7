import pytest
from msgspec.structs import replace

from stocs_desktop.campaign.actions.reminders import SetReminder
from stocs_desktop.campaign.actions.roster import Delete, SetWatched
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.engine.clock import soonest_timers
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.care import FirstAid, SetCare, Stabilise
from stocs_desktop.campaign.stocs.actions.hazards import ApplyDamage
from stocs_desktop.campaign.stocs.actions.overrides import Retime, SetState, SetWound
from stocs_desktop.campaign.stocs.lookups import condition_of
from stocs_desktop.campaign.text.story import narrate
from stocs_desktop.rules.common.medic import Medic
from stocs_desktop.rules.common.time import DAY, HOUR, MINUTE, WEEK
from stocs_desktop.rules.stocs.wounds.condition import Danger, Wound
from stocs_desktop.rules.stocs.wounds.healing import plan_attempt
from tests.support.table import RULES, character

DOC = Medic("Doc")


@pytest.fixture
def ward(table):
    table.join(character("Pat", role="player"), character("Doc", skills={"Medicine": 14}), character("Extra"))
    return table


def hurt(table, who, aam, wound_class=None, seconds=0):
    now = table.view.now
    danger = Danger(wound_class, now, now + seconds) if wound_class else None
    table.do(
        SetWound(who=who, wound=Wound(condition_of(table.view, who).next_wound_number(), "torso", aam, aam, danger))
    )


def classes(table, who="Pat"):
    return [danger.wound_class for _, danger in condition_of(table.view, who).dangers()]


def test_treatment_wins_a_tie_with_the_death_check(ward):
    hurt(ward, "Pat", 7, 1, MINUTE)
    ward.do(Stabilise(patient="Pat", medic=DOC, wait=True), 14, 3)
    assert classes(ward) == [2]
    assert condition_of(ward.view, "Pat").dangers()[0][1].ends == ward.view.now + 3 * HOUR


def test_a_failed_attempt_still_takes_its_time_and_the_death_check_follows(ward):
    hurt(ward, "Pat", 7, 1, 90)
    start = ward.view.now
    ward.do(Stabilise(patient="Pat", medic=DOC, repeat=True, wait=True), 15, 6)
    assert condition_of(ward.view, "Pat").dead
    assert ward.view.now == start + 90
    assert not soonest_timers(ward.view, 9)


def test_in_a_fight_treatment_runs_alongside_the_rounds(ward):
    hurt(ward, "Pat", 7, 1, 5 * MINUTE)
    ward.turns(1)
    ward.do(Stabilise(patient="Pat", medic=Medic(skill=30)))
    assert ward.turns(59)[-1][0] == 20 and classes(ward) == [1]
    assert ward.turns(1)[-1][0] == 21 and classes(ward) == [2]


def test_repeat_until_safe_works_through_every_wound_most_urgent_first(ward):
    hurt(ward, "Pat", 3, 2, 9 * HOUR)
    hurt(ward, "Pat", 6, 1, 9 * MINUTE)
    ward.do(Stabilise(patient="Pat", medic=DOC, repeat=True, wait=True), 2, 10, 2, 8, 19, 2, 9, 2, 2)
    assert classes(ward) == []
    told = [story.lines[0].split(":")[0] for story in reversed(ward.stories(6))]
    assert told == ["Class I", "Class II", "Class II", "Class II", "Class III", "Class III"]


def test_tools_facilities_and_increased_lethality_are_terms():
    danger = Danger(2, 0, 150 * MINUTE)
    medic, wound = Medic(skill=12, tools=False, facilities=10), Wound(1, "torso", 5, 6, danger)
    attempt = plan_attempt(replace(RULES, increased_lethality=True), medic, None, wound, danger, 0)
    assert [term.value for term in attempt.terms] == [12, -5, 10, -6]
    assert (attempt.seconds, attempt.tries) == (HOUR, 2)


def test_a_medic_has_one_emergency_at_a_time_but_nurses_five(ward):
    patients = [f"P{n}" for n in range(6)]
    ward.join(*map(character, patients))
    for who in patients:
        hurt(ward, who, 3, 3, 5 * DAY)
    for who in patients[:5]:
        ward.do(Stabilise(patient=who, medic=DOC))
    with pytest.raises(Refusal, match="Doc is busy"):
        ward.do(Stabilise(patient=patients[5], medic=DOC))
    for who in ("Pat", "Extra"):
        hurt(ward, who, 7, 1, 5 * MINUTE)
    ward.do(Stabilise(patient="Pat", medic=DOC))
    with pytest.raises(Refusal, match="Doc is busy treating Pat"):
        ward.do(Stabilise(patient="Extra", medic=DOC))


@pytest.mark.parametrize(
    "mishap",
    [
        Delete(ids=("Doc",)),
        SetState(who="Doc", state="dead", on=True),
        SetState(who="Doc", state="unconscious", on=True),
    ],
)
def test_treatment_stops_without_its_medic(ward, mishap):
    hurt(ward, "Pat", 7, 1, 5 * MINUTE)
    ward.do(Stabilise(patient="Pat", medic=DOC, repeat=True))
    assert [narrate(entry.event).title for entry in ward.do(mishap).alerts] == ["Pat’s treatment stops"]
    assert [timer.countdown.kind for timer in soonest_timers(ward.view, 9) if timer.owner == "Pat"] == ["death"]


def test_a_medic_who_bleeds_out_mid_advance_leaves_the_patients_clock_running(ward):
    hurt(ward, "Doc", 9, 1, 30)
    hurt(ward, "Extra", 9, 1, 5 * MINUTE)
    ward.do(Stabilise(patient="Extra", medic=DOC))
    ward.do(AdvanceTime(seconds=HOUR), 19, 19)
    assert ward.stories()[0].result == "2 died"


def test_first_aid_succeeds_once_for_each_wound(ward):
    hurt(ward, "Pat", 2)
    ward.do(FirstAid(patient="Pat", medic=Medic(skill=13)), 14)
    ward.do(FirstAid(patient="Pat", medic=DOC), 14)
    assert condition_of(ward.view, "Pat").total_aam == 1
    with pytest.raises(Refusal, match="no wound that this medic’s first aid"):
        ward.do(FirstAid(patient="Pat", medic=DOC))


def test_healing_takes_the_oldest_wound_first_and_care_doubles_it(ward):
    hurt(ward, "Pat", 2)
    hurt(ward, "Pat", 4)
    ward.do(AdvanceTime(seconds=WEEK))
    assert [wound.aam for wound in condition_of(ward.view, "Pat").wounds] == [1, 4]
    ward.do(SetCare(who="Pat", under_care=True))
    ward.do(AdvanceTime(seconds=WEEK))
    assert [wound.aam for wound in condition_of(ward.view, "Pat").wounds] == [3]


def test_healing_waits_for_a_mortal_clock(ward):
    hurt(ward, "Extra", 4, 3, 9 * DAY)
    ward.do(AdvanceTime(seconds=15 * DAY), 8)
    assert condition_of(ward.view, "Extra").total_aam == 4
    ward.do(AdvanceTime(seconds=DAY))
    assert condition_of(ward.view, "Extra").total_aam == 3


def test_advancing_stops_for_players_watched_npcs_and_reminders_and_sums_up_the_rest(ward):
    start = ward.view.now
    hurt(ward, "Extra", 9, 1, 1 * MINUTE)
    hurt(ward, "Pat", 3, 1, 2 * MINUTE)
    hurt(ward, "Doc", 3, 1, 3 * MINUTE)
    ward.do(SetWatched(ids=("Doc",), watched=True))
    ward.do(SetReminder(name="Police", seconds=4 * MINUTE))
    done = ward.do(AdvanceTime(seconds=HOUR), 19, 2)
    assert (ward.view.now, done.interrupted_until) == (start + 2 * MINUTE, start + HOUR)
    assert [story.result for story in ward.stories(2)] == ["Pulls through", "1 died"]
    for minutes in (3, 4, 64):
        ward.do(AdvanceTime(seconds=HOUR))
        assert ward.view.now == start + minutes * MINUTE


def test_one_long_advance_equals_many_short_ones(ward):
    ward.do(ApplyDamage(ids=("Extra",), damage=40, location="left leg"), 12, 10, "3 4")
    ward.do(AdvanceTime(seconds=20 * DAY))
    at_once = condition_of(ward.view, "Extra")
    ward.session.undo()
    for _ in range(20):
        ward.do(AdvanceTime(seconds=DAY))
    assert condition_of(ward.view, "Extra") == at_once
    assert (at_once.total_aam, at_once.limbs, at_once.wakes) == (2, (), None)


def test_any_timer_can_be_moved_or_removed(ward):
    ward.do(ApplyDamage(ids=("Pat",), damage=70, location="left leg"), 19, 2, 4, "3 4")
    ward.do(Stabilise(patient="Pat", medic=DOC))
    for kind in ("treatment", "wake", "limb", "death"):
        [timer] = [timer for timer in soonest_timers(ward.view, 9) if timer.countdown.kind == kind]
        ward.do(Retime(who="Pat", countdown=timer.countdown, seconds=77))
        [moved] = [timer for timer in soonest_timers(ward.view, 9) if timer.countdown.kind == kind]
        assert moved.ends == ward.view.now + 77
        ward.do(Retime(who="Pat", countdown=moved.countdown))
    assert [timer.countdown.kind for timer in soonest_timers(ward.view, 9)] == ["healing"]


def test_the_revived_have_no_overdue_timers(ward):
    hurt(ward, "Pat", 7, 1, MINUTE)
    ward.do(SetState(who="Pat", state="dead", on=True))
    ward.do(AdvanceTime(seconds=DAY))
    ward.do(SetState(who="Pat", state="dead", on=False))
    assert [timer.ends for timer in soonest_timers(ward.view, 9)] == [ward.view.now + WEEK]
