"""The tactics rule, and playing what it proposes."""

from random import Random

import pytest
from msgspec.structs import replace

from stocs_desktop.campaign.actions.combatants import Arrival, CreateAndJoin
from stocs_desktop.campaign.actions.corrections import Correct
from stocs_desktop.campaign.actions.holds import TakeHold
from stocs_desktop.campaign.actions.marks import Ready, SetSideRange, SetStance
from stocs_desktop.campaign.actions.tokens import PlaceSide
from stocs_desktop.campaign.actions.turns import NextRound, NextTurn
from stocs_desktop.campaign.actions.volleys import GiveOrder, OrderSide, Volley
from stocs_desktop.campaign.corrections.amendment import Amendment
from stocs_desktop.campaign.engine.session import Done
from stocs_desktop.campaign.stocs.actions.attacks import Attack
from stocs_desktop.campaign.stocs.actions.hazards import ApplyDamage
from stocs_desktop.campaign.traveller.actions import combat as traveller
from stocs_desktop.campaign.volleys.plan import VolleyPlan
from stocs_desktop.rules.common.geometry import Point
from stocs_desktop.rules.common.orders import Order
from stocs_desktop.rules.stocs.combat.attack import Shot
from stocs_desktop.rules.traveller.attack import Aim
from tests.support.combat import play
from tests.support.layouts import DrawLines, move
from tests.support.table import Table, character, snapshot, spacer
from tests.support.volleys import propose_volley

THUGS = ("A", "B", "C", "D")


def gang(table, weapons=("Service pistol",), friend="player"):
    """Four thugs, who act before Ann and Bo, 15 m from them."""
    table.join(*(character(name, 12, weapons=weapons) for name in THUGS))
    table.join(character("Ann", 10, "player"))
    table.do(CreateAndJoin(character=character("Bo", 9, friend), arrival=Arrival("Crew")))
    table.do(SetSideRange(side="Crew", other_side="Hostile", metres=15))
    table.do(NextTurn())


def proposed(table):
    return {line.who: line for line in propose_volley(table.view)}


def volley(table):
    return Volley(lines=tuple(propose_volley(table.view)))


def targets(table):
    return [line.target or line.reason for line in propose_volley(table.view)]


def test_fire_is_spread_and_then_each_keeps_their_target(table):
    gang(table)
    assert targets(table) == ["Ann", "Bo", "Ann", "Bo"]
    table.do(Ready(who="A", target="Bo"))
    table.do(Ready(who="B", target="Bo"))
    assert targets(table) == ["Bo", "Bo", "Ann", "Ann"]


def test_nobody_fires_at_the_fallen(table):
    gang(table)
    table.do(Ready(who="A", target="Bo"))
    play(table, ApplyDamage(ids=("Bo",), damage=20, location="torso"), consciousness=19)
    assert targets(table) == ["Ann"] * 4


def test_on_a_map_they_fire_at_the_nearest_seen_and_never_through_an_ally(table):
    gang(table)
    table.do(move(A=(0, 0), B=(5, 0), C=(0, 20), D=(40, 40), Ann=(10, 0), Bo=(10, 22)))
    table.do(DrawLines(walls=[[-5, 10, 30, 10], [30, 10, 30, 50]]))
    assert targets(table) == ["An ally is in the way", "Ann", "Bo", "Sees no enemy"]
    table.do(SetStance(ids=("B",), part="prone", on=True))
    assert targets(table)[0] == "Ann"


def test_nobody_fires_into_a_friends_brawl(table):
    gang(table, ("Knife", "Service pistol"))
    table.do(Ready(who="D", target="Ann", range_m=1))
    assert targets(table) == ["Bo", "Bo", "Bo", "Ann"]


def test_the_weapon_suits_the_range_and_a_grenade_is_the_referees(table):
    gang(table, ("Fragmentation grenade", "Knife", "Pocket pistol", "Scoped carbine"))
    assert proposed(table)["A"].way.weapon == "Scoped carbine"
    table.do(CreateAndJoin(character=character("E", 12, weapons=("Knife",))))
    assert proposed(table)["E"].reason == "No enemy in reach"
    table.do(Ready(who="E", target="Ann", range_m=2))
    assert proposed(table)["E"].way.weapon == "Knife"


