import pytest

from stocs_desktop.campaign.actions.combatants import Arrival, CreateAndJoin, Join, Leave, SetPlace
from stocs_desktop.campaign.actions.fights import DeleteFight, EndFight, NewFight, OpenFight, ResumeFight, spent_npcs
from stocs_desktop.campaign.actions.marks import Ready, SetHidden, SetStance
from stocs_desktop.campaign.actions.roster import Delete, SaveCharacter
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.engine.clock import soonest_timers
from stocs_desktop.campaign.engine.order import turn_order
from stocs_desktop.campaign.model.entities import Character, Combatant
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.attacks import Attack, Reload
from stocs_desktop.campaign.stocs.actions.hazards import ApplyDamage
from stocs_desktop.campaign.stocs.actions.overrides import SetLimb, SetState
from stocs_desktop.campaign.stocs.actions.stances import SetDarkness, TakeAim
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import condition_of
from stocs_desktop.rules.common.terms import Term, total
from stocs_desktop.rules.common.time import WEEK
from stocs_desktop.rules.stocs.combat.attack import Shot
from stocs_desktop.rules.stocs.vehicles.chassis import Chassis
from stocs_desktop.rules.stocs.wounds.condition import LimbInjury
from tests.support.table import character


@pytest.fixture
def duel(table):
    weapons = ("Service pistol", "Fire axe", "Knife")
    table.join(
        character("Ann", 14, "player", weapons, skills={"Combat": 15}), character("Bob", armour=("Kevlar vest",))
    )
    return table


def test_copies_keep_their_numbers_and_wounds(table):
    table.do(SaveCharacter(character=character("Thug", role="template")))
    table.do(Join(ids=("Thug",), count=5))
    ids = {table.view.participant(c.who).name: c.who for c in turn_order(table.view, table.view.fight)}
    table.do(ApplyDamage(ids=(ids["Thug 3"],), damage=10, location="torso"))
    table.do(Delete(ids=(ids["Thug 2"],)))
    table.reopen()
    table.do(Join(ids=(ids["Thug 3"],)))
    assert table.names() == ["Thug 1", "Thug 3", "Thug 4", "Thug 5", "Thug 6"]
    assert [condition_of(table.view, c.who).total_aam for c in turn_order(table.view, table.view.fight)] == [
        0,
        2,
        0,
        0,
        0,
    ]
    assert condition_of(table.view, "Thug").total_aam == 0


@pytest.mark.parametrize("count", [0, 201, 10**6])
def test_a_silly_number_of_copies_is_refused(duel, count):
    with pytest.raises(Refusal, match="between 1 and 200"):
        duel.do(Join(ids=("Bob",), count=count))


def test_a_second_fight_carries_wounds_ammunition_and_clocks_and_the_first_resumes(duel):
    duel.turns(2)
    first, now = duel.view.fight, duel.view.now
    duel.do(Attack(attacker="Ann", target="Bob"), 20)
    duel.do(ApplyDamage(ids=("Ann",), damage=20, location="torso"), 1, 4, 6, 1)
    condition = condition_of(duel.view, "Ann")
    duel.do(NewFight(name="Second"))
    assert duel.names() == ["Ann"]
    assert condition_of(duel.view, "Ann") == condition
    assert condition.magazines.fired == {"Service pistol": 1} and condition.dangers()
    assert duel.view.now == now
    duel.do(OpenFight(id=first.id))
    assert duel.view.fight == first
    assert duel.turns(1) == [(2, "Ann")]


def test_archived_npcs_catch_up_when_their_fight_is_resumed(duel):
    duel.do(ApplyDamage(ids=("Bob",), damage=20, location="head"), 1, 9, 1)
    assert [npc.name for npc in spent_npcs(duel.view, duel.view.fight)] == ["Bob"]
    duel.do(EndFight(archive=("Bob",)))
    assert duel.names() == ["Ann"] and not soonest_timers(duel.view, 9)
    duel.do(AdvanceTime(seconds=3 * WEEK))
    now = duel.view.now
    duel.do(ResumeFight())
    assert duel.names() == ["Ann", "Bob"]
    assert (condition_of(duel.view, "Bob").total_aam, duel.view.now) == (5, now)


def test_an_npc_needed_by_another_fight_is_not_offered_for_archiving(duel):
    first = duel.view.fight
    duel.do(NewFight())
    duel.do(Join(ids=("Bob",)))
    assert spent_npcs(duel.view, first) == []


def test_deleting_leaves_nothing_pointing_at_nobody(duel):
    first = duel.view.fight.id
    duel.turns(2)
    duel.do(Attack(attacker="Ann", target="Bob"), 20)
    duel.do(NewFight())
    duel.do(Delete(ids=("Bob",)))
    duel.do(DeleteFight())
    assert (duel.view.fight.id, duel.view.fight.actor) == (first, "")
    assert [(c.who, c.target) for c in duel.view.in_group(Combatant, first)] == [("Ann", "")]
    assert duel.view.find(Character, "Bob") is None


