"""2D6 attacks, throws and rounds in words."""

from stocs_desktop.campaign import events
from stocs_desktop.campaign.narration.strikes import Story
from stocs_desktop.campaign.traveller.words import BEGAN, ENDED, injury_text, place_text, severity_text
from stocs_desktop.campaign.wording import capitalised, signed, sum_text
from stocs_desktop.rules.dice import Roll
from stocs_desktop.rules.terms import Term, total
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


def _upshot_lines(upshot: events.Upshot) -> list[str]:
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


def _story(title: str, lines: list[str], upshot: events.Upshot, results: list[str]) -> Story:
    told = (*lines, *_upshot_lines(upshot))
    if upshot.dead:
        return Story(title, "Dies", told, "danger")
    results += [severity_text(injury.characteristic, injury.serious) for injury in upshot.injuries]
    results += [*(ENDED[state] for state in upshot.ended), *(BEGAN[state] for state in upshot.began)]
    return Story(title, capitalised(", ".join(results)) or "No change", told, "text" if results else "muted")


def tell_struck(event: events.Struck) -> Story:
    verb = "shoots" if event.ranged else "attacks"
    title = f"{event.attacker} {verb} {event.target}" if event.attacker else f"{event.target} takes damage"
    lines = [f"Overruled: {reason}" for reason in event.overruled]
    lines += [f"{event.weapon}: {throw_text(event.thrown)}"] if event.thrown else []
    if not (harm := event.harm):
        return Story(title, "Miss", tuple(lines))
    dice = f"Damage {harm.dice}D{_faces(harm.roll)}" if harm.dice else "Damage"
    terms = (Term(dice, harm.roll.total), *harm.terms)
    least = f", counted as {harm.points}" * (harm.points != total(terms))
    lines.append(f"{capitalised(place_text(harm.place))}: {sum_text(terms, keep_capitals=True)}{least}")
    if harm.order:
        lines.append(f"Critical ({harm.critical}): takes {', then '.join(harm.order)}")
    if not harm.points:
        return Story(title, "No damage", tuple(lines))
    return _story(title, lines, harm.upshot, [f"{'critical, ' * bool(harm.critical)}{harm.points} damage"])


def tell_endured(event: events.Endured) -> Story:
    upshot = event.upshot
    results = [f"blood loss {upshot.blood[1]}"] if upshot.blood else []
    results += [f"{name} resets to {after}" for name, (_, after) in upshot.scores.items()]
    return _story(f"{event.name}, end of the round", [], upshot, results)


def tell_threw(event: events.Threw) -> Story:
    result = event.result or ("Success" if event.thrown.success else "Failure")
    return Story(event.title, result, (throw_text(event.thrown),), "text")
