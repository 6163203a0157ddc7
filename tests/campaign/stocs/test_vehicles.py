"""Each rule of the Companion's Vehicles chapter, played through a campaign."""

import pytest
from msgspec.structs import replace

from stocs_desktop.campaign.actions.combatants import Arrival, CreateAndJoin, Join, Leave
from stocs_desktop.campaign.actions.fights import NewFight
from stocs_desktop.campaign.actions.marks import SetStance
from stocs_desktop.campaign.actions.roster import Delete, SetArchived
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.actions.turns import NextRound
from stocs_desktop.campaign.engine.clock import soonest_timers
from stocs_desktop.campaign.engine.order import is_down
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.attacks import Attack
from stocs_desktop.campaign.stocs.actions.chases import (
    Corner,
    FightOnFoot,
    RollForPosition,
    SetGroup,
    SetTerrain,
    StartChase,
)
from stocs_desktop.campaign.stocs.actions.driving import Drive, ForceCrash, Ram, SetRoad
from stocs_desktop.campaign.stocs.actions.garage import EditVehicle, GetOut, Repair, RetimeTrouble, TakeSeat, Travel
from stocs_desktop.campaign.stocs.actions.hazards import ApplyDamage
from stocs_desktop.campaign.stocs.actions.overrides import SetState
from stocs_desktop.campaign.stocs.actions.stances import TakeAim
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import chase_of, condition_of
from stocs_desktop.campaign.stocs.vehicles.chase import leaders, members, relief_driver
from stocs_desktop.rules.common.time import DAY, HOUR, MINUTE
from stocs_desktop.rules.stocs.combat.attack import Shot
from stocs_desktop.rules.stocs.vehicles.chase import may_be_cornered
from stocs_desktop.rules.stocs.vehicles.chassis import Chassis
from stocs_desktop.rules.stocs.vehicles.garage import build, convert
from stocs_desktop.rules.stocs.vehicles.state import Seat, speed_class
from tests.support.table import GEAR, RULES, character, stories_of

CAR = Chassis(200, 2, disability_level=10, av=6, size=5)
ALLEYS, CITY, COUNTRY = RULES.terrains[:3]
TRANSPORTS = {transport.name: transport for transport in RULES.transports}


class Road:
    """Ann drives Bob in the Red; Cat drives Dan in the Blue; Eve is on foot. Every skill is 10."""

    def __init__(self, table):
        self.table, self.view = table, table.view
        for name, side in zip(("Ann", "Bob", "Cat", "Dan", "Eve"), "AABBC", strict=True):
            table.do(CreateAndJoin(character=character(name), arrival=Arrival(side)))
        self.add("Red", "A", "Ann", "Bob")
        self.add("Blue", "B", "Cat", "Dan")

    def add(self, name, side, *crew, **chassis):
        seats = tuple(Seat(place, who) for place, who in enumerate(crew))
        self.table.do(CreateAndJoin(vehicle=Vehicle(name, name, replace(CAR, **chassis), side, seats=seats)))

    def vehicle(self, id):
        return self.view.get(Vehicle, id)

    def fit(self, id, **changes):
        vehicle = self.vehicle(id)
        self.table.do(EditVehicle(vehicle=replace(vehicle, chassis=replace(vehicle.chassis, **changes)), what=""))

    def told(self, action, *dice):
        stories = stories_of(self.table.do(action, *dice))
        return "\n".join(line for story in stories for line in (f"{story.title}: {story.result}", *story.lines))

    def terms(self, attacker, target, **shot):
        return {
            term.name: term.value
            for term in Attack(attacker=attacker, target=target, shot=Shot(**shot)).plan(self.view).terms
        }

    def chase(self, terrain=CITY, band=2):
        self.table.do(StartChase(pursuers=("Blue",), quarry=("Red",), terrain=terrain, band=band))

    def roll(self, *dice, **moves):
        told = self.told(RollForPosition(roller="Red", opponent="Blue", **moves), *dice)
        self.table.do(NextRound())
        return told


@pytest.fixture
def road(table):
    return Road(table)


def test_the_catalogue_has_every_kind_and_its_weapons_and_skills_exist():
    skills = {f"Drive ({name})" for skill in RULES.skills for name in skill.specialisations}
    assert len(RULES.vehicles) >= 25 and {m.kind for m in RULES.vehicles} == {"civilian", "military", "air", "water"}
    for model in RULES.vehicles:
        assert len(build(RULES, model).weapons) == len(model.weapons) and model.chassis.skill in skills


def test_a_real_vehicle_is_converted():
    chassis = convert(RULES, RULES.vehicle_classes[0], 207, 1500, 50)
    assert (speed_class(RULES, chassis.kmh), chassis.disability_level, chassis.av) == (5, 15, 9)


