"""What reaches the players is proved from what their window is given to draw, and from their copy of the log."""

import msgspec
import pytest

from stocs_desktop.campaign.actions.combatants import Arrival, CreateAndJoin, Join, SetPlace
from stocs_desktop.campaign.actions.dice import RollDice
from stocs_desktop.campaign.actions.fights import NewFight, RenameFight
from stocs_desktop.campaign.actions.marks import SetHidden
from stocs_desktop.campaign.actions.notes import WriteNote
from stocs_desktop.campaign.actions.reminders import SetReminder
from stocs_desktop.campaign.actions.roster import SaveCharacter
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.actions.turns import NextRound, NextTurn
from stocs_desktop.campaign.stocs.actions.attacks import Attack
from stocs_desktop.campaign.stocs.actions.care import FirstAid, Stabilise
from stocs_desktop.campaign.stocs.actions.chases import StartChase
from stocs_desktop.campaign.stocs.actions.garage import EditVehicle, TakeSeat
from stocs_desktop.campaign.stocs.actions.hazards import ApplyDamage, Explode
from stocs_desktop.campaign.stocs.actions.tasks import Opponent, SaveProject, Undertake
from stocs_desktop.campaign.stocs.area import Area
from stocs_desktop.campaign.stocs.entities import Breakthrough, Project, Vehicle
from stocs_desktop.campaign.stocs.lookups import chase_of
from stocs_desktop.campaign.stocs.vehicles.chase import members
from stocs_desktop.campaign.traveller.actions.combat import Attack as TravellerAttack
from stocs_desktop.exchange.log import entries, log_markdown
from stocs_desktop.rules.common.dice import Roll
from stocs_desktop.rules.common.medic import Medic
from stocs_desktop.rules.common.time import DAY, WEEK
from stocs_desktop.rules.stocs.explosives.blast import Caught
from stocs_desktop.rules.stocs.explosives.smoke import Spot
from stocs_desktop.rules.stocs.vehicles.state import Wear
from tests.support.table import GEAR, RULES, character, spacer


def shown(referee):
    referee.page.players.refresh()
    assert not referee.page.players.grab().isNull()
    return referee.page.players.display.shown


def everything_given(referee):
    log = log_markdown(referee.view, entries(referee.live.session.store), for_players=True)
    return msgspec.json.encode(shown(referee)).decode() + log.decode()


def roll(referee, action, *dice):
    referee.live.attempt(action, tuple(Roll.of(*faces) for faces in dice))
    assert not referee.live.session.waiting


@pytest.fixture
def fight(referee):
    boss = character("Mayor Quill", 17, skills={"Combat": 77}, CON=66)
    for joining in (character("Ana", 14, "player"), boss, character("Sniper", 12)):
        referee.live.do(CreateAndJoin(character=joining))
    referee.live.do(WriteNote(owner="Mayor Quill", topic="referee", text="SECRET note"))
    referee.live.do(RenameFight(name="SECRET ambush"))
    referee.live.do(WriteNote(owner=referee.view.fight.id, topic="referee", text="SECRET plan"))
    referee.live.do(SetHidden(ids=("Sniper",), on=True))
    referee.live.do(SetPlace(who="Mayor Quill", arrival=Arrival(), alias="Masked man"))
    referee.press("Ctrl+Shift+P")
    assert not shown(referee).order, "a fight is not shown while it is being prepared"
    referee.live.do(NextTurn())
    return referee


def test_nothing_of_the_referees_reaches_the_players(fight):
    live = fight.live
    roll(fight, Attack(attacker="Mayor Quill", target="Ana"), [5], [3], [1, 1])
    roll(fight, Attack(attacker="Sniper", target="Ana"), [19])
    roll(fight, ApplyDamage(ids=("Mayor Quill",), damage=16 * 7, location="torso"), [2], [1], [9], [2])
    roll(fight, Attack(attacker="Ana", target="Mayor Quill"), [2], [3], [4, 4])
    live.do(Stabilise(patient="Mayor Quill", medic=Medic("Sniper")))
    live.do(SetReminder(name="SECRET bomb", seconds=3))
    live.do(RollDice(expression="1d2+555", secret=True))
    live.do(Undertake(ids=("Ana",), skill="Contacts", secret=True))
    live.do(SaveCharacter(character=character("SECRET patron")))
    live.do(Undertake(ids=("Ana",), skill="Social", opponent=Opponent("SECRET patron", "Social")))
    steps = (Breakthrough(90, "SECRET clue"),)
    live.do(
        SaveProject(
            project=Project(
                "p", "Digging", "Research", ("Ana",), RULES.resources[2], 60, 444, True, breakthroughs=steps
            ),
            what="",
        )
    )
    plot = (Breakthrough(1, "SECRET step"),)
    live.do(
        SaveProject(
            project=Project(
                "q", "SECRET plot", "Research", ("Mayor Quill",), RULES.resources[4], 60, 2, breakthroughs=plot
            ),
            what="",
        )
    )
    live.do(NextRound())
    live.do(AdvanceTime(seconds=120, stop=False))

    view, given = shown(fight), everything_given(fight)
    assert [(seen.name, seen.health) for seen in view.order] == [("Masked man", ""), ("Ana", "−2 AAM")]
    assert "Masked man shoots Ana**: −2 AAM" in given and "Ana shoots Masked man**: Hit" in given
    assert "Digging, period 1" in given
    for secret in ("SECRET", "Sniper", "Quill", "77", "66", "−7", "−8", "Class", "55", "444", "Contacts", "DL"):
        assert secret not in given, secret

    fight.select("Mayor Quill")
    fight.press("Shift+H")
    assert shown(fight).order[0].health.startswith("−8 AAM, Class I")
    fight.select("Sniper")
    fight.press("V")
    assert "Sniper" in [seen.name for seen in shown(fight).order]


