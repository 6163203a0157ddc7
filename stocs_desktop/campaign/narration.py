"""The one place where events become words."""

from collections import Counter
from typing import assert_never

from stocs_desktop.campaign import events
from stocs_desktop.campaign.ruleset import Tone
from stocs_desktop.campaign.wording import check_text, counted, number, span_text, sum_text, time_text
from stocs_desktop.rules.tasks import Check
from stocs_desktop.rules.terms import Term
from stocs_desktop.rules.time import DAY
from stocs_desktop.rules.values import Value
from stocs_desktop.rules.vehicles.hit import VehicleHit
from stocs_desktop.rules.wounds.damage import Blow, Damage, past_armour
from stocs_desktop.rules.wounds.hit import CLASS_NAMES, Hit


class Story(Value):
    title: str
    result: str = ""
    lines: tuple[str, ...] = ()
    tone: Tone = "muted"


def _dice_text(damage: Damage) -> str:
    roll = damage.roll
    first, extra = (
        "+".join(map(str, part)) for part in (roll.faces[: damage.pool.count], roll.faces[damage.pool.count :])
    )
    fell = first + (f", exploding {extra}" if extra else "") if 0 < len(roll.faces) <= 16 else str(roll.total)
    rolled = f"Damage {damage.pool} (dice {fell})"
    return sum_text((Term(f"{rolled}:", roll.total + damage.pool.bonus), *damage.bonuses))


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


def _outcome(check: Check, passed: str, failed: str) -> str:
    return f"{check_text(check)}: {passed if check.success else failed}"


def _hit_lines(hit: Hit) -> list[str]:
    wound = f"{number(-hit.raw_aam)} AAM" if hit.raw_aam else "no wound"
    if hit.aam != hit.raw_aam:
        wound += f", halved to {number(-hit.aam)}"
    sums = blow_text(hit.blow, hit.factor, hit.disability_level, hit.location.split()[-1])
    lines = [f"{hit.location.capitalize()}: {sums}: {wound}"]
    if hit.consciousness:
        out = f"unconscious {counted(hit.unconscious_rounds, 'round')}"
        lines.append(_outcome(hit.consciousness, "stays conscious", out))
    if hit.death:
        lines.append("Death check, " + _outcome(hit.death, "lives", "dies"))
    if hit.wound_class and hit.clock_seconds:
        mortal = f"{CLASS_NAMES[hit.wound_class]}, death check in {span_text(hit.clock_seconds)}"
        lines.append(f"Wound class d10 rolled {hit.class_roll} against AAM {hit.aam}: {mortal}")
    elif hit.class_roll:
        lines.append(f"Wound class d10 rolled {hit.class_roll} against AAM {hit.aam}: not mortal")
    if hit.limb_days:
        state = "broken" if hit.broken else "disabled"
        lines.append(f"{hit.location.capitalize()} {state} for {span_text(hit.limb_days * DAY)}")
    if hit.panic:
        lines.append(_outcome(hit.panic, "holds steady", "panics"))
    return lines


def _vehicle_hit_lines(hit: VehicleHit) -> list[str]:
    harm = f"{number(-hit.vam)} VAM" if hit.vam else "no damage"
    lines = [f"{blow_text(hit.blow, 1, hit.disability_level, '')}: {harm}"]
    owed = [counted(hit.penetration_rolls, "penetration roll")] * bool(hit.penetration_rolls)
    owed += ["a crash check"] * hit.crash_check
    return lines + ([f"For the referee to settle: {' and '.join(owed)}"] if owed else [])


