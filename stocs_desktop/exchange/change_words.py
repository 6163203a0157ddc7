"""The changes that a character file offers, in words: by name, before and after."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.text.wording import capitalised, money, number, signed
from stocs_desktop.rules.common.dice import Pool
from stocs_desktop.rules.common.values import narrowed
from stocs_desktop.rules.sharing.parts import WRITING, name_in, part_of
from stocs_desktop.rules.sharing.update import Change, Doubt, Update
from stocs_desktop.rules.stocs.characters.experience import HALVES, halves_left
from stocs_desktop.rules.stocs.characters.sheet import Sheet, Training
from stocs_desktop.rules.stocs.characters.skills import find_level

_EXCERPT = 60
_LABELS = {
    "av": "AV",
    "range_m": "range",
    "wealth_lost": "Wealth lost",
    "method": "way of setting attributes",
    "set_aside": "scores set aside",
}
_DOUBTS: dict[Doubt, str] = {
    "conflict": "Conflict: changed on both sides. Tick it to take the file’s.",
    "joined": "Conflict: changed on both sides. Ticked, it keeps the lines of both.",
    "unknown": "It may have been changed here since. Tick it to take the file’s.",
    "award": "Not given in this campaign. Only the referee’s tick allows it.",
    "unpaid": "The experience spent does not account for it.",
    "twice": "Conflict: this step was also bought here.",
    "finished": "Changed after the character was finished, and not by experience.",
}


def _label(field: str) -> str:
    return _LABELS.get(field, field.replace("_", " "))


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return number(value)
    if isinstance(value, Pool):
        return str(value)
    if isinstance(value, Struct):
        return _text(getattr(value, "name", None) or {_label(k): v for k, v in asdict(value).items() if v})
    if isinstance(value, dict):
        return ", ".join(f"{name} {_text(item)}" for name, item in value.items()) or "none"
    if isinstance(value, tuple):
        return ", ".join(map(_text, value)) or "none"
    return value or "none"


def _from_to(before: Any, after: Any) -> str:
    if not (isinstance(before, Struct) and isinstance(after, Struct)):
        return f"{_text(before)} → {_text(after)}"
    old = asdict(before)
    differing = {field: new for field, new in asdict(after).items() if new != old[field]}
    return "; ".join(f"{_label(field)} {_text(old[field])} → {_text(new)}" for field, new in differing.items())


def _writing(before: str, after: str) -> str:
    """From the first line that differs."""
    excerpts = []
    for text, other in ((before, after), (after, before)):
        lines = [line for line in text.splitlines() if line not in other.splitlines()] or text.splitlines()
        excerpt = " ".join(lines)
        if len(excerpt) > _EXCERPT:
            excerpt = f"{excerpt[:_EXCERPT]}…"
        excerpts.append(f"“{excerpt}”" if excerpt else "none")
    if before and after.startswith(f"{before}\n"):
        return f"{excerpts[1]} is added"
    return " → ".join(excerpts)


def _training(view: View, training: Training | None) -> str:
    if not training:
        return "none"
    level = find_level(rules_of(view), training.level).name
    return f"{level} {signed(training.extra)}" if training.extra else level


def _experience(update: Update, change: Change) -> str:
    left = halves_left(narrowed(update.ours.sheet, Sheet))
    gained = update.halves_gained(change)
    return f"experience {signed(gained / HALVES)} ({number(left / HALVES)} → {number((left + gained) / HALVES)})"


def _raise(update: Update, change: Change) -> str:
    what = name_in(change.subject)
    key = next((key for key in change.tallies if part_of(key).startswith("raised_")), f"raised_skills/{what}")
    before = update.tallies.get(key, 0)
    after = change.tallies.get(key, before)
    return f"{what}: raised by {before} → {after}, {_experience(update, change)}"


def _carried(update: Update, change: Change) -> str:
    name = name_in(change.subject)
    fewer = [update.rows[key] for key, count in change.tallies.items() if count < update.tallies.get(key, 0)]
    more = [update.rows[key] for key, count in change.tallies.items() if count > update.tallies.get(key, 0)]
    if len(fewer) == len(more) == 1:
        return f"{name}: {_from_to(fewer[0], more[0])}"
    keys = [key for key, row in update.rows.items() if part_of(key) == part_of(change.subject) and row.name == name]
    before = sum(update.tallies.get(key, 0) for key in keys)
    after = sum((update.tallies | change.tallies).get(key, 0) for key in keys)
    return f"{name}: {before or 'none'} → {after or 'none'} carried"


def _value(view: View, update: Update, change: Change) -> str:
    key = change.subject if change.subject in update.values else next(iter(change.values))
    if change.subject == "method" and "method" not in change.values:
        key = "set_aside"
    title = name_in(key) or capitalised(_label(key))
    before = update.values.get(key)
    after = change.values.get(key)
    if part_of(key) == "weapons":
        after = next((weapon for weapon in change.values.values() if weapon), None)
        if not (before and after):
            return f"{title}: {'none → carried' if after else 'carried → none'}"
    if key == "portrait":
        return f"Portrait: {'this campaign’s' if before else 'none'} → {'the file’s' if after else 'none'}"
    if key in WRITING:
        return f"{title}: {_writing(before or '', after or '')}"
    if isinstance(before or after, Training):
        return f"{title}: {_training(view, before)} → {_training(view, after)}"
    return f"{title}: {_from_to(before, after)}"


def _difference(view: View, update: Update, change: Change, separator: str) -> str:
    subject = change.subject
    before = update.tallies.get(subject, 0)
    match part_of(subject):
        case "cash":
            return f"Cash: {money(before, separator)} → {money(change.tallies[subject], separator)}"
        case "wealth_lost":
            return f"{_label(subject)}: {before} → {change.tallies[subject]}"
        case "experience":
            return f"{update.rows[subject].reason}: {_experience(update, change)}"
        case "raise":
            return _raise(update, change)
        case "armour" | "items":
            return _carried(update, change)
    return _value(view, update, change)


def change_text(view: View, update: Update, change: Change, separator: str = ",") -> str:
    """`separator` groups the figures of money. Any doubt has a line of its own."""
    difference = _difference(view, update, change, separator)
    return f"{difference}\n{_DOUBTS[change.doubt]}" if change.doubt else difference
