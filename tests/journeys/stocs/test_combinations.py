"""Cabins, masks and rams, as the referee meets them in the window."""

from stocs_desktop.campaign.actions.combatants import CreateAndJoin
from stocs_desktop.campaign.actions.rules import SetRule
from stocs_desktop.campaign.stocs.actions.chases import StartChase
from stocs_desktop.campaign.stocs.actions.garage import TakeSeat
from stocs_desktop.campaign.stocs.actions.stances import Shelter
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.gui.stocs.combat.damage_dialog import DamageDialog
from stocs_desktop.rules.stocs.combat.attack import Stance
from tests.support.combat import park
from tests.support.table import RULES, character


def join(referee, **hero):
    referee.live.do(CreateAndJoin(character=character("Ann", 15, "player", **hero)))
    referee.live.do(CreateAndJoin(character=character("Foe", 16)))


def test_a_tanks_gunner_is_safe_from_his_own_shell(referee):
    join(referee)
    park(referee.live, "Main battle tank", side="Crew")
    referee.live.do(TakeSeat(vehicle="Main battle tank", place=3, who="Ann"))
    referee.settle()
    panel = referee.combat.attack
    referee.choose(panel.attacker, "Ann")
    referee.choose(panel.target, "Foe")
    referee.fill(panel.range, 15)
    referee.click(panel.button)
    assert referee.dialog.rows["Ann"]["reach"].text() == "The cabin keeps it out"


def test_the_panel_and_the_list_agree_on_a_sealed_suit(referee, qtbot):
    join(referee, weapons=("Tear gas grenade",))
    referee.live.do(Shelter(ids=("Foe",), what="protection", to=Stance(protection=RULES.chemical_protection[-1])))
    referee.settle()
    panel = referee.combat.attack
    referee.choose(panel.attacker, "Ann")
    qtbot.waitUntil(lambda: "Estimated" in panel.odds.title.text())
    on_the_panel = dict(panel.odds.bars.rows)["Incapacitate"]
    referee.click(panel.button)
    qtbot.waitUntil(lambda: "estimated" in referee.dialog.note.text())
    assert float(on_the_panel.rstrip("%")) == float(referee.dialog.rows["Foe"]["knock_out"].text().rstrip("%")) == 0


def test_typed_fragments_follow_the_house_rule(referee):
    join(referee)
    referee.live.do(SetRule(key="fragment_armx", value=2))
    dialog = DamageDialog(referee.live, referee.combat, ("Foe",))
    dialog.open()
    referee.choose(dialog.source, "Fragment: armour × 2")
    assert dialog.source.value[0].armx == 2


def test_a_cabin_is_changed_in_the_garage(referee):
    park(referee.live, "Van")
    referee.press("Ctrl+3")
    referee.choose(referee.page.screen_named("Vehicles").editor.choices["cabin"], "Armoured glass")
    assert referee.view.get(Vehicle, "Van").chassis.cabin == "armoured glass"


def chase(referee):
    join(referee)
    park(referee.live, "Lorry", "Ann")
    park(referee.live, "Van", "Foe")
    referee.live.do(StartChase(pursuers=("Van",), quarry=("Lorry",), terrain=RULES.terrains[1], band=1))
    referee.page.show_screen("Chase")
    referee.click(referee.page.dice["table"])
    referee.page.screen_named("Chase").take_focus()
    referee.press("Space")


def test_whoever_is_acting_rams_after_an_enemys_shot(referee):
    chase(referee)
    referee.press("Return")
    referee.roll(("Roll for position", 19))
    referee.press("Space", "Space", "K", "Return")
    referee.roll(("To hit", 20))
    referee.press("Q", "Return", "Return")
    referee.roll(("Roll for position", 19))
    referee.press("Y")
    assert referee.dialog.about.text().startswith("Ann, in Lorry, rams Van.")


def test_a_second_ram_in_a_round_is_questioned(referee):
    chase(referee)
    referee.press("Y", "Return")
    referee.roll(("Ram Van", 19), ("Ramming damage", 1))
    referee.press("Y", "Return")
    assert "Ann has already attacked" in referee.dialog.error.text() and not referee.live.session.waiting
    referee.press("Return")
    assert referee.live.session.waiting.ask.label == "Ram Van"
