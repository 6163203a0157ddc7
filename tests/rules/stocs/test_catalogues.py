"""The gear catalogues: what they hold, and that their figures give believable odds.

Damage dice explode without limit, so "never" is a tiny chance.
"""

from collections import Counter
from math import prod
from typing import get_args

import pytest

from stocs_desktop.rules.common.body import LOCATIONS, PART
from stocs_desktop.rules.common.dice import Pool, Subject
from stocs_desktop.rules.common.terms import Term
from stocs_desktop.rules.games import default_rulebook
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.characters.skills import join_skill
from stocs_desktop.rules.stocs.combat.impact import Threat, guards, weapon_threat
from stocs_desktop.rules.stocs.combat.odds import blow_chances, landing_chances, pool_chances, wound_odds
from stocs_desktop.rules.stocs.explosives.blast import Caught, Surroundings, exposure
from stocs_desktop.rules.stocs.gear import Material, Shell, Warhead
from stocs_desktop.rules.stocs.vehicles.chassis import Chassis
from stocs_desktop.rules.stocs.vehicles.hit import is_wrecked, resolve_vehicle_hit
from stocs_desktop.rules.stocs.wounds.damage import Blow, Layer
from stocs_desktop.rules.stocs.wounds.hit import Victim

RULEBOOK = default_rulebook("stocs")
WEAPONS = {weapon.name: weapon for weapon in RULEBOOK.weapons}
ARMOUR = {piece.name: piece for piece in RULEBOOK.armour}
SHIELDS = {shield.name: shield for shield in RULEBOOK.shields}
BARRIERS = {barrier.name: barrier for barrier in RULEBOOK.barriers}
GEAR = (*RULEBOOK.weapons, *RULEBOOK.armour, *RULEBOOK.shields, *RULEBOOK.barriers)

AVERAGE_PERSON = Victim(Subject(), con=10, wil=10, disability_level=4)
FRAGMENT = RULEBOOK.fragment
TRIPOD = RULEBOOK.mount_recoil["tripod"]

CAR = Chassis(180, 1, disability_level=15, av=6, size=5)
APC = Chassis(65, -2, disability_level=25, av=60, size=5)
TANK = Chassis(65, -2, disability_level=40, av=250, size=10, special=True)


def of_kind(*kinds):
    return [weapon for weapon in RULEBOOK.weapons if weapon.kind in kinds]


def plain_blows(pool):
    return {(rolled + pool.bonus, False): p for rolled, p in pool_chances(pool.count, RULEBOOK.explodes_from).items()}


def blows_of_a_hit(weapon):
    """Given that a shooter of skill 12 hits, criticals included."""
    blows = blow_chances(RULEBOOK, (Term("Skill", 12),), weapon.damage, lambda check: ())
    hit = sum(blows.values())
    return {blow: p / hit for blow, p in blows.items()}


def vam_chances(weapon, target, blows):
    layers = tuple(guard.layer for guard in guards(RULEBOOK, weapon_threat(RULEBOOK, weapon), target, None))
    vams = Counter()
    for (damage, critical), p in blows.items():
        vams[resolve_vehicle_hit(RULEBOOK, Blow(damage, layers, critical), target.disability_level, 0).vam] += p
    return vams


def vam_at_least(least, name, target):
    weapon = WEAPONS[name]
    return sum(p for vam, p in vam_chances(weapon, target, blows_of_a_hit(weapon)).items() if vam >= least)


def torso_odds(name, armour=None):
    weapon = WEAPONS[name]
    layers = (Layer(armour, ARMOUR[armour].av, weapon.armx),) if armour else ()
    return wound_odds(RULEBOOK, AVERAGE_PERSON, blows_of_a_hit(weapon), weapon.harm, [("torso", layers, 1.0)])


def explosion_odds(name, metres):
    """The chances of a wound and of a mortal one, standing in the open. Each hit is taken as if it were the first."""
    blast, frag = exposure(RULEBOOK, WEAPONS[name].blast, WEAPONS[name].frag, Caught("", metres), Surroundings())
    anywhere = landing_chances(RULEBOOK, Threat(), Sheet(), None)
    hits = [
        wound_odds(RULEBOOK, AVERAGE_PERSON, plain_blows(Pool(blast)), "blast", [("torso", (), 1.0)]),
        *[wound_odds(RULEBOOK, AVERAGE_PERSON, plain_blows(FRAGMENT), "weapon", anywhere)] * frag,
    ]
    return 1 - prod(1 - hit.wound for hit in hits), 1 - prod(1 - hit.mortal for hit in hits)


def test_the_catalogues_are_full():
    assert len(of_kind("firearm")) >= 25
    assert len(of_kind("heavy", "hand grenade", "rifle grenade", "charge")) >= 18
    assert len(of_kind("melee", "bow", "crossbow")) >= 16
    assert len(of_kind("taser")) >= 1
    assert len(of_kind("spray")) >= 2
    assert len(ARMOUR) >= 14
    assert len(SHIELDS) >= 4
    assert len(BARRIERS) >= 8
    assert {weapon.shell for weapon in RULEBOOK.weapons} == set(get_args(Shell))
    assert {weapon.warhead for weapon in RULEBOOK.weapons} == set(get_args(Warhead))


@pytest.mark.parametrize("material", get_args(Material))
def test_each_material_can_cover_the_whole_body(material):
    pieces = [piece for piece in RULEBOOK.armour if piece.material == material]
    assert {PART[location] for piece in pieces for location in piece.covers} == set(PART.values())
    assert set(LOCATIONS) - {"head"} in [set(piece.covers) for piece in pieces]


def test_names_are_short_and_unique_across_the_catalogues():
    names = Counter(thing.name.casefold() for thing in GEAR)
    assert [name for name, count in names.items() if count > 1 or len(name) > 26] == []