@pytest.mark.parametrize(
    ("dice", "result"), [((12,), "Full move, up to 200 m"), ((13,), "Half move, up to 100 m"), ((20, 7), "Skids")]
)
def test_a_drive_roll_gives_full_half_or_a_crash_check(road, dice, result):
    assert result in road.told(Drive(vehicle="Red"), *dice)


def test_off_road_and_poor_conditions(road):
    road.table.do(SetRoad(off_road=True, conditions=-5))
    assert "− 3 agility − 5 conditions = 2" in road.told(Drive(vehicle="Red"), 5)
    road.fit("Red", off_road=True)
    assert "+ 2 agility − 5 conditions = 7" in road.told(Drive(vehicle="Red"), 5)


def test_a_skids_vam_ends_with_the_next_round(road):
    road.table.turns(1)
    road.told(ForceCrash(vehicle="Red"), 7)
    skidding = []
    for _ in range(2):
        road.table.do(NextRound())
        skidding.append("5 vehicle damage" in road.told(Drive(vehicle="Red"), 2))
    assert skidding == [True, False]


def test_shots_at_and_from_a_moving_vehicle(road):
    road.told(Drive(vehicle="Red", evading=True), 5)
    base = {"Combat (Firearms)": 10, "Effective range": 0}
    assert road.terms("Eve", "Red", called="torso") == base | {
        "Target size": 5,
        "Moving target": -5,
        "Evading": -2,
        "Called shot": -5,
    }
    assert road.terms("Eve", "Bob") == base | {"Moving target": -5, "Evading": -2}
    road.table.do(TakeAim(who="Bob", target="Eve"))
    assert (
        road.terms("Bob", "Eve") == base | {"Hip fire": -5}
        and not Attack(attacker="Bob", target="Eve").plan(road.view).aimed
    )
    road.fit("Red", firing_ports=True, cabin="enclosed")
    assert road.terms("Bob", "Eve") == base
    assert "cannot be seen" in Attack(attacker="Eve", target="Bob").plan(road.view).objections[0]


def test_a_gunner_fires_the_mounted_weapon_from_the_vehicles_magazine(road):
    road.fit("Red", weapons=(GEAR["Heavy machine gun"],), stabilised=True)
    road.told(Drive(vehicle="Red"), 5)
    road.table.do(SetStance(ids=("Eve",), part="moving", on=True))
    assert road.terms("Bob", "Eve") == {
        "Combat (Heavy Weapons)": 10,
        "Effective range": 0,
        "Moving target": -5,
        "Stabilised": 5,
    }
    road.told(Attack(attacker="Bob", target="Eve", shot=Shot(mode="autofire", rounds=9)), 20)
    road.table.do(TakeSeat(vehicle="Red", place=1, who="Ann"))
    assert [seat.who for seat in road.vehicle("Red").seats] == ["Bob", "Ann"]
    assert Attack(attacker="Ann", target="Eve").plan(road.view).attacker.magazines.fired == {"mounted 1": 9}


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ((1, 7, 1, 10, "1 1", 1), "Ann is hit in Red: −3 AAM"),
        ((3, 7, 1, 10, "1 1", 1), "Bob is hit in Red: −3 AAM"),
        ((5,), "top speed now 100 km/h"),
        ((7,), "agility −3"),
        ((8,), "cargo lost"),
        ((9, 4), "stops within 4 minutes"),
        ((10,), "on fire"),
    ],
)
def test_each_penetration_takes_effect(road, dice, told):
    before = road.vehicle("Red").wear
    assert told in road.told(ApplyDamage(ids=("Red",), damage=36), *dice)
    assert (road.vehicle("Red").wear != replace(before, vam=3)) == (dice[0] > 4)


def test_a_fire_wrecks_unless_it_is_put_out_and_a_leak_stops_the_engine(road):
    road.told(ApplyDamage(ids=("Red",), damage=18, critical=True), 10, 9, 2)
    road.table.do(AdvanceTime(seconds=6))
    assert road.vehicle("Red").wear.vam == 5
    road.table.do(AdvanceTime(seconds=HOUR))
    assert road.vehicle("Red").wear.vam == 10 and not soonest_timers(road.view, 9)
    road.table.session.undo()
    road.table.do(RetimeTrouble(vehicle="Red", trouble="fire"))
    road.table.do(AdvanceTime(seconds=2 * MINUTE))
    with pytest.raises(Refusal, match="Red is out of fuel"):
        road.table.do(Drive(vehicle="Red"))
    road.table.do(Repair(vehicle="Red"))
    assert "Full move" in road.told(Drive(vehicle="Red"), 12)