def test_a_hidden_turn_and_hiding_later_survive_reopening(fight):
    roll(fight, Attack(attacker="Mayor Quill", target="Ana"), [20])
    fight.live.do(SetHidden(ids=("Mayor Quill",), on=True))
    fight.restart()
    fight.press("Ctrl+Shift+P")
    assert [(seen.name, seen.acting) for seen in shown(fight).order] == [("Ana", True)], "the mark gives nobody away"
    assert "Masked man" not in everything_given(fight) and "Quill" not in everything_given(fight)


def test_an_alias_given_late_still_holds_once_another_fight_is_open(fight):
    fight.live.do(CreateAndJoin(character=character("Judge Roe")))
    fight.live.do(SetPlace(who="Judge Roe", arrival=Arrival(), alias="A stranger"))
    fight.live.do(NewFight())
    assert "A stranger joins" in everything_given(fight) and "Roe" not in everything_given(fight)


def test_an_alias_goes_with_them_to_the_next_fight_and_rewrites_no_clue(fight):
    clue = (Breakthrough(1, "Mayor Quill signs the cheques; so does Sniper"),)
    project = Project("p", "Dig", "Research", ("Ana",), RULES.resources[2], DAY, 5, breakthroughs=clue, successes=1)
    fight.live.do(SaveProject(project=project, what=""))
    assert clue[0].text in everything_given(fight)
    for action in (NewFight(), NextTurn(), Join(ids=("Mayor Quill",))):
        fight.live.do(action)
    assert shown(fight).results[0].title == "Masked man joins the fight"


def test_what_befalls_a_player_is_told_without_the_doer(fight):
    roll(fight, Attack(attacker="Sniper", target="Ana"), [2], [3], [1, 1])
    fight.live.do(SaveCharacter(character=character("SECRET doctor")))
    roll(fight, FirstAid(patient="Ana", medic=Medic("SECRET doctor")), [2])
    fight.live.do(AdvanceTime(seconds=WEEK))
    given = everything_given(fight)
    assert "Ana is hit**: −2 AAM" in given and "Ana is treated**: AAM now −1" in given and "Ana heals" in given
    assert "Sniper" not in given and "SECRET" not in given and "secret" not in given


def test_an_explosion_does_not_count_its_hidden_victims_aloud(fight):
    fight.live.do(
        Explode(
            weapon=GEAR["Fragmentation grenade"],
            area=Area((Caught("Ana", 90), Caught("Sniper", 90))),
            spot=Spot("the door", "the door"),
        )
    )
    assert "2 victims" in fight.texts(fight.combat.log.entries)[0]
    assert "victims" not in everything_given(fight) and "Ana, 90 m" in everything_given(fight)


def test_a_garage_vehicle_with_an_enemy_at_the_wheel_keeps_its_numbers(fight):
    chassis = RULES.vehicles[0].chassis
    for id in ("Ours", "Theirs", "Empty"):
        fight.live.do(EditVehicle(vehicle=Vehicle(id, id, chassis, "Crew", Wear(4)), what=""))
    fight.live.do(TakeSeat(vehicle="Theirs", place=0, who="Mayor Quill"))
    fight.live.do(StartChase(pursuers=("Theirs", "Empty"), quarry=("Ours",), terrain=RULES.terrains[1], band=2))
    rows = {seen.name: (seen.friendly, seen.health) for seen in shown(fight).order}
    assert [rows[name] for name in ("Ours", "Theirs", "Empty")] == [(True, "−4 VAM"), (False, ""), (False, "")]


def test_a_letter_in_an_open_list_is_not_a_command(fight):
    fight.select("Sniper")
    fight.combat.attack.attacker.showPopup()
    fight.settle()
    fight.press("V", "Esc")
    assert fight.view.combatant("Sniper").hidden


def test_the_window_follows_the_fight_by_itself(fight, qtbot):
    fight.press("Space")
    qtbot.waitUntil(lambda: [seen.acting for seen in fight.page.players.display.shown.order] == [False, True])


def test_the_chase_board_leaves_out_a_hidden_vehicle_and_its_crew(demo):
    demo.page.show_screen("Chase")
    demo.click(demo.page.screen_named("Chase").resume)
    demo.press("Ctrl+Shift+P")
    hidden = members(demo.view, "pursuers")[0]
    assert hidden.name in shown(demo).chase.pursuers and shown(demo).chase.band == chase_of(demo.view.fight).band
    demo.live.do(SetHidden(ids=(hidden.id,), on=True))
    given = everything_given(demo)
    assert hidden.seats and not any(
        demo.view.participant(who).name in given for who in (hidden.id, *(s.who for s in hidden.seats))
    )


def test_under_the_2d6_rules_too(captain):
    for joining in (spacer("Ana", role="player"), spacer("Rell", "5C5777")):
        captain.live.do(CreateAndJoin(character=joining))
    captain.press("Space", "Ctrl+Shift+P")
    roll(captain, TravellerAttack(attacker="Ana", target="Rell"), [6, 6], [1, 1], [5], [1], [6, 6], [6, 6])
    captain.live.do(NextRound())
    captain.live.do(NextRound())
    given = everything_given(captain)
    assert "Ana shoots Rell**: Goes down" in given
    assert not any(word in given.lower() for word in ("blood", "end ", "damage", "serious", "bleed"))
