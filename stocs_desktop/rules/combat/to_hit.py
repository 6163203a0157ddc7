"""What an attack needs to hit, and whether the rules allow it."""

from msgspec.structs import replace

from stocs_desktop.rules.characters.person import task_terms
from stocs_desktop.rules.characters.skills import skill_for, skill_value
from stocs_desktop.rules.combat.ammunition import is_loading, rounds_left, rounds_used, too_weak
from stocs_desktop.rules.combat.attack import Fighter, Option, Plan, Scene, Shot, Target, modes_for, options_for
from stocs_desktop.rules.explosives.smoke import smoke_modifier
from stocs_desktop.rules.gear import Weapon
from stocs_desktop.rules.rulebook import RangeBand, Rulebook
from stocs_desktop.rules.tasks import opposed, owned_by
from stocs_desktop.rules.terms import Term, Terms, nonzero
from stocs_desktop.rules.vehicles.chassis import ChaseBand

SMOKE_BLOCKS = "Smoke blocks the line of sight."


def reachable_bands(rulebook: Rulebook, weapon: Weapon) -> tuple[RangeBand, ...]:
    """Tasers and sprays reach point blank only, and a guided missile has no extreme range."""
    bands = rulebook.range_bands
    return bands[:1] if weapon.kind in ("taser", "spray") else bands[:-1] if weapon.guided else bands


def reach(band: RangeBand, weapon: Weapon) -> int:
    return band.metres + band.times_range * weapon.range_m


def _own_terms(rulebook: Rulebook, fighter: Fighter, skills: tuple[str, ...]) -> Terms:
    """The best of the skills that would serve."""
    skill = max(skills, key=lambda name: skill_value(rulebook, fighter.person.sheet, name))
    return task_terms(rulebook, fighter.person, skill)


