"""The turn and clock faults that users of other trackers report."""

import pytest

from stocs_desktop.campaign.actions.combatants import Arrival, BringIn, CreateAndJoin, Join, Leave, SetPlace
from stocs_desktop.campaign.actions.fights import NewFight
from stocs_desktop.campaign.actions.marks import Ready, SetSurprised
from stocs_desktop.campaign.actions.reminders import SetReminder
from stocs_desktop.campaign.actions.roster import Delete
from stocs_desktop.campaign.actions.turns import ActNow, Delay, NextTurn, SwapTie
from stocs_desktop.campaign.engine.clock import soonest_timers
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.attacks import Attack
from stocs_desktop.campaign.stocs.actions.hazards import ApplyDamage
from stocs_desktop.campaign.stocs.actions.overrides import SetState
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import condition_of
from stocs_desktop.rules.stocs.vehicles.chassis import Chassis
from tests.support.table import character, snapshot


@pytest.fixture
def abc(table):
    table.join(character("A", 15), character("B", 12, weapons=("Service pistol", "Knife")), character("C", 9))
    return table


def test_vehicles_come_first_then_dex_then_joining(table):
    table.join(character("Slow", 8), character("Tie 1", 22), character("Tie 2", 22))
    table.do(CreateAndJoin(vehicle=Vehicle("van", "Van", Chassis(120, 0, 15, 5, 5))))
    assert table.names() == ["Van", "Tie 1", "Tie 2", "Slow"]
    table.do(SwapTie(who="Tie 2", earlier=True))
    assert table.names() == ["Van", "Tie 2", "Tie 1", "Slow"]
    with pytest.raises(Refusal, match="Only ties"):
        table.do(SwapTie(who="Slow", earlier=True))


def test_the_held_weapon_changes_the_order(abc):
    abc.join(character("D", 13))
    abc.do(Ready(who="B", weapon="Knife"))
    assert abc.names() == ["A", "B", "D", "C"]


def test_a_round_of_eight_moves_the_clock_once_at_its_end(table):
    table.join(*(character(f"P{n}", n) for n in range(1, 9)))
    start = table.view.now
    assert table.turns(8)[-1] == (1, "P1")
    assert table.view.now == start
    assert table.turns(1) == [(2, "P8")]
    assert table.view.now == start + 3


@pytest.mark.parametrize(
    ("change", "actor", "following"),
    [
        (Leave(ids=("A",)), "B", [(1, "C"), (2, "B")]),
        (Leave(ids=("B",)), "C", [(2, "A"), (2, "C")]),
        (Delete(ids=("B",)), "C", [(2, "A"), (2, "C")]),
        (Delete(ids=("B", "C")), "", [(2, "A"), (3, "A")]),
        (Leave(ids=("C",)), "B", [(2, "A"), (2, "B")]),
        (SetState(who="B", state="dead", on=True), "B", [(1, "C"), (2, "A"), (2, "C")]),
        (SetState(who="C", state="dead", on=True), "B", [(2, "A"), (2, "B"), (3, "A")]),
        (CreateAndJoin(character=character("Fast", 20)), "B", [(1, "Fast"), (1, "C"), (2, "Fast"), (2, "A")]),
        (SetPlace(who="A", arrival=Arrival(), initiative=1), "B", [(1, "C"), (2, "B"), (2, "C"), (2, "A")]),
        (SetPlace(who="B", arrival=Arrival(), initiative=1), "B", [(1, "C"), (2, "A"), (2, "C"), (2, "B")]),
        (SetPlace(who="C", arrival=Arrival(), initiative=30), "B", [(1, "C"), (2, "C"), (2, "A")]),
    ],
)
def test_a_change_mid_round_skips_nobody_and_moves_no_timer(abc, change, actor, following):
    abc.do(SetReminder(name="Bomb", seconds=60))
    abc.turns(2)
    before = abc.view.now, soonest_timers(abc.view, 5)
    abc.do(change)
    assert (abc.view.now, soonest_timers(abc.view, 5)) == before
    assert abc.view.fight.actor == actor
    assert abc.turns(len(following)) == following


def test_leaving_and_rejoining_earns_no_second_turn(abc):
    abc.turns(2)
    abc.do(Leave(ids=("A",)))
    abc.do(Join(ids=("A",)))
    assert abc.turns(2) == [(1, "C"), (2, "A")]


