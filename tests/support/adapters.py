from msgspec.structs import asdict, replace

from stocs_desktop.campaign.actions.combatants import CreateAndJoin
from stocs_desktop.campaign.actions.turns import NextRound
from stocs_desktop.campaign.engine import order
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.stocs.actions.attacks import Attack
from stocs_desktop.campaign.stocs.actions.hazards import ApplyDamage
from stocs_desktop.campaign.stocs.actions.stances import TakeAim
from stocs_desktop.campaign.stocs.actions.tasks import SaveProject, WorkOn
from stocs_desktop.campaign.stocs.changes import set_condition
from stocs_desktop.campaign.stocs.entities import Project, Vehicle
from stocs_desktop.campaign.stocs.lookups import condition_of, rules_of
from stocs_desktop.rules.common.dice import Pool, Subject
from stocs_desktop.rules.common.modifier import Modifier
from stocs_desktop.rules.common.terms import Term, total
from stocs_desktop.rules.common.time import HOUR
from stocs_desktop.rules.games import default_rulebook
from stocs_desktop.rules.stocs.characters.age import failed_rolls, roll_age, years
from stocs_desktop.rules.stocs.characters.attributes import disability_level, points_spent, score
from stocs_desktop.rules.stocs.characters.person import Person
from stocs_desktop.rules.stocs.characters.purchase import skill_points_spent, with_extra, with_level
from stocs_desktop.rules.stocs.characters.sheet import Age, Animal, Sheet
from stocs_desktop.rules.stocs.characters.skills import skill_base, skill_value
from stocs_desktop.rules.stocs.combat import odds
from stocs_desktop.rules.stocs.combat.burst import effective_recoil, roll_burst
from stocs_desktop.rules.stocs.combat.impact import Threat
from stocs_desktop.rules.stocs.explosives.blast import Caught, Surroundings, exposure
from stocs_desktop.rules.stocs.gear import Armour
from stocs_desktop.rules.stocs.tasks import roll_task
from stocs_desktop.rules.stocs.teamwork import Hand, at_pace, team_terms
from stocs_desktop.rules.stocs.vehicles import driving
from stocs_desktop.rules.stocs.vehicles.chassis import Chassis
from stocs_desktop.rules.stocs.vehicles.hit import hull, resolve_vehicle_hit
from stocs_desktop.rules.stocs.vehicles.state import Wear
from stocs_desktop.rules.stocs.wounds.condition import Condition, Wound
from stocs_desktop.rules.stocs.wounds.damage import Blow, roll_damage
from stocs_desktop.rules.traveller.profile import PHYSICALS, Profile
from stocs_desktop.rules.traveller.vitals import STATES, Body, Place, Vitals
from stocs_desktop.rules.traveller.wounds import along, end_round, take_hit, treated
from tests.support.bench import bench
from tests.support.table import GEAR, RULES

ANYONE = Subject()
ADAPTERS = {}


def adapter(function):
    ADAPTERS[function.__name__] = function
    return function


@adapter
def task(given, dice):
    check = roll_task(dice, "task", ANYONE, "", (Term("Target", given["target"]),))
    return {"success": check.success, "critical": check.critical, "margin": check.margin}


@adapter
def damage_roll(given, dice):
    return {"total": roll_damage(dice, RULES, ANYONE, Pool(given["dice"], given["bonus"])).total}


@adapter
def turn_order(given, dice):
    draft = bench(dice)
    for place, participant in enumerate(given["participants"]):
        id = str(place)
        if participant.get("vehicle"):
            joining = CreateAndJoin(vehicle=Vehicle(id, participant["name"], Chassis(100, 0, 10, 5, 5)))
        else:
            weapon = replace(GEAR["Knife"], dex=participant["weapon_dex"])
            sheet = Sheet(scores={"DEX": participant["DEX"]}, weapons=(weapon,))
            joining = CreateAndJoin(character=Character(id, participant["name"], sheet))
        joining.apply(draft)
    return {"order": [draft.participant(c.who).name for c in order.turn_order(draft, draft.fight)]}