def test_a_hard_hit_forces_a_crash_check_only_on_a_moving_vehicle(road):
    assert "fights to hold" not in road.told(ApplyDamage(ids=("Red",), damage=56), 8)
    road.told(Drive(vehicle="Blue"), 5)
    assert "Cat fights to hold Blue: Skids" in road.told(ApplyDamage(ids=("Blue",), damage=56), 8, 2)


def test_a_crash_hurts_each_occupant_with_their_own_protection(road):
    red = road.vehicle("Red")
    road.table.do(EditVehicle(vehicle=replace(red, seats=(red.seats[0], Seat(1, "Bob", belted=False))), what=""))
    road.fit("Red", airbags=True)
    told = road.told(ForceCrash(vehicle="Red"), 8, "", 16, 3, 3, 3, 31, 3, 3, 3)
    assert "Crash at 50 km/h, halved for belt and airbags, 3d10" in told and "halved for airbags, 5d10" in told
    assert [[wound.aam for wound in condition_of(road.view, who).wounds] for who in ("Ann", "Bob")] == [
        [1, 1, 1],
        [2, 2, 2],
    ]
    assert is_down(road.view, road.view.combatant("Red"))


def test_a_driver_who_is_down_crashes_without_a_roll_or_is_replaced(road):
    road.table.do(SetState(who="Ann", state="unconscious", on=True, seconds=30))
    assert relief_driver(road.view, road.vehicle("Red")) == "Bob"
    assert road.table.do(ForceCrash(vehicle="Red")).ask.unit == "km/h"


def test_the_gap_closes_holds_and_opens_until_the_quarry_escapes(road):
    road.chase()
    assert [road.roll(11).splitlines()[-2][-17:], chase_of(road.view.fight).band] == ["Closes to Range 1", 1]
    assert "Holds at Range 1" in road.roll(10, quarry_move=0)
    for band in (2, 3):
        assert f"Opens to Range {band}" in road.roll(10)
    assert "The quarry escapes" in road.roll(10)
    with pytest.raises(Refusal, match="escaped"):
        road.table.do(Attack(attacker="Dan", target="Red"))
    road.table.do(FightOnFoot())
    assert road.table.names() == ["Blue", "Cat", "Dan", "Eve"]


def test_from_range_4_the_quarry_escapes_on_opening_once_more(road):
    road.chase(COUNTRY, 4)
    road.table.do(SetTerrain(terrain=ALLEYS))
    assert "Closes to Range 3" in road.roll(11)
    road.table.do(SetTerrain(terrain=COUNTRY))
    assert ["escapes" in road.roll(10), "escapes" in road.roll(10)] == [False, True]


def test_three_wins_running_at_range_1_may_corner_the_quarry(road):
    road.chase()
    cornered = []
    for _ in range(4):
        road.roll(11)
        cornered.append(may_be_cornered(RULES, chase_of(road.view.fight)))
    assert cornered == [False, False, False, True] and chase_of(road.view.fight).band == 1


@pytest.mark.parametrize(("roll", "who"), [(1, "Cat fights to hold Blue"), (20, "Ann fights to hold Red")])
def test_criticals_force_a_crash_check_on_the_named_driver(road, roll, who):
    road.chase()
    assert who in road.roll(roll, 2)


def test_position_is_rolled_once_a_round(road):
    road.chase()
    road.told(RollForPosition(roller="Red", opponent="Blue"), 11)
    with pytest.raises(Refusal, match="has been rolled"):
        road.table.do(RollForPosition(roller="Red", opponent="Blue"))


def test_vehicles_join_and_drop_out_and_nobody_vanishes_or_doubles(road):
    road.chase()
    road.add("Green", "B", "Eve", agility=5)
    assert [vehicle.name for vehicle in leaders(road.view, "pursuers")] == ["Green", "Blue"]
    before = road.table.names()
    road.table.do(SetGroup(ids=("Green",), group=None))
    assert [v.name for v in members(road.view, None)] == ["Green"] and road.table.names() == before


def test_shots_in_a_chase_take_the_bands_modifier_and_a_level_for_short_range(road):
    road.chase(band=3)
    assert road.terms("Dan", "Red", range_m=1) == {
        "Combat (Firearms)": 10,
        "Chase range 3": -5,
        "Target size": 5,
        "Hip fire": -5,
    }
    road.fit("Red", weapons=(GEAR["Heavy machine gun"],))
    assert road.terms("Dan", "Red")["Short-ranged weapon"] == -5