def _attack_terms(rulebook: Rulebook, attacker: Fighter) -> Terms:
    weapon, animal = attacker.weapon, attacker.person.sheet.animal
    terms = _own_terms(
        rulebook,
        attacker,
        (weapon.skill, skill_for(rulebook, "throwing")) if weapon.kind == "hand grenade" else (weapon.skill,),
    )
    timid = animal is not None and not animal.predator
    return (*terms, *nonzero("Not a predator", (terms[0].value // 2 - terms[0].value) * timid))


def _defence(rulebook: Rulebook, target: Target, shot: Shot) -> Terms:
    """The defender's melee skill (with bare hands, Unarmed if better) and shield. One who cannot act counts as 0."""
    if not isinstance(target, Fighter) or target.person.condition.down or target.surprised:
        return (Term("Target cannot defend", 0),)
    shield = None if "rear" in shot.options else target.person.sheet.shield
    skills: tuple[str, ...] = (skill_for(rulebook, "melee defence"),)
    if target.weapon.kind == "unarmed":
        skills += (skill_for(rulebook, "unarmed defence"),)
    terms = _own_terms(rulebook, target, skills)
    terms += nonzero("Shield", shield.defence if shield else 0)
    return owned_by("Defender", terms)


def _applicable(rulebook: Rulebook, attacker: Fighter, target: Target, shot: Shot) -> Shot:
    weapon = attacker.weapon
    mode = shot.mode if shot.mode in modes_for(weapon) else "single"
    rounds = min(max(shot.rounds, rulebook.rounds_per_die), weapon.longest_burst) if mode == "autofire" else 0
    imposed: dict[Option, object] = {"hip fire": attacker.jolted, "braced": attacker.ride and attacker.ride.gun}
    options = shot.options & set(options_for(attacker, target)) | {option for option, on in imposed.items() if on}
    return replace(shot, called=shot.called if weapon.strikes else None, options=options, mode=mode, rounds=rounds)


def _objections(rulebook: Rulebook, attacker: Fighter, target: Target, shot: Shot, scene: Scene) -> list[str]:
    name, condition, weapon = attacker.subject.name, attacker.person.condition, attacker.weapon
    left = rounds_left(attacker.magazines, weapon) if weapon.magazine else None
    ride = attacker.ride
    reasons = {
        f"{name} is dead.": condition.dead,
        f"{name} is {'incapacitated' if condition.gassed else 'unconscious'}.": condition.wakes is not None,
        f"{name} is panicked.": condition.panicked,
        f"{name} is surprised.": attacker.surprised,
        "The quarry has escaped.": scene.escaped,
        "Only one of the two is in the chase.": scene.left_behind,
        "Blows need Range 1.": scene.chase_band > 1 and not weapon.flies,
        f"{target.subject.name} cannot be seen inside the vehicle.": isinstance(target, Fighter)
        and target.ride
        and target.ride.chassis.enclosed,
        f"{name} is shut in, with no firing ports.": ride
        and ride.chassis.enclosed
        and not (ride.gun or ride.chassis.firing_ports),
        f"{weapon.name} needs both arms.": weapon.two_handed and condition.arms_lost > 0,
        f"{name} has no arm to use.": weapon.kind != "unarmed"
        and condition.arms_lost > 1
        and not attacker.person.sheet.animal,
        f"{weapon.name} is empty.": left == 0,
        f"{weapon.name} has only {left} left.": left and left < rounds_used(rulebook, shot),
        f"{weapon.name} is still being loaded.": is_loading(attacker.magazines, weapon, scene.now),
        f"The backblast of {weapon.name} forbids firing indoors.": "indoors" in shot.options,
        f"{target.subject.name} is dead.": weapon.strikes
        and isinstance(target, Fighter)
        and target.person.condition.dead,
    }
    return [reason for reason, holds in reasons.items() if holds]


def is_on_the_move(target: Target) -> bool:
    return target.ride.moving if target.ride else target.stance.moving


def _target_terms(rulebook: Rulebook, plan: Plan) -> Terms:
    """In a chase everyone is moving, and the band's modifier allows for it. Stabilisation cancels size and movement."""
    target, stance, evasion = plan.target, plan.target.stance, plan.target.ride.evasion if plan.target.ride else 0
    size, moving = (
        target_size(rulebook, target, plan.shot),
        rulebook.moving_target * (is_on_the_move(target) and not plan.in_chase),
    )
    return (
        *nonzero("Target size", size),
        *nonzero("Moving target", moving),
        *nonzero("Evading", -evasion),
        *nonzero("Stabilised", (evasion - min(0, size) - moving) * plan.attacker.stabilised),
        *nonzero("Prone target", rulebook.prone_target * stance.prone),
        *nonzero("Target in cover", rulebook.target_in_cover * (stance.cover and not stance.barrier)),
    )


def target_size(rulebook: Rulebook, target: Target, shot: Shot) -> int:
    if not isinstance(target, Fighter):
        return target.chassis.size
    return min(size.modifier for size in rulebook.target_sizes) * ("small" in shot.options)


def _through_scope(rulebook: Rulebook, plan: Plan) -> Plan:
    weapon, metres = plan.attacker.weapon, plan.shot.range_m
    limit, tunnel = rulebook.scope_reach_m * weapon.scope, rulebook.scope_tunnel_m
    reasons = {
        "The scope needs a round of aiming at this target.": not (plan.aimed and plan.attacker.steady),
        f"The scope helps only out to {limit} m.": metres > limit,
        f"The scope cannot follow a moving target within {tunnel} m.": is_on_the_move(plan.target) and metres <= tunnel,
    }
    if reason := next((reason for reason, holds in reasons.items() if holds), None):
        return replace(plan, notes=(*plan.notes, reason))
    return replace(plan, terms=(*plan.terms, Term("Aimed through scope", rulebook.scope_bonus)))


def _range_terms(rulebook: Rulebook, weapon: Weapon, band: RangeBand, scene: Scene) -> Terms:
    if not scene.chase_band:
        return (Term(f"{band.name} range", band.modifier),)
    times, harder = rulebook.short_ranged
    outranged = weapon.range_m * times <= scene.longest_range_m
    return (
        Term(f"Chase range {scene.chase_band}", chase_band(rulebook, scene.chase_band).modifier),
        *nonzero("Short-ranged weapon", harder * outranged),
    )


def chase_band(rulebook: Rulebook, band: int) -> ChaseBand:
    return rulebook.chase_bands[min(band, len(rulebook.chase_bands)) - 1]


def _at_range(rulebook: Rulebook, plan: Plan, scene: Scene) -> Plan:
    """A distance on a band's line is inside it. Something lobbed at a spot ignores what the target there is doing."""
    attacker, target, shot, weapon = plan.attacker, plan.target, plan.shot, plan.attacker.weapon
    bands, objections = reachable_bands(rulebook, weapon), list(plan.objections)
    band = next((band for band in bands if shot.range_m <= reach(band, weapon)), bands[-1])
    if shot.range_m > reach(band, weapon):
        objections.append(f"{shot.range_m} m is out of range: {weapon.name} reaches {reach(band, weapon)} m.")
    if weapon.minimum_range_m and shot.range_m <= weapon.minimum_range_m:
        objections.append(f"{weapon.name} needs more than {weapon.minimum_range_m} m.")
    smoke = 0
    if "indirect" not in shot.options:
        smoke = smoke_modifier(
            rulebook, scene.clouds, attacker.stance.screens, target.stance.screens, thermal=weapon.thermal
        )
    if smoke <= rulebook.smoke_blocks:
        objections.append(SMOKE_BLOCKS)
    terms = (
        *plan.terms,
        *_range_terms(rulebook, weapon, band, scene),
        *nonzero("Vehicle damage (VAM)", -attacker.ride.vam if attacker.ride and attacker.ride.gun else 0),
        *(_target_terms(rulebook, plan) if weapon.strikes or weapon.kind == "spray" else ()),
        *nonzero(shot.mode.capitalize(), rulebook.autofire_bonus * (shot.mode != "single")),
        *nonzero("Hip fire", rulebook.hip_fire * ("hip fire" in shot.options)),
        *nonzero("Rifle grenade", rulebook.rifle_grenade * (weapon.kind == "rifle grenade")),
        *nonzero("Smoke", smoke),
    )
    notes = ("Aiming adds the roll’s margin to damage.",) * (plan.aimed and rulebook.aimed_damage)
    notes += (f"The bow needs STR {weapon.minimum_str}: half damage.",) * too_weak(
        rulebook, attacker.person.sheet, weapon
    )
    plan = replace(plan, terms=terms, band=band, objections=tuple(objections), notes=notes)
    return _through_scope(rulebook, plan) if weapon.scope else plan


def plan_attack(rulebook: Rulebook, attacker: Fighter, target: Target, shot: Shot, scene: Scene) -> Plan:
    weapon, shot = attacker.weapon, _applicable(rulebook, attacker, target, shot)
    if scene.chase_band:
        shot = replace(shot, range_m=chase_band(rulebook, scene.chase_band).metres)
    objections = tuple(_objections(rulebook, attacker, target, shot, scene))
    plan = Plan(
        attacker, target, shot, _attack_terms(rulebook, attacker), None, objections, in_chase=scene.chase_band > 0
    )
    if weapon.flies:
        plan = _at_range(rulebook, plan, scene)
    on_foot = weapon.strikes and target.stance.mounted and not attacker.stance.mounted
    own = (
        *plan.terms,
        *nonzero("Target on horseback", rulebook.mounted_target * on_foot),
        *nonzero("Charge", rulebook.charge[0] * ("charge" in shot.options)),
        *nonzero("Called shot", rulebook.called_shot if shot.called else 0),
        *nonzero("Darkness", rulebook.darkness * scene.dark),
        *shot.extra,
    )
    return replace(
        plan, terms=own if weapon.ranged else opposed(rulebook.opposed_base, own, _defence(rulebook, target, shot))
    )
