"""Attacks, hits and explosions in words."""

from msgspec.structs import replace

from stocs_desktop.campaign.stocs.check_words import check_text
from stocs_desktop.campaign.stocs.events.combat import (
    Aimed,
    Attacked,
    Damaged,
    Demolished,
    Engulfed,
    FireStarted,
    Rode,
    SmokeDrifted,
    SmokeRaised,
    Spared,
    Strike,
    WentOff,
)
from stocs_desktop.campaign.stocs.narration.checks import check_story, outcome_text
from stocs_desktop.campaign.text.story import Story, narrate, overt
from stocs_desktop.campaign.text.wording import capitalised, counted, number, signed, span_text, sum_text, time_text
from stocs_desktop.rules.common.terms import Term
from stocs_desktop.rules.common.time import DAY
from stocs_desktop.rules.stocs.combat.burst import Spread
from stocs_desktop.rules.stocs.explosives.scatter import Scatter
from stocs_desktop.rules.stocs.gear import Warhead
from stocs_desktop.rules.stocs.vehicles.hit import VehicleHit
from stocs_desktop.rules.stocs.vehicles.penetration import Penetration
from stocs_desktop.rules.stocs.wounds.damage import Blow, Damage, past_armour
from stocs_desktop.rules.stocs.wounds.hit import CLASS_NAMES, Hit

_VERBS = {
    "melee": "attacks",
    "unarmed": "attacks",
    "hand grenade": "throws at",
    "spray": "sprays",
    "charge": "sets a charge on",
    "heavy": "fires at",
    "rifle grenade": "fires at",
}


def _dice_text(damage: Damage, cause: str) -> str:
    roll = damage.roll
    first, extra = (
        "+".join(map(str, part)) for part in (roll.faces[: damage.pool.count], roll.faces[damage.pool.count :])
    )
    fell = first + (f", exploding {extra}" if extra else "") if roll.faces else str(roll.total)
    rolled = f"{f'{cause}, ' if cause else 'Damage '}{damage.pool} (dice {fell})"
    text = sum_text((Term(f"{rolled}:", roll.total + damage.pool.bonus), *damage.bonuses))
    return text if damage.factor == 1 else f"{text}; × {number(damage.factor)} = {damage.total}"


def blow_text(blow: Blow, factor: float, disability_level: int, place: str) -> str:
    """Such as `24 damage − Kevlar vest 10 × 2 = 4; 4 ÷ DL 5`."""
    text = f"{blow.damage} damage"
    if blow.critical:
        text += " × 2 critical"
    for layer in blow.layers:
        text += f" − {layer.name} {number(layer.av)}" + (f" × {number(layer.armx)}" if layer.armx != 1 else "")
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
        out = f"unconscious {counted(hit.unconscious_rounds, 'round')}"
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
    return [f"{blow_text(hit.blow, 1, hit.disability_level, '')}: {harm}"]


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


def _strike_lines(strike: Strike) -> list[str]:
    lines = [_dice_text(strike.damage, strike.cause)] if strike.damage else []
    for guard, roll in ((rolled.guard, rolled.roll) for rolled in strike.guards):
        verdict = "struck" if roll <= guard.faces else "missed"
        lines.append(f"{guard.layer.name}, struck on 1 to {guard.faces} of a d{guard.sides}, rolled {roll}: {verdict}")
    lines += _hit_lines(strike.hit) if strike.hit else []
    lines += _vehicle_hit_lines(strike.vehicle_hit) if strike.vehicle_hit else []
    lines += map(_penetration_text, strike.penetrations)
    if strike.stopped_by:
        lines.append(f"{strike.stopped_by} keeps it out")
    if dose := strike.dose:
        effect = f"incapacitated for {span_text(dose.seconds)}"
        if dose.aam:
            effect += f"; {number(-dose.aam)} AAM"
        effect += f"; Class I, death check in {span_text(dose.clock_seconds)}" * bool(dose.clock_seconds)
        lines.append(outcome_text(dose.check, "unaffected", effect))
    return lines + ([outcome_text(strike.panic, "holds steady", "panics")] if strike.panic else [])


