from random import Random

import pytest

from stocs_desktop.campaign.actions.dice import RollDice
from stocs_desktop.campaign.actions.reminders import SetReminder
from stocs_desktop.campaign.actions.roster import Delete, SaveCharacter
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.engine.clock import soonest_timers
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.attacks import Attack
from stocs_desktop.campaign.stocs.actions.care import Stabilise
from stocs_desktop.campaign.stocs.actions.downtime import Convalesce, Endure, FallIll, PassNight
from stocs_desktop.campaign.stocs.actions.overrides import SetWound
from stocs_desktop.campaign.stocs.actions.tasks import Opponent, SaveProject, Undertake, WorkOn
from stocs_desktop.campaign.stocs.entities import Breakthrough, Project
from stocs_desktop.campaign.stocs.lookups import condition_of, person_of
from stocs_desktop.campaign.text.story import narrate
from stocs_desktop.rules.common.medic import Medic
from stocs_desktop.rules.common.terms import Term, total
from stocs_desktop.rules.common.time import DAY, HOUR, WEEK
from stocs_desktop.rules.stocs.characters.person import task_terms
from stocs_desktop.rules.stocs.extended import Effort, after_period, expected_periods, gain_chances, period_terms
from stocs_desktop.rules.stocs.tasks import Check
from stocs_desktop.rules.stocs.wounds.condition import Wound
from stocs_desktop.rules.stocs.wounds.hit import as_victim, death_terms
from tests.support.table import RULES, character

AVERAGE = RULES.resources[2]


def player(name, **skills):
    return character(name, role="player", skills={skill.replace("_", " "): value for skill, value in skills.items()})


def save(table, *people):
    for person in people:
        table.do(SaveCharacter(character=person))


def start(table, skill="Research", members=("Ana",), needed=10, **more):
    table.do(
        SaveProject(project=Project("p", "Realtors", skill, members, AVERAGE, DAY, needed, **more), what="starting")
    )


def test_each_members_wounds_count_once_and_difficulty_comes_after_the_pace(table):
    save(table, player("Ana", Research=14), player("Ben", Research=12))
    table.do(SetWound(who="Ben", wound=Wound(1, "torso", 2, 2)))
    table.do(
        Undertake(
            ids=("Ben", "Ana"),
            skill="Research",
            team=True,
            hired=(9,),
            pace=2,
            modifiers=(Term("Hard", -5),),
            seconds=20 * HOUR,
        ),
        "5",
    )
    assert table.stories(2)[1].lines == (
        "Ana’s Research 14 + 5 half of Ben’s 10 + 1 for 1 more − 10 half the time − 5 hard = 5, rolled 5",
    )
    assert table.view.now == 18 * HOUR


def test_only_a_team_can_quarter_the_time(table):
    save(table, player("Ana"))
    with pytest.raises(Refusal, match="Only a team"):
        table.do(Undertake(ids=("Ana",), skill="Research", pace=4))


def test_an_opposed_task_is_one_roll_for_both(table):
    save(table, player("Ana", Social=12), character("Guard", skills={"Perception": 9}))
    table.do(Undertake(ids=("Ana",), skill="Social", opponent=Opponent("Guard", "Perception")), "13")
    assert table.stories()[0].headline == "Ana rolls Social against Guard: Success by 0"


def test_research_adds_five_and_the_internet_betters_the_research(table):
    save(table, player("Ana", Engineering=8), player("Ben", Research=6), player("Cy", Science=11))
    start(table, "Engineering", researcher="Ben", surfer="Cy")
    table.do(WorkOn(id="p", periods=1), "11", "11", "13")
    assert table.stories()[0].lines == (
        "Internet: Science (Computers) 11, rolled 11: helps",
        "Research: Research 6 + 5 online resources = 11, rolled 11: helps",
        "Engineering 8 + 5 research = 13, rolled 13: success",
    )


@pytest.mark.parametrize(("resources", "target"), [(0, 15), (4, 20)])
def test_the_internet_lifts_a_research_task_to_above_average_and_never_lowers_it(table, resources, target):
    effort = Effort((Term("Research", 10),), Term("", RULES.resources[resources].modifier), is_research=True)
    assert total(period_terms(RULES, effort, online=True)) == target


@pytest.mark.parametrize(("target", "needed"), [(21, 20), (10, 10), (0, 3)])
def test_the_expected_time_agrees_with_playing_it(target, needed):
    effort, generator, periods, trials = Effort((Term("", target),), Term("", 0)), Random(3), 0, 1500
    for _ in range(trials):
        successes = 0
        while successes < needed:
            successes = after_period(RULES, successes, Check(effort.team, generator.randint(1, 20)))
            periods += 1
    assert expected_periods(gain_chances(RULES, effort), 0, needed) == pytest.approx(periods / trials, rel=0.05)


def test_a_task_with_nobody_left_pauses(table):
    save(table, player("Ana"))
    start(table)
    table.do(Delete(ids=("Ana",)))
    done = table.do(AdvanceTime(seconds=WEEK))
    assert narrate(done.alerts[0].event).headline == "Realtors is paused: Nobody can work on it"
    assert not soonest_timers(table.view, 5)


