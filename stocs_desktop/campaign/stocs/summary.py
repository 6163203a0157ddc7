"""A STOCS condition in the few words that a row has room for."""

from stocs_desktop.campaign.model.summaries import Badge, Gauge, Summary, Tone
from stocs_desktop.campaign.text.wording import capitalised, countdown_text, counted, number, span_text, time_text
from stocs_desktop.rules.common.body import Location
from stocs_desktop.rules.stocs.characters.attributes import disability_level, score
from stocs_desktop.rules.stocs.characters.pace import Pace, pace_of
from stocs_desktop.rules.stocs.characters.sheet import Animal, Sheet
from stocs_desktop.rules.stocs.gear import Armour
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.wounds.condition import Condition, Danger, LimbInjury, Wound, exhaustion_terms
from stocs_desktop.rules.stocs.wounds.hit import CLASS_NAMES

_PANICKED = Badge("Panicked", "warning", "triangle-alert")


def short_location(location: Location) -> str:
    return location.replace("left", "L").replace("right", "R") if " " in location else location.capitalize()


def limb_text(limb: LimbInjury) -> str:
    return f"{short_location(limb.location)} {'broken' if limb.broken else 'disabled'}"


def danger_badge(danger: Danger, text: str = "") -> Badge:
    tone: Tone = "danger" if danger.wound_class == 1 else "text"
    return Badge(text or CLASS_NAMES[danger.wound_class], tone, "droplet")


def wound_badge(wound: Wound) -> Badge:
    return Badge(f"{short_location(wound.location)} {number(-wound.aam)}", "danger" if wound.danger else "text")


def wound_text(wound: Wound, now: int) -> str:
    """Everything about a wound but its place and size."""
    parts = [wound.note] if wound.note else []
    if danger := wound.danger:
        parts.append(f"{CLASS_NAMES[danger.wound_class]}, death check at {time_text(danger.ends, now)}")
        parts += ["being treated"] if danger.treatment else []
    parts += ["first aid given"] if wound.aided else []
    text = ", ".join(parts) or "no clock running"
    return capitalised(text)


def _piece_text(piece: Armour) -> str:
    if "head" in piece.covers and piece.head_coverage < 100:
        return f"{piece.name} {piece.av} ({piece.head_coverage}% of the head)"
    return f"{piece.name} {piece.av}"


def armour_text(sheet: Sheet) -> str:
    return ", ".join(map(_piece_text, sheet.armour)) or "no armour"


def toughness_text(rulebook: Rulebook, sheet: Sheet) -> str:
    return f"DL {disability_level(rulebook, sheet)}, CON {score(rulebook, sheet, 'CON')}, {armour_text(sheet)}"


def turns_out(rulebook: Rulebook, seconds: int, has_acted: bool = False) -> int:
    """The turns still to be missed by someone who wakes in `seconds`."""
    return -(-seconds // rulebook.round_seconds) - has_acted


def unconscious_text(rounds: int, seconds: int) -> str:
    return counted(rounds, "round") if rounds < 100 else span_text(seconds)


def pace_text(pace: Pace) -> str:
    if pace.running is None:
        return f"{pace.walking} m a round"
    return f"{pace.walking} m a round, {pace.running} m running"


def _down_word(condition: Condition) -> str:
    """Dead, Incapacitated or Unconscious."""
    return capitalised(condition.incapacity)


def _exhaustion_texts(rulebook: Rulebook, condition: Condition) -> list[str]:
    return [f"Exhausted {number(term.value)}" for term in exhaustion_terms(rulebook, condition)]


def state_texts(rulebook: Rulebook, condition: Condition, now: int) -> list[str]:
    """With times of day in place of countdowns, for paper."""
    if condition.dead:
        return [_down_word(condition)]
    states = []
    if condition.wakes is not None:
        states.append(f"{_down_word(condition)} until {time_text(condition.wakes, now)}")
    if condition.panicked:
        states.append(_PANICKED.text)
    states += _exhaustion_texts(rulebook, condition)
    return states + [f"{limb_text(limb)} until {time_text(limb.ends, now)}" for limb in condition.limbs]


def summarise_condition(
    rulebook: Rulebook, condition: Condition, now: int, *, has_acted: bool, animal: Animal | None = None
) -> Summary:
    """Unconsciousness is counted in the turns still to be missed."""
    states = []
    if condition.dead:
        states.append(Badge(_down_word(condition), "muted", "skull"))
    if condition.wakes is not None:
        seconds = condition.wakes - now - has_acted * rulebook.round_seconds
        if condition.gassed:
            text = f"{_down_word(condition)} {countdown_text(condition.wakes - now)}"
        elif seconds > 0:
            text = f"{_down_word(condition)} {unconscious_text(turns_out(rulebook, seconds), seconds)}"
        else:
            text = "Wakes next round"
        states.append(Badge(text, "warning", "moon"))
    if condition.panicked:
        states.append(_PANICKED)
    gauge = None
    if dangers := condition.dangers():
        danger = dangers[0][1]
        badge = danger_badge(danger)
        if len(dangers) > 1:
            badge = danger_badge(danger, f"{badge.text} +{len(dangers) - 1}")
        if danger.treatment:
            badge = Badge(badge.text, badge.tone, "heart-pulse")
        left = max(0, danger.ends - now)
        gauge = Gauge(badge, countdown_text(left), round(left / max(1, danger.ends - danger.started), 2))
    tired = [Badge(text, "warning") for text in _exhaustion_texts(rulebook, condition)]
    worst_first = sorted(condition.wounds, key=lambda wound: (not wound.danger, -wound.aam))
    return Summary(
        condition.total_aam,
        (*map(wound_badge, worst_first), *(Badge(limb_text(limb), "warning") for limb in condition.limbs), *tired),
        (*(wound.location for wound in condition.wounds), *(limb.location for limb in condition.limbs)),
        tuple(states),
        gauge,
        (
            *(f"{wound_badge(wound).text}: {wound_text(wound, now)}" for wound in condition.wounds),
            *(f"{limb_text(limb)} until {time_text(limb.ends)}" for limb in condition.limbs),
            *(f"{badge.text}, on every roll as well" for badge in tired),
            f"On foot: {pace_text(pace_of(rulebook, condition, animal))}",
        ),
    )