def test_next_turn_in_an_empty_fight_changes_nothing(table):
    table.do(NewFight())
    before = snapshot(table.store)
    with pytest.raises(Refusal, match="Nobody is in this fight"):
        table.do(NextTurn())
    assert snapshot(table.store) == before


def test_with_everyone_down_each_press_is_one_round(abc):
    abc.turns(1)
    for who in "ABC":
        abc.do(SetState(who=who, state="dead", on=True))
    assert abc.turns(3) == [(2, ""), (3, ""), (4, "")]


@pytest.mark.parametrize(("victim", "rounds_played"), [("A", [8, 9]), ("B", [8, 9]), ("C", [7, 8, 9])])
def test_a_two_round_knock_out_costs_exactly_two_turns(abc, victim, rounds_played):
    assert abc.turns(14)[-1] == (5, "B")
    abc.do(ApplyDamage(ids=(victim,), damage=15, location="torso"), 11, 10)  # CON 12 - 3 AAM, failed by 2
    later = abc.turns(15)
    assert [round for round, actor in later if actor == victim and round <= 9] == rounds_played


def test_a_second_knock_out_keeps_the_later_waking(abc):
    abc.do(ApplyDamage(ids=("A",), damage=15, location="torso"), 19, 10)
    wakes = condition_of(abc.view, "A").wakes
    abc.do(ApplyDamage(ids=("A",), damage=15, location="torso"), 7, 10)
    assert condition_of(abc.view, "A").wakes == wakes


def test_undo_across_a_rounds_end_restores_everything_together(abc):
    abc.do(ApplyDamage(ids=("A",), damage=15, location="torso"), 10, 10)
    abc.do(SetReminder(name="Fuse", seconds=3))
    abc.turns(2)
    before = snapshot(abc.store)
    assert abc.turns(1) == [(2, "A")]
    assert {story.title for story in abc.stories(2)} == {"Fuse", "A wakes"}
    after = snapshot(abc.store)
    abc.session.undo()
    assert snapshot(abc.store) == before
    abc.reopen()
    abc.session.redo()
    assert snapshot(abc.store) == after


def test_the_surprised_lose_the_first_round_only(abc):
    abc.do(SetSurprised(ids=("A", "C"), on=True))
    assert abc.turns(4) == [(1, "B"), (2, "A"), (2, "B"), (2, "C")]


def test_someone_who_delays_acts_last_and_keeps_their_place(abc):
    abc.turns(1)
    abc.do(Delay())
    assert abc.view.fight.actor == "B"
    assert abc.turns(2) == [(1, "C"), (1, "A")]
    with pytest.raises(Refusal, match="nobody left"):
        abc.do(Delay())
    assert abc.turns(1) == [(2, "A")]


@pytest.mark.parametrize(("attacked", "following"), [(False, [(1, "B"), (1, "C")]), (True, [(1, "C"), (2, "A")])])
def test_stepping_in_interrupts_without_costing_or_giving_a_turn(abc, attacked, following):
    abc.turns(1)
    abc.do(Delay())
    if attacked:
        abc.do(Attack(attacker="B", target="C"), 19)
    abc.do(ActNow(who="A"))
    assert abc.view.fight.actor == "A"
    assert abc.turns(2) == following


def test_reinforcements_wait_hidden_until_their_round_or_the_referees_word(abc):
    abc.do(CreateAndJoin(character=character("Timed", 20), arrival=Arrival(waiting=True, arrives=2)))
    abc.do(CreateAndJoin(character=character("Called", 19), arrival=Arrival(waiting=True)))
    abc.reopen()
    assert abc.view.combatant("Timed").hidden
    assert abc.turns(5) == [(1, "A"), (1, "B"), (1, "C"), (2, "Timed"), (2, "A")]
    abc.do(BringIn(ids=("Called",)))
    assert abc.turns(1) == [(2, "Called")]
    assert not abc.view.combatant("Called").hidden


def test_the_panicked_roll_once_a_turn_and_cannot_attack(abc):
    abc.do(SetState(who="A", state="panicked", on=True))
    abc.do(NextTurn(), 11)
    with pytest.raises(Refusal, match="A is panicked"):
        abc.do(Attack(attacker="A", target="B"))
    abc.do(Delay())
    abc.turns(2)
    assert [story.title for story in abc.stories(9)].count("A fights panic") == 1
    abc.do(NextTurn(), 10)
    assert not condition_of(abc.view, "A").panicked
