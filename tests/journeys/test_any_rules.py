"""Whatever the checks let through, the game can still be played. STOCS_RULEBOOKS=200 tries more rulebooks."""

import os
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import asdict, replace

from stocs_desktop.campaign.actions import fights
from stocs_desktop.campaign.actions.combatants import CreateAndJoin
from stocs_desktop.campaign.actions.marks import Ready
from stocs_desktop.campaign.actions.rules import SetRules
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.actions.turns import NextRound
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions import attacks, care, chases, driving, garage, hazards, rewards
from stocs_desktop.campaign.stocs.actions.downtime import Convalesce, Endure, FallIll, PassNight
from stocs_desktop.campaign.stocs.actions.sheets import GenerateNpcs, RollAge, RollAttributes
from stocs_desktop.campaign.stocs.actions.tasks import EstimateProject, SaveProject, Undertake, WorkOn
from stocs_desktop.campaign.stocs.area import Area
from stocs_desktop.campaign.stocs.entities import Project, Vehicle
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.text.story import narrate
from stocs_desktop.campaign.traveller.actions.combat import Attack as TravellerAttack
from stocs_desktop.campaign.traveller.actions.combat import Inflict
from stocs_desktop.campaign.traveller.actions.health import Treat
from stocs_desktop.gui.printing.pages import Paper
from stocs_desktop.gui.stocs.characters.npc_dialog import NpcDialog
from stocs_desktop.gui.stocs.characters.roll_dialog import RollDialog
from stocs_desktop.gui.stocs.chase.start_dialog import StartChaseDialog
from stocs_desktop.gui.stocs.combat.hazard_dialogs import DemolitionDialog, ExplosionDialog
from stocs_desktop.gui.stocs.printing.sheet import blank_pages, sheet_pages
from stocs_desktop.gui.stocs.vehicles.driving_dialogs import DriveDialog, RamDialog
from stocs_desktop.gui.stocs.vehicles.garage_dialogs import ConvertDialog, TravelDialog
from stocs_desktop.rules.common.medic import Medic
from stocs_desktop.rules.common.time import MONTH
from stocs_desktop.rules.stocs.characters.npcs import blank_sheet
from stocs_desktop.rules.stocs.combat.attack import Shot
from stocs_desktop.rules.stocs.combat.odds import attack_odds, is_single_hit
from stocs_desktop.rules.stocs.explosives.blast import Caught
from stocs_desktop.rules.stocs.explosives.smoke import Spot
from stocs_desktop.rules.stocs.vehicles.garage import build
from stocs_desktop.rules.traveller.attack import attack_chances
from tests.support.house import house_rulebook
from tests.support.table import GEAR, character, snapshot, spacer

SEEDS = range(int(os.environ.get("STOCS_RULEBOOKS", 3)))


class Evening:
    """A refusal is an answer. Any other error, or a result that cannot be stored, fails the test."""

    def __init__(self, referee, seed):
        self.referee, self.random, self.played = referee, Random(seed), 0
        self.rules = house_rulebook(self.random, referee.view.game, (1, 0.4, 0.15)[seed % 3])
        referee.live.attempt(SetRules(values=asdict(self.rules)))
        stored = referee.view.records.rulebook()
        if referee.view.game == "stocs":  # a level with no id is given one
            pairs = zip(self.rules.skill_levels, stored.skill_levels, strict=True)
            self.rules = replace(self.rules, skill_levels=tuple(replace(a, id=a.id or b.id) for a, b in pairs))
        assert stored == self.rules

    def do(self, *actions):
        session = self.referee.live.session
        for action in actions:
            try:
                self.referee.live.attempt(action)
                if session.waiting:
                    session.roll_the_rest()
                self.played += 1
            except Refusal:
                session.cancel()

    def some(self, rows, count):
        return self.random.sample(rows, min(count, len(rows)))

    def finish(self, at_least):
        self.do(NextRound(), NextRound(), fights.EndFight(), AdvanceTime(seconds=MONTH, stop=False))
        assert self.played >= at_least
        stored = snapshot(self.referee.live.session.store)
        assert all(narrate(entry.event).headline for entry in stored[1])
        self.referee.restart()
        assert snapshot(self.referee.live.session.store) == stored