def _strikes(title: str, opening: list[str], strikes: tuple[Strike, ...]) -> Story:
    lines = (*opening, *(line for strike in strikes for line in _strike_lines(strike)))
    hits = [strike.hit for strike in strikes if strike.hit]
    dents = [strike.vehicle_hit for strike in strikes if strike.vehicle_hit]
    doses = [strike.dose for strike in strikes if strike.dose]
    aam = sum(hit.aam for hit in hits) + sum(dose.aam for dose in doses)
    vam = sum(dent.vam for dent in dents)
    classes: list[int] = [hit.wound_class for hit in hits if hit.wound_class]
    worst = min(classes + [1 for dose in doses if dose.clock_seconds], default=0)
    if any(hit.dead for hit in hits):
        return Story(title, f"{number(-aam)} AAM, dead", lines, "danger")
    effects = [
        (f"{number(-aam)} AAM", aam),
        (f"{number(-vam)} VAM", vam),
        (CLASS_NAMES.get(worst, ""), worst),
        ("unconscious", any(hit.unconscious_rounds for hit in hits)),
        ("incapacitated", any(dose.seconds for dose in doses)),
        ("limb useless", any(hit.limb_days for hit in hits)),
        ("panicked", any(hit.panicked for hit in hits) or any(s.panic and not s.panic.success for s in strikes)),
        ("wrecked", any(dent.wrecked for dent in dents)),
    ]
    result = ", ".join(effect for effect, happened in effects if happened)
    if not result:
        return Story(title, "No damage" if dents else "No wound" if hits else "Unharmed", lines)
    return Story(title, capitalised(result), lines, "text")


def _spread_text(spread: Spread) -> str:
    faces = " ".join(map(str, spread.faces)) or "none"
    size = f", {signed(spread.size)} each for size" if spread.size else ""
    return f"Burst dice {faces}{size}, over recoil {spread.recoil}: {counted(spread.hits, 'hit')}"


def _scatter_lines(scatter: Scatter) -> list[str]:
    lines = ["Observer, " + outcome_text(scatter.observer, "corrects", "no help")] if scatter.observer else []
    changes = " × 2 indirect or extreme" * scatter.doubled + " ÷ 2 corrected" * scatter.halved
    share = f"{scatter.percent}% of {scatter.range_m} m"
    if scatter.least_m > scatter.share_m:
        share += f", but at least {number(scatter.least_m)} m"
    sums = f"{share}{changes} = {number(scatter.metres)} m"
    return [*lines, f"Scatter d10 rolled {scatter.roll}: {sums}, at {scatter.direction} o’clock"]


def _felled(strike: Strike) -> bool:
    if strike.hit and (strike.hit.dead or strike.hit.unconscious_rounds):
        return True
    if strike.dose and strike.dose.seconds:
        return True
    return bool(strike.vehicle_hit and strike.vehicle_hit.wrecked)


def _outline(strikes: tuple[Strike, ...]) -> str | None:
    if not strikes:
        return None
    if all(strike.stopped_by for strike in strikes):
        return "Unharmed"
    return "Goes down" if any(map(_felled, strikes)) else "Hit"


def _sight_of(warhead: Warhead) -> str:
    """What anyone can tell of a warhead, whoever sent it."""
    if warhead == "none":
        return ""
    return "An explosion" if warhead in ("HE", "phosphorus") else "A cloud spreads"


def _attack_title(event: Attacked) -> str:
    if event.warhead == "none" or event.kind in ("spray", "charge"):
        return f"{event.attacker.name} {_VERBS.get(event.kind, 'shoots')} {event.target.name}"
    verb = "throws" if event.kind == "hand grenade" else "fires"
    return f"{event.attacker.name} {verb} {event.weapon} at {event.target.name}"


def _attack_story(event: Attacked) -> Story:
    title = _attack_title(event)
    if event.kind == "charge":
        passed = "well set"
        failed = "badly set"
    elif event.check.critical:
        passed = "critical hit"
        failed = "critical miss"
    else:
        passed = "hit"
        failed = "miss"
    lines = [f"Overruled: {reason}" for reason in event.overruled]
    lines.append(f"{event.weapon}: {outcome_text(event.check, passed, failed)}")
    if event.spread:
        lines.append(_spread_text(event.spread))
    if event.scatter:
        return Story(title, f"Scatters {number(event.scatter.metres)} m", (*lines, *_scatter_lines(event.scatter)))
    if event.dud:
        return Story(title, "A dud", tuple(lines))
    if event.strikes:
        return _strikes(title, lines, event.strikes)
    return Story(title, capitalised(passed if event.check.success else failed), tuple(lines))


