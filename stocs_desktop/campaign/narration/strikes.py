"""Attacks, hits and explosions in words."""

from msgspec.structs import replace

from stocs_desktop.campaign import events
from stocs_desktop.campaign.ruleset import Tone
from stocs_desktop.campaign.wording import capitalised, check_text, counted, number, signed, span_text, sum_text
from stocs_desktop.rules.combat.burst import Spread
from stocs_desktop.rules.explosives.scatter import Scatter
from stocs_desktop.rules.tasks import Check
from stocs_desktop.rules.terms import Term
from stocs_desktop.rules.time import DAY
from stocs_desktop.rules.values import Value
from stocs_desktop.rules.vehicles.hit import VehicleHit
from stocs_desktop.rules.wounds.damage import Blow, Damage, past_armour
from stocs_desktop.rules.wounds.hit import CLASS_NAMES, Hit

_VERBS = {
    "melee": "attacks",
    "unarmed": "attacks",
    "hand grenade": "throws at",
    "spray": "sprays",
    "charge": "sets a charge on",
    "heavy": "fires at",
    "rifle grenade": "fires at",
}


class Story(Value):
    title: str
    result: str = ""
    lines: tuple[str, ...] = ()
    tone: Tone = "muted"
    folded: bool = False  # shown as one line until it is opened

    @property
    def headline(self) -> str:
        return f"{self.title}: {self.result}".removesuffix(": ")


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


def outcome_text(check: Check, passed: str, failed: str) -> str:
    return f"{check_text(check)}: {passed if check.success else failed}"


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


def _strike_lines(strike: events.Strike) -> list[str]:
    lines = [_dice_text(strike.damage, strike.cause)] if strike.damage else []
    for guard, roll in ((rolled.guard, rolled.roll) for rolled in strike.guards):
        verdict = "struck" if roll <= guard.faces else "missed"
        lines.append(f"{guard.layer.name}, struck on 1 to {guard.faces} of a d{guard.sides}, rolled {roll}: {verdict}")
    lines += _hit_lines(strike.hit) if strike.hit else []
    lines += _vehicle_hit_lines(strike.vehicle_hit) if strike.vehicle_hit else []
    lines += strike.inside
    if dose := strike.dose:
        effect = f"incapacitated for {span_text(dose.seconds)}"
        effect += f"; Class I, death check in {span_text(dose.clock_seconds)}" * bool(dose.clock_seconds)
        lines.append(outcome_text(dose.check, "unaffected", effect))
    return lines + ([outcome_text(strike.panic, "holds steady", "panics")] if strike.panic else [])


def _strikes(title: str, opening: list[str], strikes: tuple[events.Strike, ...]) -> Story:
    lines = (*opening, *(line for strike in strikes for line in _strike_lines(strike)))
    hits = [strike.hit for strike in strikes if strike.hit]
    dents = [strike.vehicle_hit for strike in strikes if strike.vehicle_hit]
    doses = [strike.dose for strike in strikes if strike.dose]
    aam, vam = sum(hit.aam for hit in hits), sum(dent.vam for dent in dents)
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
    sums = f"{scatter.percent}% of {scatter.range_m} m{changes} = {number(scatter.metres)} m"
    return [*lines, f"Scatter d10 rolled {scatter.roll}: {sums}, at {scatter.direction} o’clock"]


def tell_attack(event: events.Attacked) -> Story:
    verb = _VERBS.get(event.kind, "shoots")
    title, check = f"{event.attacker} {verb} {event.target}", event.check
    outcomes = ("critical hit", "critical miss") if check.critical else ("hit", "miss")
    outcomes = ("well set", "badly set") if event.kind == "charge" else outcomes
    lines = [f"Overruled: {reason}" for reason in event.overruled]
    lines.append(f"{event.weapon}: {outcome_text(check, *outcomes)}")
    lines += [_spread_text(event.spread)] if event.spread else []
    if event.scatter:
        return Story(title, f"Scatters {number(event.scatter.metres)} m", (*lines, *_scatter_lines(event.scatter)))
    if not event.strikes:
        return Story(title, "A dud" if event.dud else outcomes[not check.success].capitalize(), tuple(lines))
    return _strikes(title, lines, event.strikes)


def tell_damage(event: events.Damaged) -> Story:
    if event.spread:
        return _strikes(f"{event.target} is in the burst", [_spread_text(event.spread)], event.strikes)
    return _strikes(f"{event.target} {event.why}", [], event.strikes)


def tell_engulfed(event: events.Engulfed) -> Story:
    caught = event.caught
    marks = {
        "in the backblast": caught.backblast,
        "in contact": caught.contact,
        "prone": caught.prone,
        "in cover": caught.cover,
    }
    title = ", ".join([f"{event.name}, {number(caught.metres)} m", *(mark for mark, on in marks.items() if on)])
    reach = f"{event.blast_dice}d10 of blast and {counted(event.fragments, 'fragment')} reach this far"
    opening = [reach] if event.blast_dice or event.fragments else [] if event.strikes else ["Out of its reach"]
    return replace(_strikes(title, opening, event.strikes), folded=True)