def test_ramming_needs_range_1_and_a_failure_harms_both(road):
    road.chase()
    with pytest.raises(Refusal, match="needs Range 1"):
        road.table.do(Ram(vehicle="Blue", target="Red"))
    road.roll(11)
    road.fit("Blue", kg=3000)
    road.told(Ram(vehicle="Blue", target="Red"), 12, 8)
    assert [road.vehicle(id).wear.vam for id in ("Red", "Blue")] == [(16 - 6) // 10, 0]


def test_a_pedestrian_dodges_with_half_dex_and_takes_double(road):
    told = road.told(Ram(vehicle="Red", target="Eve"), 19, "1 1 1 2", 3)
    assert "+ 5 speed − 5 opponent’s Half DEX = 22" in told and condition_of(road.view, "Eve").total_aam == 2


def test_a_fight_becomes_a_chase_and_back_with_everyone_and_every_wound(road):
    road.chase()
    road.table.do(ApplyDamage(ids=("Ann",), damage=12, location="torso"))
    road.table.do(FightOnFoot())
    assert not road.vehicle("Red").seats and chase_of(road.view.fight) is None
    road.chase()
    assert {seat.who for seat in road.vehicle("Red").seats} == {"Ann", "Bob"}
    assert (len(road.table.names()), condition_of(road.view, "Ann").total_aam) == (7, 2)


@pytest.mark.parametrize(
    "going",
    [
        Delete(ids=("Ann",)),
        SetArchived(ids=("Ann",), archived=True),
        Leave(ids=("Ann",)),
        TakeSeat(vehicle="Blue", place=2, who="Ann"),
    ],
)
def test_no_seat_is_left_pointing_at_nobody(road, going):
    road.table.do(going)
    assert [seat.who for seat in road.vehicle("Red").seats] == ["Bob"]


def test_a_vehicle_brings_its_crew_and_takes_them_away(road):
    road.table.do(NewFight())
    road.table.do(Join(ids=("Red",)))
    assert road.table.names() == ["Red", "Ann", "Bob"]
    road.table.do(Leave(ids=("Red",)))
    assert road.table.names() == [] and len(road.vehicle("Red").seats) == 2


def test_travel_takes_the_fare_and_the_time(road):
    start = road.view.now
    road.table.do(Travel(ids=("Ann", "Bob"), transport=TRANSPORTS["Train"], km=240, first_class=True, pay=True))
    assert (road.view.now - start, road.view.get(Character, "Bob").sheet.cash) == (150 * MINUTE, -88)


@pytest.mark.parametrize(("load", "dice", "days"), [(100, (), 3), (101, (2, 20, 7), 3), (101, (2, 1), 2)])
def test_a_horse_covers_50_km_a_day_and_may_go_lame_if_overloaded(road, load, dice, days):
    start = road.view.now
    told = road.told(Travel(ids=("Ann",), transport=TRANSPORTS["Horse"], km=150, load_kg=load), *dice)
    assert road.view.now - start == days * DAY and ("lame" in told) == (days == 2)


def test_a_crashed_vehicle_is_left_behind_and_does_not_escape(road):
    road.add("Green", "A", "Eve")
    road.table.do(StartChase(pursuers=("Blue",), quarry=("Red", "Green"), terrain=CITY, band=3))
    road.told(ForceCrash(vehicle="Green", certain=True), "", 5, 7, 7, 7)
    with pytest.raises(Refusal, match="already crashed"):
        road.table.do(ForceCrash(vehicle="Green"))
    assert "Green is left behind" in road.roll(10)
    assert Attack(attacker="Eve", target="Blue").plan(road.view).objections == ("Only one of the two is in the chase.",)
    road.table.do(FightOnFoot())
    assert {"Green", "Eve"} <= set(road.table.names()) and "Red" not in road.table.names()


def test_taking_up_a_chase_again_restores_seats_and_belts_and_avoids_wrecks(road):
    road.table.do(
        EditVehicle(vehicle=replace(road.vehicle("Red"), seats=(Seat(0, "Bob", False), Seat(3, "Ann"))), what="")
    )
    seats = road.vehicle("Red").seats
    road.chase()
    road.table.do(FightOnFoot())
    road.table.do(ApplyDamage(ids=("Blue",), damage=200))
    road.chase()
    assert (road.vehicle("Red").seats, road.vehicle("Blue").seats) == (seats, ())


def test_a_vehicle_stops_when_cornered_or_left_and_a_parked_one_cannot_dodge(road):
    assert "Opponent’s Cannot dodge" in [term.name for term in Ram(vehicle="Red", target="Blue").terms(road.view)]
    road.told(Drive(vehicle="Blue"), 5)
    assert "Cat gets out of Blue" in road.told(GetOut(ids=("Cat",)))
    assert "Moving target" not in road.terms("Eve", "Blue")
    road.chase()
    road.table.do(Corner())
    assert "Hip fire" not in road.terms("Bob", "Blue")
