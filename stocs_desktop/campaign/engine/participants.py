"""Storing, naming and copying characters and vehicles."""

from collections.abc import Sequence

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.ruleset import ruleset_of
from stocs_desktop.campaign.model.entities import Alias, Character, Note, Status, Topic, note_id
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.stored import PARTICIPANT_KINDS, Participant
from stocs_desktop.campaign.model.view import View
from stocs_desktop.rules.common.ammunition import without_dropped
from stocs_desktop.rules.common.labels import numbered, stem_of, unused, without_number
from stocs_desktop.rules.common.values import NAME_LIMIT
from stocs_desktop.rules.common.weapons import told_apart

COPY_LIMIT = 200


def _save_character(draft: Draft, character: Character) -> None:
    old = draft.find(Character, character.id)
    if not draft.find(Status, character.id):
        draft.put(Status(character.id, ruleset_of(draft).unhurt()))
    earlier = old.sheet.weapons if old else ()
    if character.sheet.weapons != earlier:
        weapons = told_apart(character.sheet.weapons, earlier)
        character = replace(character, sheet=replace(character.sheet, weapons=weapons))
        status = draft.get(Status, character.id)
        magazines = without_dropped(status.state.magazines, {weapon.id for weapon in weapons})
        draft.put(replace(status, state=replace(status.state, magazines=magazines)))
    draft.put(character)


def save_participant(draft: Draft, participant: Participant) -> None:
    """New weapons get their ids here, and the ammunition of any that were dropped goes with them."""
    if isinstance(participant, Character):
        _save_character(draft, participant)
    else:
        draft.put(participant.as_saved(draft.vehicle(participant.id)))


def _names_like(view: View, name: str) -> list[str]:
    """Archived people count, since they can come back, and so do the names that players are shown."""
    start = stem_of(without_number(name))
    return [row.name for kind in (*PARTICIPANT_KINDS, Alias) for row in view.named(kind, start)]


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


def make_copies(draft: Draft, original: Participant, count: int, batch: str) -> list[str]:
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
            copy = copy.as_new()
        save_participant(draft, copy)
        ids.append(copy.id)
    copy_writing(draft, original.id, ids)
    return ids
