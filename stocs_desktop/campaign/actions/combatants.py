"""Joining a fight, and leaving it."""

from msgspec import field
from msgspec.structs import replace

from stocs_desktop.campaign.actions.roster import names_text, restore
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.participants import make_copies, save_participant, set_alias
from stocs_desktop.campaign.engine.ruleset import ruleset_of
from stocs_desktop.campaign.engine.turns import bring_in, withdraw
from stocs_desktop.campaign.model.entities import (
    OTHER_SIDE,
    PLAYERS_SIDE,
    Character,
    Combatant,
    Fight,
    combatant_id,
    new_id,
)
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.events import Joined, Left
from stocs_desktop.campaign.model.stored import AnyVehicle, Participant
from stocs_desktop.campaign.model.view import View
from stocs_desktop.rules.common.labels import unused
from stocs_desktop.rules.common.values import Value


class Arrival(Value):
    """How someone joins. With no side, they take their group's name."""

    side: str = ""
    waiting: bool = False
    arrives: int = 0

    @property
    def due_in_round(self) -> int:
        return self.arrives if self.waiting else 0


def with_crews(view: View, ids: tuple[str, ...]) -> list[str]:
    crews = (occupant for who in ids for occupant in view.occupants(who))
    return list(dict.fromkeys((*ids, *crews)))


def next_fight_number(view: View) -> int:
    return 1 + max((int(row.group) for row in view.records.listings(Fight)), default=0)


def create_fight(draft: Draft, id: str, name: str = "") -> Fight:
    number = next_fight_number(draft)
    taken = [row.name for row in draft.named(Fight, "Fight")]
    fight = Fight(id, name or unused(f"Fight {number}", taken), number)
    draft.put(fight)
    draft.put(replace(draft.campaign, fight=id))
    return fight


def _usual_side(view: View, participant: Participant) -> str:
    """A vehicle is on its driver's side."""
    if not isinstance(participant, Character) and (driver := ruleset_of(view).driver_of(participant)):
        return own.side if (own := view.combatant(driver)) else _usual_side(view, view.participant(driver))
    player = isinstance(participant, Character) and participant.role == "player"
    return participant.group or (PLAYERS_SIDE if player else OTHER_SIDE)


def _newcomer(draft: Draft, fight: Fight, participant: Participant, place: int) -> Combatant:
    return Combatant(
        id=combatant_id(fight.id, participant.id),
        fight=fight.id,
        who=participant.id,
        side=_usual_side(draft, participant),
        joined=place,
        tactics=ruleset_of(draft).fresh_tactics(),
        vehicle=not isinstance(participant, Character),
    )


def enlist(draft: Draft, fight: Fight, ids: list[str], arrival: Arrival) -> None:
    """A vehicle brings its crew."""
    joined = max((c.joined for c in draft.in_group(Combatant, fight.id)), default=0)
    for place, who in enumerate(ids, joined + 1):
        participant = draft.participant(who)
        combatant = draft.find(Combatant, combatant_id(fight.id, who)) or _newcomer(draft, fight, participant, place)
        if isinstance(participant, Character):
            restore(draft, participant)
        combatant = replace(
            combatant,
            side=arrival.side or combatant.side,
            presence="waiting" if arrival.waiting else "in",
            hidden=arrival.waiting or combatant.hidden,
            arrives=arrival.due_in_round,
        )
        draft.put(replace(combatant, tactics=ruleset_of(draft).tactics_on_joining(draft, fight, combatant)))
    for who in ids:
        if crew := [occupant for occupant in draft.occupants(who) if not draft.combatant(occupant)]:
            enlist(draft, fight, crew, replace(arrival, side=draft.member(who).side))
    if ids and fight.running and not arrival.waiting:
        draft.log(Joined(draft.group(ids)))


def unfinished_fight(draft: Draft, id: str) -> Fight:
    """The fight on screen, or a new one if there is none or it has ended."""
    fight = draft.fight
    return fight if fight and not fight.ended else create_fight(draft, id)


def _join(draft: Draft, ids: tuple[str, ...], count: int, arrival: Arrival, batch: str) -> str:
    fight = unfinished_fight(draft, batch)
    joining: list[str] = []
    for n, who in enumerate(ids):
        participant = draft.participant(who)
        role = participant.role if isinstance(participant, Character) else "npc"
        present = draft.combatant(who) and not (isinstance(participant, Character) and participant.archived)
        if role == "player" and count == 1 and present:
            raise Refusal(f"{participant.name} is already in this fight.")
        if role == "template" or count != 1 or present:
            joining += make_copies(draft, participant, count, f"{batch}{n}")
        else:
            joining.append(who)
    label = f"adding {names_text(draft, tuple(joining))}"
    enlist(draft, fight, joining, arrival)
    return label


class Join(Action, tag="Join", kw_only=True):
    """A template, a count above one, or an NPC who is already here, joins as numbered copies."""

    ids: tuple[str, ...]
    count: int = 1
    arrival: Arrival = Arrival()
    batch: str = field(default_factory=new_id)

    def apply(self, draft: Draft) -> str:
        return _join(draft, self.ids, self.count, self.arrival, self.batch)


class CreateAndJoin(Action, tag="CreateAndJoin", kw_only=True):
    character: Character | None = None
    vehicle: AnyVehicle | None = None
    count: int = 1
    arrival: Arrival = Arrival()
    batch: str = field(default_factory=new_id)

    def apply(self, draft: Draft) -> str:
        created = [participant for participant in (self.character, self.vehicle) if participant]
        for participant in created:
            save_participant(draft, participant)
        return _join(draft, tuple(p.id for p in created), self.count, self.arrival, self.batch)


class Leave(Action, tag="Leave", kw_only=True):
    ids: tuple[str, ...]

    def apply(self, draft: Draft) -> str:
        names = names_text(draft, self.ids)
        if draft.open_fight().running:
            draft.log(Left(draft.group(self.ids)))
        # A vehicle takes its occupants with it; someone who leaves alone has got out.
        leaving = tuple(who for who in with_crews(draft, self.ids) if draft.combatant(who))
        withdraw(draft, [draft.member(who) for who in leaving])
        ruleset_of(draft).leave(draft, leaving)
        return f"removing {names}"


class BringIn(Action, tag="BringIn", kw_only=True):
    ids: tuple[str, ...]

    def apply(self, draft: Draft) -> str:
        for who in with_crews(draft, self.ids):
            if (combatant := draft.combatant(who)) and combatant.presence == "waiting":
                bring_in(draft, combatant)
        return f"bringing in {names_text(draft, self.ids)}"


class SetPlace(Action, tag="SetPlace", kw_only=True):
    """Someone's side, place in the order and time of arrival."""

    who: str
    arrival: Arrival
    alias: str = ""
    initiative: int | None = None

    def apply(self, draft: Draft) -> str:
        combatant = draft.member(self.who)
        arrival = self.arrival
        if arrival.waiting and combatant.presence == "in":
            withdraw(draft, [combatant])
            combatant = replace(draft.get(Combatant, combatant.id), presence="waiting", hidden=True)
        combatant = replace(
            combatant,
            side=arrival.side or combatant.side,
            initiative=self.initiative,
            arrives=arrival.due_in_round,
        )
        draft.put(combatant)
        set_alias(draft, self.who, self.alias)
        if combatant.presence == "waiting" and not arrival.waiting:
            bring_in(draft, combatant)
        return f"placing {draft.participant(self.who).name}"
