"""Gear in a line."""

from stocs_desktop.campaign.wording import capitalised, counted, number, signed
from stocs_desktop.rules.body import LOCATIONS
from stocs_desktop.rules.gear import Armour, Barrier, Gear, Shield, Weapon

_WARHEADS = {
    "smoke": "smoke",
    "phosphorus": "white phosphorus",
    "incapacitating": "incapacitating gas",
    "lethal": "lethal gas",
}


def harm_text(weapon: Weapon) -> str:
    """What it does, and nothing of how it is used."""
    parts = []
    if weapon.damage.count or weapon.damage.bonus:
        shell = "" if weapon.shell == "ordinary" else f" {weapon.shell}"
        parts.append(f"{weapon.damage}{shell}, armour × {number(weapon.armx)}")
    if weapon.warhead == "HE":
        parts.append(f"blast {weapon.blast}, frag {weapon.frag}")
    elif weapon.warhead != "none":
        parts.append("incapacitating" if weapon.kind == "spray" else _WARHEADS[weapon.warhead])
    return ", ".join(parts) or "no damage"


def _weapon_facts(weapon: Weapon) -> list[str]:
    facts = {
        f"range {weapon.range_m} m": weapon.range_m and weapon.kind not in ("taser", "spray"),
        f"minimum {weapon.minimum_range_m} m": weapon.minimum_range_m,
        counted(weapon.magazine, "round"): weapon.magazine > 1,
        f"scope × {weapon.scope}": weapon.scope,
        "thermal sight": weapon.thermal,
        "autoburst": weapon.autoburst,
        f"autofire {weapon.longest_burst}, recoil {weapon.recoil}": weapon.longest_burst,
        weapon.mount: weapon.mount != "none",
        "guided": weapon.guided,
        f"backblast {weapon.backblast}": weapon.backblast,
        f"STR {weapon.minimum_str}": weapon.minimum_str,
        f"DEX {signed(weapon.dex)}": weapon.dex,
        "polearm": weapon.polearm,
        "two hands": weapon.two_handed,
    }
    return [harm_text(weapon), *(fact for fact, holds in facts.items() if holds)]


def gear_kind(thing: Gear) -> str:
    if isinstance(thing, Weapon):
        return thing.kind
    return f"{thing.material} armour" if isinstance(thing, Armour) else type(thing).__name__.lower()


def gear_text(thing: Gear) -> str:
    facts = []
    if isinstance(thing, Weapon):
        facts = _weapon_facts(thing)
    elif isinstance(thing, Armour):
        places = [
            f"{thing.head_coverage}% of the head" if p == "head" and thing.head_coverage < 100 else p
            for p in thing.covers
        ]
        facts = [f"AV {thing.av} on {'everything' if set(places) == set(LOCATIONS) else ', '.join(places)}"]
    elif isinstance(thing, Shield):
        facts = [f"defence {signed(thing.defence)}, AV {thing.av}"]
    elif isinstance(thing, Barrier):
        facts = [f"AV {thing.av}"]
    text = ", ".join(facts)
    return capitalised(text)
