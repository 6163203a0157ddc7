"""What the hits of combat did, in words, whatever dealt them."""

from stocs_desktop.campaign.model.summaries import Tone
from stocs_desktop.campaign.stocs.events.combat import Strike
from stocs_desktop.campaign.stocs.narration.checks import outcome_text
from stocs_desktop.campaign.stocs.states import DEAD, GASSED, PANICKED, UNCONSCIOUS
from stocs_desktop.campaign.text.story import Story
from stocs_desktop.campaign.text.wording import capitalised, counted, number, signed, span_text, sum_text
from stocs_desktop.rules.common.terms import Term
from stocs_desktop.rules.common.time import DAY
from stocs_desktop.rules.stocs.combat.impact import GuardRoll
from stocs_desktop.rules.stocs.explosives.chemicals import Dose
from stocs_desktop.rules.stocs.vehicles.hit import VehicleHit
from stocs_desktop.rules.stocs.vehicles.penetration import Penetration
from stocs_desktop.rules.stocs.wounds.damage import Blow, Damage, past_armour
from stocs_desktop.rules.stocs.wounds.hit import CLASS_NAMES, Hit


def _faces_text(damage: Damage) -> str:
    faces = [str(face) for face in damage.roll.faces]
    if not faces:
        return str(damage.roll.total)
    text = "+".join(faces[: damage.pool.count])
    if exploded := faces[damage.pool.count :]:
        text += ", exploding " + "+".join(exploded)
    return text


def _dice_text(damage: Damage, cause: str) -> str:
    name = f"{cause}," if cause else "Damage"
    rolled = Term(f"{name} {damage.pool} (dice {_faces_text(damage)}):", damage.roll.total + damage.pool.bonus)
    text = sum_text((rolled, *damage.bonuses))
    if damage.factor != 1:
        text += f"; × {number(damage.factor)} = {damage.total}"
    return text


def blow_text(blow: Blow, factor: float, disability_level: int, place: str) -> str:
    """Such as `24 damage − Kevlar vest 10 × 2 = 4; 4 ÷ DL 5`."""
    text = f"{blow.damage} damage"
    if blow.critical:
        text += " × 2 critical"
    for layer in blow.layers:
        text += f" − {layer.name} {number(layer.av)}"
        if layer.armx != 1:
            text += f" × {number(layer.armx)}"
    through, scale = past_armour(blow)
    if blow.critical or blow.layers:
        text += f" = {number(through / scale)}; {number(through / scale)}"
    if factor != 1:
        text += f" × {number(factor)} {place}"
    return f"{text} ÷ DL {disability_level}"


def _hit_lines(hit: Hit) -> list[str]:
    wound = f"{number(-hit.raw_aam)} AAM" if hit.raw_aam else "no wound"
    if hit.aam != hit.raw_aam:
        wound += f", halved to {number(-hit.aam)}"
    sums = blow_text(hit.blow, hit.factor, hit.disability_level, hit.location.split()[-1])
    lines = [f"{hit.location.capitalize()}: {sums}: {wound}"]
    if hit.consciousness:
        out = f"{UNCONSCIOUS.name} {counted(hit.unconscious_rounds, 'round')}"
        lines.append(outcome_text(hit.consciousness, "stays conscious", out))
    if hit.death:
        lines.append("Death check, " + outcome_text(hit.death, "lives", "dies"))
    if hit.wound_class and hit.clock_seconds:
        mortal = f"{CLASS_NAMES[hit.wound_class]}, death check in {span_text(hit.clock_seconds)}"
        lines.append(f"Wound class d10 rolled {hit.class_roll} against AAM {hit.aam}: {mortal}")
    elif hit.class_roll:
        lines.append(f"Wound class d10 rolled {hit.class_roll} against AAM {hit.aam}: not mortal")
    if hit.limb_days:
        state = "broken" if hit.broken else "disabled"
        lines.append(f"{hit.location.capitalize()} {state} for {span_text(hit.limb_days * DAY)}")
    if hit.panic:
        lines.append(outcome_text(hit.panic, "holds steady", "panics"))
    return lines


def _vehicle_hit_lines(hit: VehicleHit) -> list[str]:
    harm = f"{number(-hit.vam)} VAM" if hit.vam else "no damage"
    sums = blow_text(hit.blow, factor=1, disability_level=hit.disability_level, place="")
    return [f"{sums}: {harm}"]


