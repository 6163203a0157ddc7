"""Storing, naming and copying characters and vehicles."""

from collections.abc import Sequence

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.model.entities import Alias, Character, Note, Status, Topic, Vehicle, note_id
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.view import View
from stocs_desktop.rules.common.labels import numbered, stem_of, unused, without_number
from stocs_desktop.rules.common.values import NAME_LIMIT
from stocs_desktop.rules.common.weapons import told_apart
from stocs_desktop.rules.stocs.combat.ammunition import without_dropped
from stocs_desktop.rules.stocs.vehicles.state import Wear, mounted_id

COPY_LIMIT = 200


def _save_character(draft: Draft, character: Character) -> None:
    old = draft.find(Character, character.id)
    if not draft.find(Status, character.id):
        draft.put(Status(character.id, draft.ruleset.unhurt()))
    earlier = old.stats.weapons if old else ()
    if character.stats.weapons != earlier:
        weapons = told_apart(character.stats.weapons, earlier)
        character = replace(character, stats=replace(character.stats, weapons=weapons))
        status = draft.get(Status, character.id)
        magazines = without_dropped(status.state.magazines, {weapon.id for weapon in weapons})
        draft.put(replace(status, state=replace(status.state, magazines=magazines)))
    draft.put(character)


def _save_vehicle(draft: Draft, vehicle: Vehicle) -> None:
    old = draft.find(Vehicle, vehicle.id)
    weapons = told_apart(vehicle.chassis.weapons, old.chassis.weapons if old else ())
    wear = replace(
        vehicle.wear,
        magazines=without_dropped(vehicle.wear.magazines, {mounted_id(weapon) for weapon in weapons}),
        lost_weapons=tuple(weapon.id for weapon in weapons if weapon.id in vehicle.wear.lost_weapons),
    )
    draft.put(replace(vehicle, chassis=replace(vehicle.chassis, weapons=weapons), wear=wear))


def save_participant(draft: Draft, participant: Character | Vehicle) -> None:
    """New weapons get their ids here, and the ammunition of any that were dropped goes with them."""
    if isinstance(participant, Character):
        _save_character(draft, participant)
    else:
        _save_vehicle(draft, participant)


def _names_like(view: View, name: str) -> list[str]:
    """Archived people count, since they can come back, and so do the names that players are shown."""
    start = stem_of(without_number(name))
    return [row.name for kind in (Character, Vehicle, Alias) for row in view.named(kind, start)]


def unused_name(view: View, name: str) -> str:
    return unused(name, _names_like(view, name))


def copys_name(view: View, name: str) -> str:
    return unused_name(view, f"{stem_of(name[: NAME_LIMIT - 12])} copy")


def numbered_names(view: View, name: str, count: int) -> list[str]:
    if not 1 <= count <= COPY_LIMIT:
        raise Refusal(f"Make between 1 and {COPY_LIMIT} at a time.")
    return numbered(name, count, _names_like(view, name))


def write_note(draft: Draft, owner: str, topic: Topic, text: str) -> None:
    if text:
        draft.put(Note(note_id(owner, topic), owner, topic, text))
    else:
        draft.remove(Note, note_id(owner, topic))


def remove_notes(draft: Draft, owner: str) -> None:
    for note in draft.in_group(Note, owner):
        draft.remove(Note, note.id)


def set_alias(draft: Draft, who: str, alias: str) -> None:
    if alias:
        draft.put(Alias(who, alias))
    else:
        draft.remove(Alias, who)


def copy_writing(draft: Draft, original: str, copies: Sequence[str]) -> None:
    """Notes, and any disguise: a copy's own name would give the original's away."""
    for note in draft.in_group(Note, original):
        for copy in copies:
            write_note(draft, copy, note.topic, note.text)
    if alias := draft.alias(original):
        for copy, name in zip(copies, numbered_names(draft, without_number(alias), len(copies)), strict=True):
            set_alias(draft, copy, name)


def make_copies(draft: Draft, original: Character | Vehicle, count: int, batch: str) -> list[str]:
    """Numbered and unhurt, whatever has happened to the original."""
    name = original.name
    if "." in original.id:  # a copy of Thug 3 is the next Thug, not Thug 3 1
        name = without_number(name)
    ids = []
    for n, label in enumerate(numbered_names(draft, name, count)):
        copy = replace(original, id=f"{batch}.{n}", name=label)
        if isinstance(copy, Character):
            copy = replace(copy, role="npc", archived=False, watched=False)
        else:
            copy = replace(copy, wear=Wear(), seats=())
        save_participant(draft, copy)
        ids.append(copy.id)
    copy_writing(draft, original.id, ids)
    return ids
