"""Whole rounds of 4 against 10, counted in inputs, and the volley panel by keys and clicks. Both games."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from stocs_desktop.campaign.actions.combatants import CreateAndJoin
from stocs_desktop.campaign.actions.holds import TakeHold
from stocs_desktop.campaign.actions.marks import SetSideRange
from stocs_desktop.campaign.actions.turns import NextTurn
from stocs_desktop.campaign.model.entities import Combatant
from stocs_desktop.gui.widgets.controls import ElidedLabel
from stocs_desktop.rules.common.orders import Order
from tests.support.layouts import move
from tests.support.maps import MapHand
from tests.support.table import character, snapshot, spacer

PLAYERS = {2: "Ann", 5: "Bo", 9: "Cy", 12: "Di"}
ORDER = [PLAYERS.get(place, f"Thug {place}") for place in range(1, 15)]
THUGS = [name for name in ORDER if name not in PLAYERS.values()]


class AlwaysMisses(Random):
    """A 20 on a d20, and a 1 on anything else."""

    def choices(self, faces, k):
        return [20 if len(faces) == 20 else 1] * k


@pytest.fixture(params=["referee", "captain"])
def host(request):
    """Four player characters, who are 2nd, 5th, 9th and 12th in an order of 14."""
    host = request.getfixturevalue(request.param)
    for name in ORDER:
        role = "npc" if name in THUGS else "player"
        person = character(name, role=role) if request.param == "referee" else spacer(name, role=role)
        host.live.do(CreateAndJoin(character=person))
    host.live.session.generator = AlwaysMisses()
    host.settle()
    return host


def attackers(host):
    members = host.view.in_group(Combatant, host.view.campaign.fight)
    return {member.who for member in members if member.attacked == 1}


def lines(host):
    panel = host.combat.volley
    return [[index.data() for index in host.indexes(panel.lines, column)] for column in range(4)]


def test_a_first_round_with_no_map_takes_21_inputs(host):
    host.inputs = 0
    host.press("Space", "G")
    host.type(25)
    host.press("Ctrl+G")
    while host.view.fight.round == 1:
        if host.view.fight.actor in THUGS:
            host.press("Return")
        else:
            host.select(THUGS[3])
            host.press("Return", "Space")
    assert attackers(host) == set(ORDER)
    assert {
        combatant.ranges[combatant.target] for combatant in host.view.present() if combatant.target in combatant.ranges
    } == {25}
    assert host.inputs == 21


def test_a_round_on_a_map_in_which_everyone_moves_takes_27_inputs(host):
    groups = [THUGS[:3], THUGS[3:6], THUGS[6:]]
    places = {name: (4, 4 + 5 * n) for n, name in enumerate(PLAYERS.values())}
    for row, group in enumerate(groups):
        places |= {name: (30, 2 + 8 * row + 1.5 * n) for n, name in enumerate(group)}
    host.live.do(move(**places))
    hand = MapHand(host).open()
    host.press("Space")
    host.inputs = 0
    for group in groups:
        (x, top), (_, bottom) = hand.at(group[0]), hand.at(group[-1])
        hand.drag((x - 2, top - 1), (x + 2, bottom + 1))
        hand.drag(group[0], (x - 4, top))
    while host.view.fight.round == 1:
        actor = host.view.fight.actor
        if actor in THUGS:
            host.press("Return")
        else:
            hand.drag(actor, (8, hand.at(actor).y))
            hand.click(THUGS[5])
            host.press("Return", "Space")
    assert all(
        hand.at(name).x == pytest.approx(places[name][0] + (-4 if name in THUGS else 4), abs=0.6) for name in ORDER
    )
    assert attackers(host) == set(ORDER)
    assert {host.view.combatant(name).target for name in PLAYERS.values()} == {THUGS[5]}
    assert host.inputs == 27


def to_the_volley_of_three(host):
    host.live.do(SetSideRange(side="Crew", other_side="Hostile", metres=15))
    host.press(*["Space"] * 6)
    assert host.combat.volley.isVisible()


def pick(host, row, column, text):
    panel = host.combat.volley
    cell = panel.lines.visualRect(panel.model.index(row, column))
    QTest.mouseClick(panel.lines.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
    assert panel.choices.isVisible()
    host.menu(panel.choices, text)
    panel.choices.close()
    host.settle()


def test_any_line_can_be_changed_and_one_undo_takes_it_all_back(host, qtmodeltester):
    to_the_volley_of_three(host)
    qtmodeltester.check(host.combat.volley.model)
    who, does, _, _ = lines(host)
    assert who == ["Thug 6, 15 m", "Thug 7, 15 m", "Thug 8, 15 m"]
    assert does == ["Ann", "Bo", "Cy"]
    assert host.row("Thug 7")[4].startswith("In volley")
    pick(host, 0, 1, "Hold fire")
    pick(host, 1, 1, "Di")
    host.fill(host.combat.volley.extra, "-2")
    assert ("Referee’s modifier", "−2") in host.combat.volley.terms.rows
    pick(host, 2, 2, "Unarmed")
    assert lines(host)[0][2] == "Thug 8, hand to hand"
    before = snapshot(host.live.session.store)
    host.press("Return")
    assert attackers(host) == {"Thug 7", "Thug 8"}
    assert host.view.combatant("Thug 7").target == "Di"
    assert host.view.fight.actor == "Cy" and host.combat.attack.isVisible()
    host.press("Ctrl+Z")
    assert snapshot(host.live.session.store) == before
    assert host.combat.volley.isVisible() and lines(host)[1][:2] == ["Hold fire", "Di"]


def test_clicking_a_target_gives_a_single_attack(host):
    to_the_volley_of_three(host)
    for target in ("Di", "Ann"):
        host.select(target)
        assert host.combat.attack.isVisible() and host.combat.attack.target.value == target
        host.press("Q")
    host.select("Di")
    host.press("Return")
    assert attackers(host) == {"Thug 6"} and host.view.fight.actor == "Thug 6"
    host.press("Q")
    assert lines(host)[2][0] == "Has attacked"
    host.press("Return")
    assert attackers(host) == {"Thug 6", "Thug 7", "Thug 8"}


def test_a_side_and_one_npc_take_orders(host):
    to_the_volley_of_three(host)
    host.choose(host.combat.volley.side_order, "Go for Di")
    assert lines(host)[1] == ["Di"] * 3
    host.select("Thug 7")
    orders = next(action.menu() for action in host.combat.commands.row_menu.actions() if action.text() == "Orders")
    host.menu(orders, "Hold fire")
    assert lines(host)[1] == ["Di", "Hold fire", "Di"]
    host.restart()
    assert host.view.combatant("Thug 7").order == Order("hold fire")
    assert lines(host)[1] == ["Di", "Hold fire", "Di"]


def test_typed_dice_are_asked_for_line_by_line(host):
    to_the_volley_of_three(host)
    host.click(host.page.dice["table"])
    host.press("Return")
    miss = 19 if host.view.game == "stocs" else "1 1"
    host.roll(("To hit Ann", miss), ("To hit Bo", miss), ("To hit Cy", miss))
    assert host.view.fight.actor == "Cy"


def test_the_chances_are_estimated_without_touching_the_campaign(host, qtbot):
    to_the_volley_of_three(host)
    before = snapshot(host.live.session.store)
    panel = host.combat.volley
    qtbot.waitUntil(lambda: "trials" in panel.remark.text(), timeout=20_000)
    misses = 1.0
    for chance in lines(host)[3]:
        misses *= 1 - float(chance[:-1]) / 100
    assert float(panel.odds.rows[0][1][:-1]) / 100 == pytest.approx(1 - misses, abs=0.015)
    hit, down, mortal = (float(chance[:-1]) for _, chance in panel.odds.rows)
    assert hit > down > 0 and hit > mortal
    assert snapshot(host.live.session.store) == before


def test_a_volley_is_summed_up_in_the_list_and_under_the_map(host):
    to_the_volley_of_three(host)
    pick(host, 1, 1, "Hold fire")
    host.press("Return")
    told = "Thug 6 and 8 miss; Thug 7 holds fire"
    assert host.combat.log.form.child(ElidedLabel, "scope").full_text == f"Volley: nobody is hit. {told}"
    strip = MapHand(host).open().panel.strip
    assert (strip.latest.headline, strip.latest.lines) == ("Volley: nobody is hit", (told,))
    host.press("Ctrl+Z")
    assert not strip.latest.headline.startswith("Volley")


def test_a_held_npcs_line_offers_breaking_free(host):
    host.live.do(TakeHold(who="Ann", target="Thug 6"))
    to_the_volley_of_three(host)
    pick(host, 0, 1, "Break free")
    _, does, how, chance = lines(host)
    assert (does[0], how[0]) == ("Break free", "From Ann")
    assert chance[0].endswith("%")
    host.press("Return")
    assert host.live.session.gist.lines[0].startswith("Thug 6 struggles in vain")


@pytest.mark.parametrize("waits", [True, False])
def test_a_long_volley_is_played_whole_whether_or_not_its_chances_have_come(referee, qtbot, waits):
    referee.live.do(CreateAndJoin(character=character("Thug", 12, weapons=("Service pistol",)), count=18))
    referee.live.do(CreateAndJoin(character=character("Ann", 9, "player")))
    referee.live.session.generator = AlwaysMisses()
    referee.live.do(NextTurn())
    panel = referee.combat.volley
    assert len(panel.plan.lines.so_far) < 18
    assert panel.button.text() == "Resolve 18 turns"
    assert panel.remark.text().startswith("A range with ? is a guess.")
    if waits:
        qtbot.waitUntil(lambda: "Any hit 100%" in panel.odds.accessibleName())
    referee.press("Return")
    assert len(attackers(referee)) == 18