@pytest.mark.parametrize(("metres", "needed"), [(2, 20), (3, 15), (20, 15), (21, 10), (100, 10), (200, 5)])
def test_range_bands(duel, metres, needed):
    assert total(Attack(attacker="Ann", target="Bob", shot=Shot(metres)).plan(duel.view).terms) == needed


def test_every_modifier_is_named(duel):
    duel.do(ApplyDamage(ids=("Ann",), damage=10, location="torso"))
    duel.do(SetDarkness(dark=True))
    for part in ("prone", "cover", "moving"):
        duel.do(SetStance(ids=("Bob",), part=part, on=True))
    plan = Attack(attacker="Ann", target="Bob", shot=Shot(1, "head", (Term("Rain", -1),))).plan(duel.view)
    assert {term.name: term.value for term in plan.terms} == {
        "Combat (Firearms)": 15,
        "Wounds (AAM)": -2,
        "Point blank range": 5,
        "Moving target": -5,
        "Prone target": -5,
        "Target in cover": -5,
        "Called shot": -5,
        "Darkness": -5,
        "Rain": -1,
    }


def test_the_aimed_margin_is_added_before_a_critical_doubles(duel):
    duel.do(TakeAim(who="Ann", target="Bob"))
    duel.do(Attack(attacker="Ann", target="Bob"), 1, 3, "1 1", 1, 10, 1)
    assert condition_of(duel.view, "Bob").total_aam == ((2 + 10 + 14) * 2 - 20) // 5


def test_melee_is_opposed_and_the_helpless_count_as_nothing(duel):
    duel.do(Ready(who="Ann", weapon="Knife"))
    assert total(Attack(attacker="Ann", target="Bob").plan(duel.view).terms) == 10 + 15 - 10
    duel.do(SetState(who="Bob", state="unconscious", on=True, seconds=30))
    assert total(Attack(attacker="Ann", target="Bob").plan(duel.view).terms) == 25
    duel.do(Attack(attacker="Ann", target="Bob", shot=Shot(called="left arm")), 5, 4)
    assert "Damage 1d10+5 (dice 4): 9 + 1 damage bonus = 10" in duel.stories()[0].lines


def test_a_forbidden_attack_says_why_and_can_be_overruled(duel):
    duel.do(Ready(who="Ann", weapon="Fire axe"))
    duel.do(SetLimb(who="Ann", limb=LimbInjury("left arm", duel.view.now + WEEK)))
    with pytest.raises(Refusal, match="Fire axe needs both arms"):
        duel.do(Attack(attacker="Ann", target="Bob"))
    duel.do(Attack(attacker="Ann", target="Bob", overrule=True), 20)
    assert duel.stories()[0].lines[0] == "Overruled: Fire axe needs both arms."


def test_a_magazine_runs_dry_and_is_reloaded(duel):
    for _ in range(15):
        duel.roll(Attack(attacker="Ann", target="Bob"), 20)
    with pytest.raises(Refusal, match="is empty"):
        duel.do(Attack(attacker="Ann", target="Bob"))
    duel.do(Reload(who="Ann"))
    assert not Attack(attacker="Ann", target="Bob").plan(duel.view).objections


def test_a_wrecked_vehicle_takes_no_turns(duel):
    duel.do(CreateAndJoin(vehicle=Vehicle("van", "Van", Chassis(120, 0, 10, 5, 5))))
    duel.do(ApplyDamage(ids=("van",), damage=105))
    assert duel.stories()[0].result == "−10 VAM, wrecked"
    assert duel.turns(1) == [(1, "Ann")]


def test_what_the_hidden_do_is_logged_as_secret(duel):
    duel.do(Attack(attacker="Bob", target="Ann"), 20)
    duel.do(SetHidden(ids=("Bob",), on=True))
    duel.do(Attack(attacker="Bob", target="Ann"), 20)
    assert [entry.secret for _, entry in duel.store.log(2)] == [True, False]


def test_rejoining_keeps_the_side_and_stays_hidden(duel):
    duel.do(SetPlace(who="Bob", arrival=Arrival("Crew")))
    duel.do(SetHidden(ids=("Bob",), on=True))
    duel.do(Leave(ids=("Bob",)))
    duel.do(Join(ids=("Bob",)))
    assert (duel.view.combatant("Bob").side, duel.view.combatant("Bob").hidden) == ("Crew", True)


def test_adding_someone_after_a_fight_has_ended_starts_the_next(duel):
    duel.do(EndFight())
    duel.do(Join(ids=("Bob",)))
    assert (duel.view.fight.name, duel.names()) == ("Fight 2", ["Bob"])
