from msgspec.structs import asdict, replace

from stocs_desktop.campaign.stocs.entities import Project
from stocs_desktop.rules.common.dice import Pool, Subject
from stocs_desktop.rules.common.order import order_key
from stocs_desktop.rules.common.terms import Term, total
from stocs_desktop.rules.games import default_rulebook
from stocs_desktop.rules.stocs.characters.age import failed_rolls, roll_age, years
from stocs_desktop.rules.stocs.characters.attributes import disability_level, points_spent, score
from stocs_desktop.rules.stocs.characters.person import Person
from stocs_desktop.rules.stocs.characters.purchase import skill_points_spent, with_extra, with_level
from stocs_desktop.rules.stocs.characters.sheet import Age, Sheet
from stocs_desktop.rules.stocs.characters.skills import skill_base, skill_value
from stocs_desktop.rules.stocs.combat.burst import effective_recoil, roll_burst
from stocs_desktop.rules.stocs.combat.impact import Threat, aimed_margin
from stocs_desktop.rules.stocs.combat.odds import blow_chances, landing_chances, wound_odds
from stocs_desktop.rules.stocs.combat.order import initiative_terms
from stocs_desktop.rules.stocs.explosives.blast import Caught, Surroundings, exposure
from stocs_desktop.rules.stocs.extended import Effort, after_period, work_period
from stocs_desktop.rules.stocs.gear import Armour
from stocs_desktop.rules.stocs.tasks import roll_task
from stocs_desktop.rules.stocs.teamwork import Hand, at_pace, team_terms
from stocs_desktop.rules.stocs.vehicles import driving
from stocs_desktop.rules.stocs.vehicles.chassis import Chassis
from stocs_desktop.rules.stocs.vehicles.hit import hull, resolve_vehicle_hit
from stocs_desktop.rules.stocs.vehicles.state import Wear
from stocs_desktop.rules.stocs.wounds.condition import Condition, Wound
from stocs_desktop.rules.stocs.wounds.damage import Blow, Layer, roll_damage
from stocs_desktop.rules.stocs.wounds.hit import Victim, resolve_hit
from stocs_desktop.rules.traveller.profile import PHYSICALS, Profile
from stocs_desktop.rules.traveller.vitals import STATES, Body, Place, Vitals
from stocs_desktop.rules.traveller.wounds import along, end_round, take_hit, treated
from tests.support.table import RULES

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
    def key(joining):
        joined, participant = joining
        if participant.get("vehicle"):
            return order_key(vehicle=True, initiative=RULES.vehicle_dex, joined=joined)
        weapon = replace(RULES.unarmed, dex=participant["weapon_dex"])
        terms = initiative_terms(RULES, Sheet(scores={"DEX": participant["DEX"]}), weapon)
        return order_key(vehicle=False, initiative=total(terms), joined=joined)

    return {"order": [participant["name"] for _, participant in sorted(enumerate(given["participants"]), key=key)]}


@adapter
def hit(given, dice):
    victim = Victim(ANYONE, given["CON"], given["WIL"], given["dl"], given["earlier_aam"], given["animal"])
    blow = Blow(given["damage"], (Layer("Armour", given["av"], given["armx"]),), given["critical"], given["kind"])
    location = {"arm": "left arm", "leg": "left leg"}.get(given["location"], given["location"])
    result = resolve_hit(dice, RULES, victim, blow, location)
    limb = result.limb_days and ("broken" if result.broken else "disabled")
    effects = {name: getattr(result, name) for name in ("unconscious_rounds", "dead", "panicked")}
    return asdict(result) | effects | {"limb": limb}


@adapter
def attack_odds(given, dice):
    terms, pool = (Term("Target", given["target"]),), Pool(given["dice"], given["bonus"])
    blows = blow_chances(RULES, terms, pool, lambda check: aimed_margin(check, aimed=given["aimed"]))
    sheet = Sheet(armour=(Armour("Vest", given["torso_av"], ("torso",)),))
    landings = landing_chances(RULES, Threat(given["armx"]), sheet, None)
    victim = Victim(ANYONE, given["CON"], 0, given["dl"], given["earlier_aam"])
    return asdict(wound_odds(RULES, victim, blows, "weapon", landings))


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
    effort = Effort((Term("", given["target"]),), Term("", 0))
    project = Project("", "", "", (), RULES.resources[0], 1, given["needed"])
    while project.periods < given["periods"] and not project.complete:
        successes = after_period(RULES, project.successes, work_period(dice, RULES, effort, (ANYONE,) * 3).check)
        project = replace(project, successes=successes, periods=project.periods + 1)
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
