"""The campaign's people and vehicles, apart from any one fight."""

import re

from msgspec.structs import replace

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.clock import wake_clocks
from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Character, Combatant, Fight, Portrait, Reminder, Status, Vehicle
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.turns import withdraw
from stocs_desktop.campaign.vehicles.crew import unseat
from stocs_desktop.campaign.view import View
from stocs_desktop.rules.values import NAME_LIMIT
from stocs_desktop.rules.vehicles.state import Wear

COPY_LIMIT = 200


def names_text(view: View, ids: tuple[str, ...]) -> str:
    if not ids:
        raise Refusal("Select someone first.")
    first = view.participant(ids[0]).name
    return first if len(ids) == 1 else f"{first} and {len(ids) - 1} more"


def still_standing(view: View, ids: tuple[str, ...]) -> list[str]:
    """Those who are not dead. There must be one."""
    if not (living := [who for who in ids if view.find(Vehicle, who) or not view.state(who).dead]):
        raise Refusal(f"{names_text(view, ids)} {'is' if len(ids) == 1 else 'are'} dead.")
    return living


def parts_played(view: View, who: str) -> list[Combatant]:
    """Their rows in every fight."""
    return [view.get(Combatant, row.id) for row in view.records.named(Combatant, who) if row.name == who]


def save_participant(draft: Draft, participant: Character | Vehicle) -> None:
    if isinstance(participant, Character) and not draft.find(Status, participant.id):
        draft.put(Status(participant.id, draft.ruleset.unhurt()))
    draft.put(participant)


def numbered_names(view: View, kind: type[Character] | type[Vehicle], name: str, count: int) -> list[str]:
    """Carry on from the highest number in use. Numbers are part of the name, so they never shift."""
    if not 1 <= count <= COPY_LIMIT:
        raise Refusal(f"Make between 1 and {COPY_LIMIT} at a time.")
    stem = name[: NAME_LIMIT - 6] + " "
    in_use = [row.name[len(stem) :] for row in view.records.named(kind, stem) if row.shelf != "archived"]
    highest = max((int(rest) for rest in in_use if re.fullmatch(r"[0-9]{1,4}", rest)), default=0)
    return [f"{stem}{highest + n}" for n in range(1, count + 1)]


def make_copies(draft: Draft, original: Character | Vehicle, count: int, batch: str) -> list[str]:
    """Numbered and unhurt, whatever has happened to the original."""
    name = original.name
    if "." in original.id:  # a copy of Thug 3 is the next Thug, not Thug 3 1
        name = re.sub(r" [0-9]+$", "", name)
    ids = []
    for n, numbered in enumerate(numbered_names(draft, type(original), name, count)):
        copy = replace(original, id=f"{batch}.{n}", name=numbered)
        if isinstance(copy, Character):
            copy = replace(copy, role="npc", archived=False, watched=False)
        else:
            copy = replace(copy, wear=Wear(), seats=())
        save_participant(draft, copy)
        ids.append(copy.id)
    return ids


def archive(draft: Draft, character: Character) -> None:
    draft.put(replace(character, archived=True))
    draft.put(replace(draft.get(Status, character.id), dormant=True))
    draft.ruleset.drop_out(draft, character.id)
    unseat(draft, [character.id])


def restore(draft: Draft, character: Character) -> None:
    if character.archived:
        draft.put(replace(character, archived=False))
        wake_clocks(draft, character.id)


def _leave_unfinished_fights(draft: Draft, ids: tuple[str, ...]) -> None:
    parts = [part for who in ids for part in parts_played(draft, who)]
    withdraw(draft, [part for part in parts if not draft.get(Fight, part.fight).ended])


class SaveCharacter(Action):
    character: Character

    def apply(self, draft: Draft) -> str:
        old = draft.find(Character, self.character.id)
        save_participant(draft, self.character)
        if old and self.character.role == "template":
            _leave_unfinished_fights(draft, (old.id,))
            unseat(draft, [old.id])
        return f"{'editing' if old else 'creating'} {self.character.name}"


class SetWatched(Action):
    ids: tuple[str, ...]
    watched: bool

    def apply(self, draft: Draft) -> str:
        for who in self.ids:
            if character := draft.find(Character, who):
                draft.put(replace(character, watched=self.watched))
        return f"{'watching' if self.watched else 'no longer watching'} {names_text(draft, self.ids)}"


class SetArchived(Action):
    ids: tuple[str, ...]
    archived: bool

    def apply(self, draft: Draft) -> str:
        if self.archived:
            _leave_unfinished_fights(draft, self.ids)
        for who in self.ids:
            (archive if self.archived else restore)(draft, draft.get(Character, who))
        return f"{'archiving' if self.archived else 'restoring'} {names_text(draft, self.ids)}"


class Delete(Action):
    """Remove characters or vehicles, leaving nothing that points at them."""

    ids: tuple[str, ...]

    def apply(self, draft: Draft) -> str:
        label = f"deleting {names_text(draft, self.ids)}"
        parts = [part for who in self.ids for part in parts_played(draft, who)]
        withdraw(draft, parts)
        unseat(draft, self.ids)
        for part in parts:
            draft.remove(Combatant, part.id)
        for fight in {part.fight for part in parts}:
            for other in draft.in_group(Combatant, fight):
                if other.target in self.ids:
                    draft.put(replace(other, target=""))
        for who in self.ids:
            for sale in draft.in_group(Reminder, who):
                draft.remove(Reminder, sale.id)
            for kind in (Character, Status, Portrait, Vehicle):
                draft.remove(kind, who)
        for who in self.ids:
            draft.ruleset.drop_out(draft, who)
        return label
