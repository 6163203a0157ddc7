"""2D6 attacks, throws and rounds in words."""

from msgspec.structs import replace

from stocs_desktop.campaign.text.story import Story, narrate, overt, ruling
from stocs_desktop.campaign.text.wording import capitalised, signed, sum_text
from stocs_desktop.campaign.traveller.events import (
    Endured,
    Harmed,
    RolledProfile,
    Struck,
    Tended,
    TendingBegan,
    Threw,
    Upshot,
    VitalsRuled,
)
from stocs_desktop.campaign.traveller.words import BEGAN, ENDED, injury_text, place_text, severity_text
from stocs_desktop.rules.common.dice import Roll
from stocs_desktop.rules.common.terms import Term, total
from stocs_desktop.rules.traveller.profile import Profile
from stocs_desktop.rules.traveller.throws import Thrown

_END_ROLLS = {
    "bleed": ("Bleeding", "it holds", "starts bleeding out"),
    "consciousness": ("Consciousness", "stays conscious", "falls unconscious"),
    "death": ("All three at 0", "lives", "dies"),
    "blood": ("Blood loss", "lives", "dies"),
    "shock": ("Shock", "recovers", "still in shock"),
    "wake": ("Waking", "wakes", "still unconscious"),
}


def _faces(roll: Roll) -> str:
    return f" ({'+'.join(map(str, roll.faces))})" * bool(roll.faces)


def throw_text(thrown: Thrown) -> str:
    sums = sum_text((Term(f"2D{_faces(thrown.roll)}", thrown.roll.total), *thrown.terms), keep_capitals=True)
    return f"{sums}, against {thrown.target}: Effect {signed(thrown.effect)}"


def _upshot_lines(upshot: Upshot) -> list[str]:
    lines = [f"{name} {before} → {after}" for name, (before, after) in upshot.scores.items()]
    lines = [", ".join(lines)] * bool(lines) + [injury_text(injury) for injury in upshot.injuries]
    if upshot.blood:
        before, after, shock, deadly = upshot.blood
        lines.append(f"Blood loss {before} → {after} (shock above {shock}, death rolls from {deadly})")
    for roll in upshot.rolls:
        name, passed, failed = _END_ROLLS[roll.purpose]
        lines.append(
            f"{name}: {roll.dice}D rolled {roll.total} against END {roll.end}: {passed if roll.success else failed}"
        )
    return lines


def _story(title: str, lines: list[str], upshot: Upshot, results: list[str]) -> Story:
    told = (*lines, *_upshot_lines(upshot))
    if upshot.dead:
        return Story(title, "Dies", told, "danger", fate="died")
    results += [severity_text(injury.characteristic, injury.serious) for injury in upshot.injuries]
    results += [*(ENDED[state] for state in upshot.ended), *(BEGAN[state] for state in upshot.began)]
    return Story(title, capitalised(", ".join(results)) or "No change", told, "text" if results else "muted")


def _blow_story(title: str, opening: list[str], harm: Harmed) -> Story:
    dice = f"Damage {harm.dice}D{_faces(harm.roll)}" if harm.dice else "Damage"
    terms = (Term(dice, harm.roll.total), *harm.terms)
    sums = f"{capitalised(place_text(harm.place))}: {sum_text(terms, keep_capitals=True)}"
    if harm.points != total(terms):
        sums += f", counted as {harm.points}"
    lines = [*opening, sums]
    if harm.order:
        lines.append(f"Critical ({harm.critical}): takes {', then '.join(harm.order)}")
    if not harm.points:
        return Story(title, "No damage", tuple(lines))
    damage = f"critical, {harm.points} damage" if harm.critical else f"{harm.points} damage"
    return _story(title, lines, harm.upshot, [damage])


@narrate.register
def _struck(event: Struck) -> Story:
    title = f"{event.target.name} takes damage"
    if event.attacker:
        title = f"{event.attacker.name} {'shoots' if event.ranged else 'attacks'} {event.target.name}"
    lines = [f"Overruled: {reason}" for reason in event.overruled]
    if event.thrown:
        lines.append(f"{event.weapon}: {throw_text(event.thrown)}")
    if not event.harm:
        return Story(title, "Miss", tuple(lines), outline="Miss")
    upshot = event.harm.upshot
    felled = upshot.dead or "unconscious" in upshot.began or "shock" in upshot.began
    return replace(
        _blow_story(title, lines, event.harm),
        outline="Goes down" if felled else "Hit",
        unattributed=f"{event.target.name} is hit",
    )


@narrate.register
def _endured(event: Endured) -> Story:
    upshot = event.upshot
    results = [f"blood loss {upshot.blood[1]}"] if upshot.blood else []
    results += [f"{name} resets to {after}" for name, (_, after) in upshot.scores.items()]
    return _story(f"{event.who.name}, end of the round", [], upshot, results)


@narrate.register
def _threw(event: Threw) -> Story:
    result = "Success" if event.thrown.success else "Failure"
    return Story(f"{event.who.name} rolls {event.what}", result, (throw_text(event.thrown),), "text")


@narrate.register
def _tending_began(event: TendingBegan) -> Story:
    return overt(f"{event.medic.name} starts treating {event.patient.name}", "Throws at the round’s end")


@narrate.register
def _tended(event: Tended) -> Story:
    result = "No help"
    if event.thrown.success:
        result = capitalised(", ".join(ENDED[state] for state in event.cured)) or "Success"
    title = f"{event.medic.name} treats {event.patient.name}"
    return Story(title, result, (throw_text(event.thrown),), "text", unattributed=f"{event.patient.name} is treated")


@narrate.register
def _rolled_profile(event: RolledProfile) -> Story:
    scores = ", ".join(f"{name} {score}" for name, score in event.scores)
    return Story(f"{event.who.name} rolls characteristics", Profile(dict(event.scores)).code, (f"2D each: {scores}",))


@narrate.register
def _vitals_ruled(event: VitalsRuled) -> Story:
    return ruling(event.who, event.ruling)