@pytest.mark.parametrize("seed", SEEDS)
def test_stocs_is_playable_under_any_accepted_rules(demo, seed):
    evening = Evening(demo, seed)
    do, rules, live, page = evening.do, evening.rules, demo.live, demo.page
    for dialog in (
        NpcDialog(live, page),
        RollDialog(live, page, "voss", "STR"),
        ExplosionDialog(live, page, "voss"),
        DemolitionDialog(live, page, "voss"),
        StartChaseDialog(live, page),
        DriveDialog(live, page, "rover"),
        RamDialog(live, page, "rover"),
        ConvertDialog(live, page, print),
        TravelDialog(live, page),
    ):
        dialog.reject()

    usual = [GEAR[name] for name in ("Assault rifle", "Guided missile", "Knife", "Smoke grenade", "Tear gas grenade")]
    house = [weapon for weapon in rules.weapons if weapon.origin == "house"]
    for n, weapon in enumerate((*usual, *evening.some(house, 3), rules.unarmed)):
        shooter, victim = character(f"A{n}"), character(f"B{n}")
        do(CreateAndJoin(character=replace(shooter, sheet=replace(shooter.sheet, weapons=(weapon,)))))
        do(
            CreateAndJoin(
                character=replace(victim, sheet=replace(victim.sheet, armour=tuple(evening.some(rules.armour, 2))))
            )
        )
        for target, shot in ((victim.id, Shot(2)), ("sedan", Shot(300, mode="autofire", rounds=9))):
            attack = attacks.Attack(attacker=shooter.id, target=target, shot=shot, overrule=True)
            with suppress(Refusal):
                if is_single_hit(plan := attack.plan(demo.view)):
                    assert 0 <= attack_odds(rules, plan).wound <= 1 + 1e-9
            do(Ready(who=shooter.id, weapon=weapon.name, target=target), attack)
    for name in ("Fragmentation grenade", "Phosphorus grenade", "Howitzer, nerve gas"):
        do(hazards.Explode(weapon=GEAR[name], area=Area((Caught("A0", 1), Caught("A1", 9))), spot=Spot("A0", "A0")))
    do(hazards.ApplyDamage(ids=("A2", "A3", "A4"), damage=40), hazards.Fall(who="A5", metres=8))
    do(*(care.Stabilise(patient=who, medic=Medic(skill=12), repeat=True, wait=True) for who in ("brandt", "A2")))

    for archetype in evening.some(rules.archetypes, 3):
        do(GenerateNpcs(kind=archetype.name, competence=evening.random.choice(rules.competences).name, join=True))
    do(*(GenerateNpcs(kind=beast.name, join=True) for beast in evening.some(rules.bestiary, 3)))
    do(CreateAndJoin(character=Character("new", "New", blank_sheet(rules), "player")), RollAttributes(who="new"))
    do(RollAge(who="new"), rewards.Sell(who="farrant", asset="property"), rewards.Spend(who="farrant", amount=500))
    party = ("farrant", "new")
    project = Project(
        "p", "Dig", "Arts", party, rules.resources[0], rules.task_periods[0].seconds, 9, True, (7,), 0, *party
    )
    do(
        Undertake(ids=party, skill="Research", team=True, hired=(7,), pace=4),
        SaveProject(project=project, what=""),
        EstimateProject(id="p"),
        WorkOn(id="p", periods=20),
    )
    do(
        Endure(ids=party, skill="Survival", days=3, loss=4),
        FallIll(ids=party, illness="Fever"),
        PassNight(watching=party, sleeping=()),
        Convalesce(ids=party, seconds=MONTH, medic=Medic(skill=9)),
    )
    page.show_screen("Tasks")
    for tab in (
        page.screen_named("Tasks").task,
        page.screen_named("Tasks").extended,
        page.screen_named("Tasks").downtime,
    ):
        tab.open()
        demo.settle()
    page.screen_named("Tasks").extended.panel.new_project()
    demo.press("Esc")
    for who in party:
        page.show_sheet(who)
        for tab in page.characters.tabs.values():
            tab.open()
            demo.settle()
        assert sheet_pages(demo.view, who, Paper.A4)
    assert blank_pages(rules, Paper.A4)

    do(fights.EndFight(), fights.OpenFight(id="docks"))
    page.show_screen("Chase")
    demo.settle()
    model = evening.random.choice(rules.vehicles)
    do(
        CreateAndJoin(vehicle=Vehicle("made", "Made", build(rules, model))),
        garage.TakeSeat(vehicle="made", place=0, who="voss"),
    )
    do(
        attacks.Attack(attacker="okoro", target="saloon", overrule=True),
        chases.SetTerrain(terrain=evening.random.choice(rules.terrains)),
    )
    for _ in range(3):
        do(chases.RollForPosition(roller="jeep", opponent="saloon"), NextRound())
        demo.settle()
    do(
        chases.SetBand(band=1),
        driving.Ram(vehicle="saloon", target="jeep"),
        driving.ForceCrash(vehicle="bike", certain=True),
        chases.FightOnFoot(),
    )
    do(
        driving.Ram(vehicle="made", target="pickup"),
        hazards.ApplyDamage(ids=("pickup", "made"), damage=70),
        driving.ForceCrash(vehicle="made"),
    )
    page.show_sheet("made")
    demo.settle()
    do(garage.Travel(ids=("farrant",), transport=evening.random.choice(rules.transports), km=50, pay=True))
    evening.finish(at_least=45)