def test_a_breakthrough_stays_revealed_when_a_fumble_takes_the_count_back(table):
    save(table, player("Ana"))
    start(table, breakthroughs=(Breakthrough(1, "A front"),))
    table.do(WorkOn(id="p", periods=5), "2")
    table.do(WorkOn(id="p", periods=2), "20", "2")
    assert [story.title for story in table.stories(99)].count("Breakthrough: Realtors") == 1


def test_a_loss_of_three_can_be_mortal_and_stops_the_days(table):
    save(table, player("Ana", Survival=10), player("Ben", Survival=10))
    table.do(Endure(ids=("Ana", "Ben"), skill="Survival", days=5, loss=3), "10", "11", "4", "10", "8", "3", "6")
    wounds = condition_of(table.view, "Ben").wounds
    assert [(wound.aam, wound.danger and wound.danger.wound_class) for wound in wounds] == [(3, None), (3, 2)]
    assert table.view.now == 8 * HOUR + 2 * DAY and not condition_of(table.view, "Ben").down
    assert table.stories()[0].result == "Stopped after 2 of 5 days"


def test_an_interrupted_day_is_finished_and_rolled(table):
    save(table, player("Ana", Survival=1))
    table.do(SetReminder(name="Radio", seconds=20 * HOUR))
    done = table.do(Endure(ids=("Ana",), skill="Survival", days=2, loss=1))
    assert done.interrupted_until - table.view.now == 28 * HOUR
    table.do(done.resume, "15", "15")
    assert (table.view.now, condition_of(table.view, "Ana").total_aam) == (8 * HOUR + 2 * DAY, 2)


def test_a_patient_who_does_not_rest_starts_the_day_of_nursing_again(table):
    table.join(player("Ana"), character("Foe"))
    table.do(FallIll(ids=("Ana",), illness="Fever"), "9")
    table.do(Convalesce(ids=("Ana",), seconds=10 * HOUR, medic=Medic(skill=12)))
    table.do(Attack(attacker="Ana", target="Foe"), "20")
    assert condition_of(table.view, "Ana").dangers()[0][1].treatment.ends == table.view.now + DAY


def test_a_smaller_loss_rolls_for_no_class(table):
    save(table, player("Ana", Survival=1))
    table.do(Endure(ids=("Ana",), skill="Survival", days=2, loss=2), "15", "15")
    assert condition_of(table.view, "Ana").total_aam == 4 and not condition_of(table.view, "Ana").dangers()


def test_exhaustion_mounts_touches_every_roll_and_ends_with_a_nights_sleep(table):
    save(table, player("Ana"))
    table.do(PassNight(watching=("Ana",), sleeping=()), "10")
    table.do(AdvanceTime(seconds=16 * HOUR))
    table.do(PassNight(watching=("Ana",), sleeping=()), "5")
    person = person_of(table.view, "Ana")
    assert (total(task_terms(RULES, person, "Research")), total(death_terms(as_victim(RULES, person)))) == (0, 2)
    assert not person.condition.wounds
    table.do(PassNight(watching=("Ana",), sleeping=()), "2")
    assert (
        "Falls asleep" in [story.result for story in table.stories(3)] and not condition_of(table.view, "Ana").sleepless
    )


def test_exhaustion_does_not_outlast_a_week_that_was_skipped(table):
    save(table, player("Ana"))
    table.do(PassNight(watching=("Ana",), sleeping=()), "10")
    table.do(AdvanceTime(seconds=WEEK))
    assert not condition_of(table.view, "Ana").sleepless


def test_a_medic_nurses_five_patients_and_not_six(table):
    patients = tuple("ABCDEF")
    save(table, player("Doc", Medicine=19), *(character(name) for name in patients))
    table.do(FallIll(ids=patients, illness="Fever", aam=2), *["9"] * 6)
    assert condition_of(table.view, "A").dangers()[0][1].wound_class == 3
    table.do(Convalesce(ids=patients, seconds=HOUR, medic=Medic("Doc")))
    assert [bool(condition_of(table.view, who).dangers()[0][1].treatment) for who in patients] == [True] * 5 + [False]
    with pytest.raises(Refusal, match="Doc is busy treating"):
        table.do(Stabilise(patient="F", medic=Medic("Doc")))
    table.session.undo()
    table.do(Convalesce(ids=patients[:5], seconds=8 * DAY, medic=Medic("Doc")), *["3"] * 5)
    assert [condition_of(table.view, who).total_aam for who in patients] == [0, 0, 0, 0, 0, 2]


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [("2d6+3", 5, 15), ("D20", 1, 20), ("2D − 1", 1, 11), ("d% - d4", -3, 99), ("1000d1000", 1000, 10**6)],
)
def test_free_dice(table, text, low, high):
    table.session.set_dice_mode("table")
    table.do(RollDice(expression=text))
    assert low <= int(table.stories()[0].result.replace("−", "-")) <= high


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Type dice"),
        ("7", "Type dice"),
        ("2d6+", "Type dice"),
        ("d1!", "sides"),
        ("999d6+2d6", "1000 dice"),
        ("d6+" * 99, "characters"),
    ],
)
def test_bad_dice_are_refused(table, text, cause):
    with pytest.raises(Refusal, match=cause):
        table.do(RollDice(expression=text))