def test_a_long_shot_with_a_scope_is_aimed_first(table):
    gang(table, ("Marksman rifle",))
    table.do(SetSideRange(side="Crew", other_side="Hostile", metres=150))
    assert {line.deed for line in proposed(table).values()} == {"aim"}
    table.do(volley(table))
    table.do(NextRound())
    assert {line.deed for line in proposed(table).values()} == {"attack"}


def test_an_empty_weapon_is_reloaded(table):
    gang(table, ("Crossbow",))
    play(table, volley(table), attack=19)
    table.do(NextRound())
    assert {line.deed for line in proposed(table).values()} == {"reload"}
    table.do(volley(table))
    table.do(NextRound())
    assert set(targets(table)) == {"Still loading"}


def test_orders_hold_for_a_side_its_latecomers_and_one_npc(table):
    gang(table)
    table.do(OrderSide(side="Hostile", order=Order("hold fire")))
    table.do(CreateAndJoin(character=character("E", 12)))
    table.do(GiveOrder(ids=("B",), order=Order("go for", "Bo")))
    assert targets(table) == ["Ordered to hold fire", "Bo", *["Ordered to hold fire"] * 3]
    table.do(OrderSide(side="Hostile", order=Order("go for", "Ann")))
    assert targets(table) == ["Ann"] * 5


def test_a_volley_passes_the_turn_on_and_is_one_undo_step(table):
    gang(table)
    before = snapshot(table.store)
    assert play(table, volley(table), attack=19).count(": Miss") == 4
    assert table.view.fight.actor == "Ann"
    table.session.undo()
    assert snapshot(table.store) == before


def test_it_stops_when_a_player_character_is_hit(table):
    gang(table)
    play(table, volley(table), attack=2, damage="1 1", location=8)
    assert table.view.fight.actor == "B"
    assert list(proposed(table)) == ["B", "C", "D"]


def test_it_proposes_afresh_when_a_target_has_gone(table):
    gang(table, friend="npc")
    table.do(OrderSide(side="Hostile", order=Order("go for", "Bo")))
    play(table, volley(table), attack=2, damage="7 7", location=3, consciousness=19)
    assert table.view.fight.actor == "B"
    assert targets(table) == ["Ann"] * 3


def test_each_attack_of_a_volley_can_be_corrected_by_itself(table):
    gang(table)
    play(table, volley(table), attack=19)
    entry = next(number for number, entry in table.store.log(9) if entry.event.attacker.id == "C")
    table.do(Correct(entry=entry, change=Amendment(strike=True)))
    assert [table.view.combatant(who).attacked for who in THUGS] == [1, 1, 0, 1]
    assert table.view.fight.actor == "Ann"


def one_by_one(table, game):
    """What a referee would do with the attack panel, for as long as no player character is hit."""
    for line in propose_volley(table.view):
        if game == "stocs":
            shot = Shot(line.range_m, mode=line.way.mode, rounds=line.way.rounds)
            event = table.do(Attack(attacker=line.who, target=line.target, shot=shot)).entries[-1].event
            hit = event.check.success
        else:
            aim = Aim(line.range_m, fire=line.way.mode)
            done = table.do(traveller.Attack(attacker=line.who, target=line.target, aim=aim))
            while not isinstance(done, Done):
                done = table.session.answer("")
            hit = any(entry.event.harm for entry in done.entries)
        table.do(NextTurn())
        if hit:
            return


