"""2D6 wounds, gear and throws in a few words."""

from collections.abc import Iterable
from typing import cast

from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.text.wording import capitalised, counted, percent, signed
from stocs_desktop.rules.common.body import Location
from stocs_desktop.rules.traveller.profile import (
    PHYSICALS,
    Physical,
    Profile,
    Weapon,
)
from stocs_desktop.rules.traveller.rulebook import TravellerRulebook
from stocs_desktop.rules.traveller.splits import Risks
from stocs_desktop.rules.traveller.throws import end_chance
from stocs_desktop.rules.traveller.vitals import STATES, Body, Injury, Place, State, Vitals
from stocs_desktop.rules.traveller.wounds import consciousness_dice, rounds_until

BEGAN: dict[State, str] = {"unconscious": "unconscious", "shock": "in shock", "bleeding": "bleeding out"}
ENDED: dict[State, str] = {"unconscious": "wakes", "shock": "out of shock", "bleeding": "bleeding stops"}


def state_texts(vitals: Vitals) -> list[str]:
    if vitals.dead:
        return [capitalised(vitals.incapacity)]
    return [capitalised(BEGAN[state]) for state in STATES if state in vitals.states]


def place_text(place: Place) -> str:
    if place.part in ("arm", "leg") or not place.side:
        return f"{place.side} {place.part}".strip()
    return f"{place.part}, {place.side} side"


def location_of(place: Place) -> Location:
    """For the figure in a row."""
    return cast(Location, f"{place.side or 'left'} {place.part}" if place.part in ("arm", "leg") else place.part)


def severity_text(characteristic: Physical, serious: bool) -> str:
    return f"{'serious' if serious else 'light'} {characteristic}"


def injury_text(injury: Injury) -> str:
    kind = f"{capitalised(severity_text(injury.characteristic, injury.serious))} wound, {place_text(injury.place)}"
    return f"{kind}: {injury.words[:1].lower()}{injury.words[1:]}" if injury.words else kind


def risks_text(injuries: Iterable[tuple[Physical, bool]], risks: Risks) -> str:
    wounds = " and ".join(severity_text(*injury) for injury in injuries)
    chances = {"knock-out": risks.knock_out, "bleeding out": risks.bleeding, "death": risks.death}
    parts = [f"{wounds} wound"] * bool(wounds) + [f"+{risks.blood} blood"] * bool(risks.blood)
    parts += ["shock"] * bool(risks.shock) + [f"{percent(p)} {name}" for name, p in chances.items() if p]
    return capitalised(", ".join(parts)) or "No wound, and no roll"


def damage_text(weapon: Weapon) -> str:
    return f"{weapon.dice}D{signed(weapon.bonus) if weapon.bonus else ''}"


def arm_text(weapon: Weapon) -> str:
    reach = f"range {weapon.range_m} m" if weapon.range_m else "hand to hand"
    return ", ".join([damage_text(weapon), reach, *[counted(weapon.magazine, "round")] * bool(weapon.magazine)])


def worn_text(profile: Profile) -> str:
    return ", ".join(f"{piece.name} {piece.protection}" for piece in profile.armour) or "no armour"


def scores_text(body: Body) -> str:
    return ", ".join(f"{name} {body.score(name)}" for name in PHYSICALS)


def thresholds_text(body: Body) -> str:
    return f"shock above {body.shock_above}, death rolls from {body.deadly_at}"


def bleed_out_text(rulebook: TravellerRulebook, body: Body) -> str:
    """In rounds, the present one included."""
    vitals = body.vitals
    if "bleeding" not in vitals.states or vitals.dead:
        return ""
    death = rounds_until(rulebook, body, body.deadly_at)
    if vitals.blood_loss > body.shock_above:
        return "Death roll this round" if death == 1 else f"Death roll in {death} rounds"
    return f"Shock in {rounds_until(rulebook, body, body.shock_above + 1)}, death roll in {death}"


BADGES: dict[State, Badge] = {
    "unconscious": Badge("Unconscious", "warning", "moon"),
    "shock": Badge("In shock", "warning", "triangle-alert"),
    "bleeding": Badge("Bleeding out", "danger", "droplet"),
}


def next_roll_text(rulebook: TravellerRulebook, body: Body) -> str:
    """The chance of coming round at a round's end."""
    if "unconscious" in body.vitals.states:
        return f"{percent(end_chance(body, consciousness_dice(rulebook, body)))} to wake"
    return f"{percent(end_chance(body, rulebook.end_dice))} to recover" * ("shock" in body.vitals.states)