def _penetration_text(penetration: Penetration) -> str:
    match penetration.effect:
        case "driver" | "passenger":
            told = f"{penetration.effect} hit: {penetration.name or 'nobody is there'}"
        case "engine":
            told = f"engine hit, top speed now {penetration.amount} km/h"
        case "steering":
            told = f"steering hit, agility {signed(penetration.amount)}"
        case "cargo":
            told = f"{penetration.name or 'cargo'} lost"
        case "fuel":
            told = f"fuel leak, stops within {span_text(penetration.amount)}"
        case "fire":
            told = f"on fire, {number(-penetration.amount)} VAM a round"
    return f"Penetration d10 rolled {penetration.face}: {told}"


def _guard_text(rolled: GuardRoll) -> str:
    guard = rolled.guard
    verdict = "struck" if rolled.roll <= guard.faces else "missed"
    return f"{guard.layer.name}, struck on 1 to {guard.faces} of a d{guard.sides}, rolled {rolled.roll}: {verdict}"


def _dose_text(dose: Dose) -> str:
    effect = f"{GASSED.name} for {span_text(dose.seconds)}"
    if dose.aam:
        effect += f"; {number(-dose.aam)} AAM"
    if dose.clock_seconds:
        effect += f"; Class I, death check in {span_text(dose.clock_seconds)}"
    return outcome_text(dose.check, "unaffected", effect)


def _strike_lines(strike: Strike) -> list[str]:
    lines = []
    if strike.damage:
        lines.append(_dice_text(strike.damage, strike.cause))
    lines += map(_guard_text, strike.guards)
    if strike.hit:
        lines += _hit_lines(strike.hit)
    if strike.vehicle_hit:
        lines += _vehicle_hit_lines(strike.vehicle_hit)
    lines += map(_penetration_text, strike.penetrations)
    if strike.stopped_by:
        lines.append(f"{strike.stopped_by} keeps it out")
    if strike.dose:
        lines.append(_dose_text(strike.dose))
    if strike.panic:
        lines.append(outcome_text(strike.panic, "holds steady", "panics"))
    return lines


def _panics(strike: Strike) -> bool:
    if strike.hit and strike.hit.panicked:
        return True
    return strike.panic is not None and not strike.panic.success


def _result(strikes: tuple[Strike, ...]) -> tuple[str, Tone]:
    """All that they did between them."""
    hits = [strike.hit for strike in strikes if strike.hit]
    dents = [strike.vehicle_hit for strike in strikes if strike.vehicle_hit]
    doses = [strike.dose for strike in strikes if strike.dose]
    aam = sum(hit.aam for hit in hits) + sum(dose.aam for dose in doses)
    vam = sum(dent.vam for dent in dents)
    if any(hit.dead for hit in hits):
        return f"{number(-aam)} AAM, {DEAD.name}", "danger"
    classes: list[int] = [hit.wound_class for hit in hits if hit.wound_class]
    if any(dose.clock_seconds for dose in doses):
        classes.append(1)
    effects = []
    if aam:
        effects.append(f"{number(-aam)} AAM")
    if vam:
        effects.append(f"{number(-vam)} VAM")
    if classes:
        effects.append(CLASS_NAMES[min(classes)])
    if any(hit.unconscious_rounds for hit in hits):
        effects.append(UNCONSCIOUS.name)
    if any(dose.seconds for dose in doses):
        effects.append(GASSED.name)
    if any(hit.limb_days for hit in hits):
        effects.append("limb useless")
    if any(map(_panics, strikes)):
        effects.append(PANICKED.name)
    if any(dent.wrecked for dent in dents):
        effects.append("wrecked")
    if effects:
        return capitalised(", ".join(effects)), "text"
    if dents:
        return "No damage", "muted"
    if hits:
        return "No wound", "muted"
    return "Unharmed", "muted"


def strikes_story(title: str, opening: list[str], strikes: tuple[Strike, ...]) -> Story:
    lines = list(opening)
    for strike in strikes:
        lines += _strike_lines(strike)
    result, tone = _result(strikes)
    return Story(title, result, tuple(lines), tone)


def _felled(strike: Strike) -> bool:
    if strike.hit and (strike.hit.dead or strike.hit.unconscious_rounds):
        return True
    if strike.dose and strike.dose.seconds:
        return True
    return bool(strike.vehicle_hit and strike.vehicle_hit.wrecked)


def strikes_outline(strikes: tuple[Strike, ...]) -> str | None:
    if not strikes:
        return None
    if all(strike.stopped_by for strike in strikes):
        return "Unharmed"
    return "Goes down" if any(map(_felled, strikes)) else "Hit"