@pytest.mark.parametrize("game", ["stocs", "traveller"])
@pytest.mark.parametrize("mode", ["app", "mixed", "table"])
def test_a_volley_gives_exactly_what_the_same_attacks_give_one_by_one(tmp_path, game, mode):
    table = Table(tmp_path / "game.stocs", game)
    if game == "stocs":
        gang(table, ("Submachine gun",))
    else:
        table.join(
            *(spacer(name, "797777") for name in THUGS), spacer("Ann", role="player"), spacer("Bo", role="player")
        )
        table.do(NextTurn())
    table.do(SetSideRange(side="Crew", other_side="Hostile", metres=400 if game == "stocs" else 35))
    start = table.store.undo_label()
    lengths = set()
    for seed in range(12):
        outcomes = []
        for together in (True, False):
            table.session.generator = Random(seed)
            table.session.set_dice_mode(mode if together else "app")
            if together:
                outcome = table.do(volley(table))
                while not isinstance(outcome, Done):
                    outcome = table.session.answer("")
                lengths.add(len(outcome.entries))
            else:
                one_by_one(table, game)
            outcomes.append(snapshot(table.store))
            while table.store.undo_label() != start:
                table.session.undo()
        assert outcomes[0] == outcomes[1]
    assert len(lengths) > 2
    table.store.close()


def test_a_line_that_the_referee_has_overruled_is_played(table):
    gang(table)
    table.do(move(A=(0, 0), Ann=(10, 0)))
    table.do(DrawLines(walls=[[5, -5, 5, 5]]))
    line = replace(proposed(table)["A"], target="Ann", overrule=True)
    assert "Overruled: A wall is in the way." in play(table, Volley(lines=(line,)), attack=19)


def test_what_every_line_did_is_summed_up_until_there_is_later_news(table):
    table.join(
        *(character(f"Thug {n}", 12) for n in range(1, 5)), character("Boss", 11), character("Ann", 10, "player")
    )
    table.do(GiveOrder(ids=("Thug 3",), order=Order("hold fire")))
    table.do(NextTurn())
    play(table, volley(table), attack=19)
    assert table.session.gist.headline == "Volley: nobody is hit"
    assert table.session.gist.lines == ("Thug 1, 2, 4 and Boss miss; Thug 3 holds fire",)
    table.session.undo()
    assert table.session.gist is None

    table.do(GiveOrder(ids=("Thug 1",), order=Order("hold fire")))
    play(table, volley(table), attack=2, damage="1 1", location=8)
    assert table.session.gist.headline == "Volley: Ann is hit"
    assert table.session.gist.lines == ("Thug 2 shoots Ann: −1 AAM; Thug 1 holds fire",)
    table.do(NextTurn())
    assert table.session.gist
    play(table, Attack(attacker="Thug 4", target="Ann"), attack=19)
    assert table.session.gist is None


@pytest.mark.parametrize(("roll", "holder", "told"), [(2, "", "A breaks free"), (19, "Ann", "A struggles in vain")])
def test_someone_who_is_held_can_struggle_as_their_line(table, roll, holder, told):
    gang(table)
    table.do(TakeHold(who="Ann", target="A"))
    table.do(OrderSide(side="Hostile", order=Order("hold fire")))
    plan = VolleyPlan(table.view)
    plan.catch_up()
    plan.break_free("A")
    assert plan.chance_to_break_free("A") == pytest.approx(0.5)
    play(table, plan.action(), grapple=roll)
    assert table.view.holder_of("A") == holder
    assert table.session.gist.lines == (f"{told}; B, C and D hold fire",)


def test_a_side_that_is_placed_with_one_click_can_all_fire(table):
    table.join(character("Ann", 9, "player"))
    table.do(CreateAndJoin(character=character("Thug"), count=12))
    table.do(PlaceSide(side="Crew", at=Point(5, 14)))
    table.do(PlaceSide(side="Hostile", at=Point(30, 14)))
    table.do(NextTurn())
    assert targets(table) == ["Ann"] * 12


def test_lines_are_proposed_only_as_far_as_they_are_read_and_in_order(table):
    gang(table)
    plan = VolleyPlan(table.view)
    plan.catch_up()
    assert (list(plan.lines), plan.lines.so_far) == (list(THUGS), [])
    assert plan.lines["B"].target == "Bo"  # since A goes for Ann
    assert [line.who for line in plan.lines.so_far] == ["A", "B"]
    assert [line.target for line in plan.action().lines] == ["Ann", "Bo", "Ann", "Bo"]