def fight_with_a_victim(given, dice, armour):
    """Their STR, and the rule's divisor, are whatever gives the case's Disability Level."""
    divisor = max(RULES.dl_divisor, given["CON"] // given["dl"] + 1)
    scores = {"STR": given["dl"] * divisor - given["CON"], "CON": given["CON"], "WIL": given.get("WIL", 10)}
    sheet = Sheet(scores=scores, armour=(armour,), animal=Animal() if given.get("animal") else None)
    draft = bench(dice, replace(RULES, dl_divisor=divisor))
    CreateAndJoin(character=Character("victim", "Victim", sheet)).apply(draft)
    if aam := given["earlier_aam"]:
        set_condition(draft, "victim", Condition((Wound(1, "torso", aam, aam),)))
    return draft


@adapter
def hit(given, dice):
    location = {"arm": "left arm", "leg": "left leg"}.get(given["location"], given["location"])
    draft = fight_with_a_victim(given, dice, Armour("Armour", given["av"], (location,)))
    ApplyDamage(
        ids=("victim",),
        damage=given["damage"],
        location=location,
        threat=Threat(given["armx"]),
        harm=given["kind"],
        critical=given["critical"],
    ).apply(draft)
    result = draft.entries[-1].event.strikes[0].hit
    after = condition_of(draft, "victim")
    limb = result.limb_days and ("broken" if result.broken else "disabled")
    effects = {"unconscious_rounds": result.unconscious_rounds, "panicked": result.panicked, "limb": limb}
    return asdict(result) | effects | {"total_aam": after.total_aam, "dead": after.dead}


def planned_shot(given, dice):
    """The rulebook, and the plan that the attack panel would show."""
    draft = fight_with_a_victim(given, dice, Armour("Vest", given["torso_av"], ("torso",)))
    gun = replace(GEAR["Service pistol"], damage=Pool(given["dice"], given["bonus"]), armx=given["armx"])
    CreateAndJoin(character=Character("attacker", "Attacker", Sheet(aptitude=10, weapons=(gun,)))).apply(draft)
    if given["aimed"]:
        TakeAim(who="attacker", target="victim").apply(draft)
    NextRound().apply(draft)
    NextRound().apply(draft)
    attack = Attack(attacker="attacker", target="victim")
    rest = Term("The case’s other modifiers", given["target"] - total(attack.plan(draft).terms))
    plan = replace(attack, shot=replace(attack.shot, extra=(rest,))).plan(draft)
    return rules_of(draft), plan


@adapter
def attack_odds(given, dice):
    return asdict(odds.attack_odds(*planned_shot(given, dice)))


@adapter
def vehicle_hit(given, dice):
    blow = Blow(given["damage"], hull(given["av"], given["armx"], called=given["called"]), given["critical"])
    return asdict(resolve_vehicle_hit(RULES, blow, given["dl"], given["earlier_vam"]))


@adapter
def attributes(given, dice):
    rules, sheet = replace(RULES, dl_divisor=given["dl_divisor"]), Sheet(scores=given["scores"], personal_bases=True)
    return {
        "cost": points_spent(rules, sheet),
        "dl": disability_level(rules, sheet),
        "arts_base": skill_base(rules, sheet, "Arts"),
        "physical_base": skill_base(rules, sheet, "Physical"),
    }


@adapter
def ageing(given, dice):
    sheet = Sheet(scores={"CON": given["CON"], "EDU": given["EDU"]}, age=Age(added_years=given["added_years"]))
    sheet = replace(sheet, age=roll_age(dice, RULES, ANYONE, sheet))
    return {"age": years(sheet.age), "EDU": score(RULES, sheet, "EDU"), "losses": len(failed_rolls(RULES, sheet))}


@adapter
def quick_skill(given, dice):
    rules = replace(RULES, skill_base=given["base"])
    skills = {"general": "Social", "chosen": "Social (Interpersonal)", "other": "Social (Bureaucracy)"}
    sheet = with_level(rules, Sheet(), skills["chosen"], given["level"].capitalize())
    sheet = with_extra(sheet, skills["other"], given["extra_points"])
    values = {key: skill_value(rules, sheet, skill) for key, skill in skills.items()}
    return values | {"cost": skill_points_spent(rules, sheet)}


@adapter
def burst(given, dice):
    band = next(band for band in RULES.range_bands if band.name.lower() == given["range"].replace("_", " "))
    recoil = effective_recoil(RULES, given["recoil"], given["mount"], band)
    [spread] = roll_burst(dice, RULES, ANYONE, given["rounds"], recoil, [given["size"]])
    return {"hits": spread.hits}


@adapter
def explosion(given, dice):
    caught = Caught("", given["metres"], given["contact"], given["prone"], given["cover"])
    around = Surroundings(given["confined"], given["underwater"])
    return dict(
        zip(("blast_dice", "fragments"), exposure(RULES, given["blast"], given["frag"], caught, around), strict=True)
    )


@adapter
def chase_target(given, dice):
    def side(figures):
        wounds = (Wound(1, "torso", figures["aam"], figures["aam"]),)
        driver = Person(ANYONE, Sheet(typed_skills={"Drive": figures["skill"]}), Condition(wounds))
        chassis = Chassis(figures["kmh"], figures["agility"], 1, 0, 0)
        return driving.at_the_wheel(RULES, driver, chassis, Wear(figures["vam"]), off_road=False)

    return {"target": total(driving.contest_terms(RULES, side(given["roller"]), side(given["opponent"]), given["cap"]))}


@adapter
def ram(given, dice):
    check = roll_task(dice, "task", ANYONE, "", (Term("Target", given["target"]),))
    return asdict(driving.collision(check, given["rammer_kg"], given["rammed_kg"]))


@adapter
def crash_dice(given, dice):
    return {"dice": driving.crash_dice(RULES, given["kmh"], len(given["protection"]))}


@adapter
def team(given, dice):
    terms = team_terms(RULES, [Hand("", (Term("", skill),)) for skill in given["skills"]])
    return {"target": total((*at_pace(terms, given["time_divisor"]), Term("", given["difficulty"])))}


@adapter
def extended_task(given, dice):
    dice.left["period"] = dice.left.pop("task")
    draft = bench(dice)
    project = Project(
        id="task",
        name="Task",
        skill="Technical",
        members=(),
        resources=Modifier("adequate", 0),
        period=HOUR,
        needed=given["needed"],
        hired=(0,),
        modifier=given["target"],
    )
    SaveProject(project=project, what="").apply(draft)
    WorkOn(id="task", periods=given["periods"]).apply(draft)
    project = draft.get(Project, "task")
    return {"successes": project.successes, "periods": project.periods, "complete": project.complete}


@adapter
def traveller(given, dice):
    rules, body = default_rulebook("traveller"), Body(ANYONE, Profile(given["scores"]), Vitals())
    for step in given["steps"]:
        if step["do"] == "end_round":
            body = end_round(dice, rules, body).body
        elif step["do"] == "treat":
            body = treated(body)
        else:
            aimed = step["split"] if step["do"] == "hit" else along(body, step["damage"], step["order"])
            body = take_hit(dice, rules, body, aimed, Place("torso")).body
    vitals = body.vitals
    return {
        "dead": vitals.dead,
        "scores": {name: body.score(name) for name in PHYSICALS},
        "blood_loss": vitals.blood_loss,
        "wounds": [[wound.characteristic, "serious" if wound.serious else "light"] for wound in vitals.injuries],
        **{state: state in vitals.states for state in STATES},
    }