def _strikes(title: str, opening: list[str], strikes: tuple[events.Strike, ...]) -> Story:
    lines = list(opening)
    for strike in strikes:
        lines += [_dice_text(strike.damage)] if strike.damage else []
        lines += _hit_lines(strike.hit) if strike.hit else []
        lines += _vehicle_hit_lines(strike.vehicle_hit) if strike.vehicle_hit else []
    hits = [strike.hit for strike in strikes if strike.hit]
    dents = [strike.vehicle_hit for strike in strikes if strike.vehicle_hit]
    aam, vam = sum(hit.aam for hit in hits), sum(dent.vam for dent in dents)
    worst = min((hit.wound_class for hit in hits if hit.wound_class), default=0)
    if any(hit.dead for hit in hits):
        return Story(title, f"{number(-aam)} AAM, dead", tuple(lines), "danger")
    effects = {
        f"{number(-aam)} AAM": aam,
        f"{number(-vam)} VAM": vam,
        CLASS_NAMES.get(worst, ""): worst,
        "unconscious": any(hit.unconscious_rounds for hit in hits),
        "limb useless": any(hit.limb_days for hit in hits),
        "panicked": any(hit.panicked for hit in hits),
        "wrecked": any(dent.wrecked for dent in dents),
    }
    result = ", ".join(effect for effect, happened in effects.items() if happened)
    if not result:
        return Story(title, "No damage" if dents else "No wound", tuple(lines))
    return Story(title, result[0].upper() + result[1:], tuple(lines), "text")


def _attack(event: events.Attacked) -> Story:
    title = f"{event.attacker} {'shoots' if event.ranged else 'attacks'} {event.target}"
    check = event.check
    outcomes = ("critical hit", "critical miss") if check.critical else ("hit", "miss")
    lines = [f"Overruled: {reason}" for reason in event.overruled]
    lines.append(f"{event.weapon}: {_outcome(check, *outcomes)}")
    if not check.success:
        return Story(title, outcomes[1].capitalize(), tuple(lines))
    return _strikes(title, lines, event.strikes)


def _treatment(event: events.Treated) -> Story:
    title = f"{event.medic} treats {event.patient}"
    if not event.check.success:
        result = f"Still {CLASS_NAMES[event.wound_class]}"
    elif event.clock_seconds:
        result = f"Now {CLASS_NAMES[event.wound_class + 1]}, {span_text(event.clock_seconds)}"
    else:
        result = "Wound is safe"
    line = f"{CLASS_NAMES[event.wound_class]}: {_outcome(event.check, 'stabilised', 'failed')}"
    return Story(title, result, (line,), "text" if event.check.success else "warning")


def _time_passed(event: events.TimePassed) -> Story:
    lines = [f"{time_text(event.start)} to {time_text(event.end)}"]
    tally: Counter[str] = Counter()
    for entry in event.entries:
        story = narrate(entry.event)
        told = ". ".join(part for part in (story.title, story.result, *story.lines) if part)
        lines.append(f"{time_text(entry.time, event.start)}  {told}")
        if isinstance(entry.event, events.DeathChecked):
            tally["pulled through" if entry.event.check.success else "died"] += 1
    result = ", ".join(f"{count} {fate}" for fate, count in tally.items())
    result = result or (counted(len(event.entries), "event") if event.entries else "")
    title = f"Time passes: {span_text(event.end - event.start)}"
    return Story(title, result, tuple(lines), "text" if tally else "muted")


def narrate(event: events.Event) -> Story:
    match event:
        case events.Noted(title, result, lines):
            return Story(title, result, lines)
        case events.Attacked():
            return _attack(event)
        case events.Damaged(target, strikes):
            return _strikes(f"{target} takes damage", [], strikes)
        case events.Rolled(name, what, check):
            result = f"{'critical ' * check.critical}{'success' if check.success else 'failure'} by {check.margin}"
            return Story(f"{name} rolls {what}", result.capitalize(), (check_text(check),), "text")
        case events.Rallied(name, check):
            result = "Recovers" if check.success else "Still panicked"
            return Story(f"{name} fights panic", result, (check_text(check),))
        case events.DeathChecked(name, wound_class, check):
            title, line = f"{name}, {CLASS_NAMES[wound_class]} death check", check_text(check)
            if check.success:
                return Story(title, "Pulls through", (line,), "text")
            return Story(title, "Dies", (line,), "danger")
        case events.Treated():
            return _treatment(event)
        case events.Aided(medic, patient, check, total_aam):
            result = f"AAM now {number(-total_aam)}" if check.success else "No help"
            return Story(f"{medic} gives {patient} first aid", result, (check_text(check),))
        case events.Healed(name, before, after):
            return Story(f"{name} heals for a week", f"AAM {number(-before)} to {number(-after)}")
        case events.TimePassed():
            return _time_passed(event)
        case _:
            assert_never(event)