def test_every_weapon_uses_a_skill_in_the_rulebook():
    skills = {join_skill(general.name, name) for general in RULEBOOK.skills for name in general.specialisations}
    assert {weapon.skill for weapon in RULEBOOK.weapons} <= skills


def test_the_archetypes_gear_exists():
    for archetype in RULEBOOK.archetypes:
        assert {name for choice in archetype.weapons for name in choice} <= set(WEAPONS)
        assert set(archetype.armour) <= set(ARMOUR)


def test_only_mounted_guns_weigh_nothing():
    assert all(weapon.kg or weapon.mount == "tripod" for weapon in RULEBOOK.weapons)
    assert all(thing.kg for thing in (*RULEBOOK.armour, *RULEBOOK.shields))


def test_each_weapons_figures_agree_with_one_another():
    for weapon in RULEBOOK.weapons:
        assert weapon.damage.count or weapon.warhead != "none", weapon.name
        assert bool(weapon.blast) == (weapon.warhead == "HE"), weapon.name
        assert bool(weapon.longest_burst) == bool(weapon.recoil), weapon.name
        assert weapon.longest_burst <= weapon.magazine, weapon.name
        assert bool(weapon.magazine) == weapon.ranged, weapon.name
        assert not weapon.guided or 0 < weapon.minimum_range_m < weapon.range_m, weapon.name
        assert weapon.armx == {"APDS": 0.5, "HEAT": 1}.get(weapon.shell, weapon.armx), weapon.name


def test_melee_weapons_come_in_three_sizes():
    sizes = {(weapon.damage, weapon.dex) for weapon in of_kind("melee")}
    assert sizes == {(Pool(1, 5), 2), (Pool(2, 5), 0), (Pool(2, 12), -2)}


def test_the_pistol_and_rifle_set_the_scale():
    assert (WEAPONS["Service pistol"].damage, WEAPONS["Service pistol"].armx) == (Pool(2, 10), 2)
    assert (WEAPONS["Assault rifle"].damage, WEAPONS["Assault rifle"].armx) == (Pool(2, 20), 1)


def test_the_books_values_stay():
    assert ARMOUR["Kevlar vest"].av == 10
    assert (SHIELDS["Medium shield"].defence, SHIELDS["Medium shield"].av) == (4, 15)
    assert max(shield.defence for shield in RULEBOOK.shields) == 8
    assert BARRIERS["Brick wall"].av == 40
    assert WEAPONS["Taser"].damage == Pool(3)
    assert {(c4.blast / c4.kg, c4.frag) for c4 in RULEBOOK.weapons if c4.name.startswith("C-4")} == {(40, 0)}
    assert (WEAPONS["20 mm autocannon"].mount, WEAPONS["20 mm autocannon"].recoil - TRIPOD) == ("tripod", 5)


def test_nothing_else_claims_to_be_the_books():
    claimed = {thing.name for thing in GEAR if thing.origin == "book"}
    assert claimed == {"Brick wall", "C-4, 1 kg"}


def test_a_vest_is_for_pistols_and_plates_are_for_rifles():
    assert torso_odds("Service pistol").mortal > 0.5
    assert torso_odds("Service pistol", "Kevlar vest").mortal < 0.2
    assert torso_odds("Assault rifle", "Kevlar vest").mortal > 0.5
    assert torso_odds("Assault rifle", "Plate carrier").mortal < 0.25


def test_no_pistol_harms_an_apc():
    pistols = [weapon.name for weapon in of_kind("firearm") if not weapon.two_handed]
    assert "Magnum revolver" in pistols
    assert max(vam_at_least(1, name, APC) for name in pistols) < 0.001


def test_a_20_mm_burst_usually_wrecks_a_car():
    """Even leaving out criticals, and the car's size, which at effective range makes every die a hit."""
    gun = WEAPONS["20 mm autocannon"]
    hits = (10 - (gun.recoil - TRIPOD)) / 10
    one_die = Counter({vam: p * hits for vam, p in vam_chances(gun, CAR, plain_blows(gun.damage)).items()})
    one_die[0] += 1 - hits
    running = {0: 1.0}
    for _ in range(gun.longest_burst // 3):
        after = Counter()
        for earlier, p in running.items():
            for vam, q in one_die.items():
                if not is_wrecked(RULEBOOK, earlier + vam):
                    after[earlier + vam] += p * q
        running = after
    assert 1 - sum(running.values()) > 0.95


def test_a_light_rocket_threatens_an_apc_but_hardly_a_tank():
    assert vam_at_least(RULEBOOK.penetration_vam, "Light anti-tank rocket", APC) > 0.95
    assert vam_at_least(RULEBOOK.crash_check_vam, "Light anti-tank rocket", APC) > 0.5
    assert vam_at_least(1, "Light anti-tank rocket", TANK) < 0.01


@pytest.mark.parametrize("name", ["Guided missile", "Tank gun, APDS", "Tank gun, HEAT"])
def test_missiles_and_tank_guns_threaten_a_tank(name):
    assert vam_at_least(RULEBOOK.penetration_vam, name, TANK) > 0.8
    assert 0.05 < vam_at_least(RULEBOOK.wrecked_vam, name, TANK) < 0.5
    assert vam_at_least(RULEBOOK.wrecked_vam, name, APC) > 0.95


def test_a_fragmentation_grenade_kills_at_2_m_wounds_at_4_and_mostly_spares_at_8():
    wound, mortal = zip(*(explosion_odds("Fragmentation grenade", metres) for metres in (2, 4, 8, 16)), strict=True)
    assert mortal[0] > 0.95
    assert wound[1] > 0.95
    assert mortal[1] < 0.6
    assert mortal[2] < 0.25
    assert wound[3] == 0