@narrate.register
def _aimed(event: Aimed) -> Story:
    return overt(f"{event.who.name} aims at {event.target.name}")


@narrate.register
def _attacked(event: Attacked) -> Story:
    return replace(
        _attack_story(event),
        outline=_outline(event.strikes) or ("Hit" if event.check.success else "Miss"),
        unattributed=f"{event.target.name} is hit" if event.strikes else "",  # a miss from nowhere goes unnoticed
        anonymous=_sight_of(event.warhead),
    )


@narrate.register
def _spared(event: Spared) -> Story:
    return overt(f"{event.who.name} is clear of the burst", "", (check_text(event.check),))


@narrate.register
def _damaged(event: Damaged) -> Story:
    opening = []
    if event.spread:
        suffers = "is in the burst"
        opening.append(_spread_text(event.spread))
    elif event.cause == "penetration" and event.vehicle:
        suffers = f"is hit in {event.vehicle.name}"
    elif event.cause:
        suffers = f"is in the {event.cause}"
    else:
        suffers = "takes damage"
    story = _strikes(f"{event.target.name} {suffers}", opening, event.strikes)
    return replace(story, outline=_outline(event.strikes), unattributed=f"{event.target.name} is hit")


@narrate.register
def _engulfed(event: Engulfed) -> Story:
    caught = event.caught
    place = [f"{event.who.name}, {number(caught.metres)} m"]
    if caught.backblast:
        place.append("in the backblast")
    if caught.contact:
        place.append("in contact")
    if caught.prone:
        place.append("prone")
    if caught.cover:
        place.append("in cover")
    opening = []
    if event.blast_dice or event.fragments:
        opening.append(f"{event.blast_dice}d10 of blast and {counted(event.fragments, 'fragment')} reach this far")
    elif not event.strikes:
        opening.append("Out of its reach")
    return replace(_strikes(", ".join(place), opening, event.strikes), folded=True, outline=_outline(event.strikes))


@narrate.register
def _went_off(event: WentOff) -> Story:
    victims = counted(len(event.victims), "victim") if event.victims else ""
    return Story(f"{event.weapon} goes off", victims, outline="", anonymous=_sight_of(event.warhead))


@narrate.register
def _demolished(event: Demolished) -> Story:
    lines = (
        outcome_text(event.check, "well set", "badly set, so half the blast"),
        f"{event.count} × {event.charge}: blast {event.blast} ÷ AV {event.barrier.av}: "
        f"{event.breaches} of the {event.holes} m needed",
    )
    if event.breaches >= event.holes:
        result = "Breached"
    elif event.breaches:
        result = "Not enough"
    else:
        result = "No breach"
    return Story(f"{event.who.name} blasts {event.barrier.name}", result, lines, outline="", anonymous=_sight_of("HE"))


@narrate.register
def _smoke_raised(event: SmokeRaised) -> Story:
    forms = f"Forms in {counted(event.rounds_to_form, 'round')}" if event.rounds_to_form else "Forms at once"
    until = time_text(event.clears, event.clears - event.seconds)
    line = f"{number(event.metres_across)} m across. Lasts {span_text(event.seconds)}, until {until}"
    if event.windy:
        line += " (halved by the wind)"
    return Story(f"Smoke at {event.place}", forms, (line,))


@narrate.register
def _smoke_drifted(event: SmokeDrifted) -> Story:
    return Story(f"The smoke at {event.place} {'clears' if event.cleared else 'has formed'}")


@narrate.register
def _fire_started(event: FireStarted) -> Story:
    return Story(f"Fire at {event.place}", f"Burns for {span_text(event.seconds)}")


@narrate.register
def _rode(event: Rode) -> Story:
    if event.check:
        return check_story(f"{event.who.name} rolls to ride at {event.speed} m a round", event.check)
    return overt(f"{event.who.name} rides at {event.speed} m a round", f"Safe up to {event.safe_speed}")