def test_a_chase_goes_on_after_its_ranges_are_cut_short(demo):
    rules = rules_of(demo.view)
    terrains = [replace(terrain, escape_range=1, start=1) for terrain in rules.terrains]
    for action in (fights.EndFight(), fights.OpenFight(id="docks"), chases.SetBand(band=3)):
        demo.live.attempt(action)
    demo.live.attempt(SetRules(values={"terrains": terrains, "chase_bands": rules.chase_bands[:1]}))
    demo.page.show_screen("Chase")
    demo.settle()
    assert not demo.window.grab().isNull()
    demo.live.attempt(attacks.Attack(attacker="okoro", target="saloon", overrule=True))
    demo.live.attempt(chases.RollForPosition(roller="jeep", opponent="saloon"))
    assert not demo.window.grab().isNull()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_2d6_rules_are_playable_under_any_accepted_rules(captain, seed):
    evening = Evening(captain, seed)
    do, rules = evening.do, evening.rules
    for n, weapon in enumerate((*evening.random.choices(rules.weapons, k=4), rules.unarmed)):
        shooter, victim = spacer(f"A{n}", "FFF777"), spacer(f"B{n}")
        do(CreateAndJoin(character=replace(shooter, sheet=replace(shooter.sheet, weapons=(weapon,)))))
        do(
            CreateAndJoin(
                character=replace(victim, sheet=replace(victim.sheet, armour=tuple(evening.some(rules.armour, 1))))
            )
        )
        attack = TravellerAttack(attacker=shooter.id, target=victim.id, overrule=True)
        assert 0 <= attack_chances(rules, attack.plan(captain.view)).hit <= 1 + 1e-9
        do(
            attack,
            Inflict(ids=(victim.id,), damage=15, critical=True),
            NextRound(),
            Treat(patient=victim.id, medic=Medic(shooter.id)),
        )
        captain.settle()
    captain.page.show_sheet("B0")
    captain.settle()
    evening.finish(at_least=20)
