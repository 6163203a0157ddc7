"""Joining a fight, leaving it, and what persists from round to round."""

from typing import Literal

from msgspec import field
from msgspec.structs import replace

from stocs_desktop.campaign.actions.roster import names_text, restore
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.participants import make_copies, save_participant, set_alias
from stocs_desktop.campaign.engine.ranges import set_range, set_side_range
from stocs_desktop.campaign.engine.turns import bring_in, has_attacked, withdraw
from stocs_desktop.campaign.model.entities import (
    OTHER_SIDE,
    PLAYERS_SIDE,
    Character,
    Combatant,
    Fight,
    Vehicle,
    combatant_id,
    new_id,
)
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.events import Joined, Left
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.aims import lose_aim
from stocs_desktop.campaign.stocs.events.combat import Aimed
from stocs_desktop.campaign.stocs.vehicles.chase import group_for_newcomer
from stocs_desktop.campaign.stocs.vehicles.crew import driver_of, place_of, unseat, vehicles_present
from stocs_desktop.rules.common.labels import unused
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.combat.aiming import take_aim
from stocs_desktop.rules.stocs.combat.attack import Stance


class Arrival(Value):
    """How someone joins. With no side, they take their group's name."""

    side: str = ""
    waiting: bool = False
    arrives: int = 0


def with_crews(view: View, ids: tuple[str, ...]) -> list[str]:
    crews = (seat.who for who in ids if (vehicle := view.find(Vehicle, who)) for seat in vehicle.seats)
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


def _usual_side(view: View, participant: Character | Vehicle) -> str:
    """A vehicle is on its driver's side."""
    if isinstance(participant, Vehicle) and (driver := driver_of(participant)):
        return own.side if (own := view.combatant(driver)) else _usual_side(view, view.participant(driver))
    player = isinstance(participant, Character) and participant.role == "player"
    return participant.group or (PLAYERS_SIDE if player else OTHER_SIDE)


def enlist(draft: Draft, fight: Fight, ids: list[str], arrival: Arrival) -> None:
    joined = max((c.joined for c in draft.in_group(Combatant, fight.id)), default=0)
    for place, who in enumerate(ids, joined + 1):
        participant = draft.participant(who)
        id, side = combatant_id(fight.id, who), _usual_side(draft, participant)
        combatant = draft.find(Combatant, id) or Combatant(
            id, fight.id, who, side, place, vehicle=isinstance(participant, Vehicle)
        )
        if isinstance(participant, Character):
            restore(draft, participant)
        presence = "waiting" if arrival.waiting else "in"
        arrives = arrival.arrives * arrival.waiting
        side, hidden = arrival.side or combatant.side, arrival.waiting or combatant.hidden
        group = group_for_newcomer(draft, side) if fight.chase and combatant.vehicle else None
        draft.put(replace(combatant, side=side, presence=presence, hidden=hidden, arrives=arrives, group=group))
    for vehicle in (found for who in ids if (found := draft.find(Vehicle, who))):
        side = draft.member(vehicle.id).side
        if crew := [seat.who for seat in vehicle.seats if not draft.combatant(seat.who)]:
            enlist(draft, fight, crew, replace(arrival, side=side))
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


class Join(Action, tag="Join"):
    """A template, a count above one, or an NPC who is already here, joins as numbered copies."""

    ids: tuple[str, ...]
    count: int = 1
    arrival: Arrival = Arrival()
    batch: str = field(default_factory=new_id)

    def apply(self, draft: Draft) -> str:
        return _join(draft, self.ids, self.count, self.arrival, self.batch)


class CreateAndJoin(Action, tag="CreateAndJoin"):
    character: Character | None = None
    vehicle: Vehicle | None = None
    count: int = 1
    arrival: Arrival = Arrival()
    batch: str = field(default_factory=new_id)

    def apply(self, draft: Draft) -> str:
        created = [participant for participant in (self.character, self.vehicle) if participant]
        for participant in created:
            save_participant(draft, participant)
        return _join(draft, tuple(p.id for p in created), self.count, self.arrival, self.batch)


class Leave(Action, tag="Leave"):
    ids: tuple[str, ...]

    def apply(self, draft: Draft) -> str:
        names = names_text(draft, self.ids)
        if draft.open_fight().running:
            draft.log(Left(draft.group(self.ids)))
        # A vehicle takes its occupants with it; someone who leaves alone has got out.
        leaving = tuple(who for who in with_crews(draft, self.ids) if draft.combatant(who))
        withdraw(draft, [draft.member(who) for who in leaving])
        unseat(draft, leaving, [combatant.who for combatant in vehicles_present(draft)])
        draft.ruleset.leave(draft, leaving)
        return f"removing {names}"


class BringIn(Action, tag="BringIn"):
    ids: tuple[str, ...]

    def apply(self, draft: Draft) -> str:
        for who in with_crews(draft, self.ids):
            if (combatant := draft.combatant(who)) and combatant.presence == "waiting":
                bring_in(draft, combatant)
        return f"bringing in {names_text(draft, self.ids)}"


class SetStance(Action, tag="SetStance"):
    """`part` is a field of Stance."""

    ids: tuple[str, ...]
    part: str
    on: bool

    def apply(self, draft: Draft) -> str:
        for combatant in map(draft.member, self.ids):
            draft.set_stance(combatant, **{self.part: self.on})
            if self.part == "moving" and self.on:
                lose_aim(draft, combatant.who)
        state = "in cover" if self.part == "cover" else self.part
        return f"{names_text(draft, self.ids)} {'' if self.on else 'no longer '}{state}"


class Shelter(Action, tag="Shelter"):
    """What stands between someone and harm: a barrier, smoke, or protection from chemicals."""

    ids: tuple[str, ...]
    what: Literal["barrier", "screens", "protection"]
    to: Stance

    def apply(self, draft: Draft) -> str:
        for who in self.ids:
            combatant = draft.member(place_of(draft, who) if self.what == "screens" else who)
            draft.set_stance(combatant, **{self.what: getattr(self.to, self.what)})
        return f"{names_text(draft, self.ids)}’s {'place in the smoke' if self.what == 'screens' else self.what}"


class SetSurprised(Action, tag="SetSurprised"):
    """The surprised lose the first round, or the present one once the fight is on."""

    ids: tuple[str, ...]
    on: bool

    def apply(self, draft: Draft) -> str:
        round = max(draft.open_fight().round, 1)
        for combatant in map(draft.member, self.ids):
            draft.put(replace(combatant, surprised=round * self.on))
        return f"{names_text(draft, self.ids)} {'' if self.on else 'not '}surprised"


class SetHidden(Action, tag="SetHidden"):
    ids: tuple[str, ...]
    on: bool

    def apply(self, draft: Draft) -> str:
        for combatant in filter(None, map(draft.combatant, with_crews(draft, self.ids))):
            draft.put(replace(combatant, hidden=self.on))
        return f"{'hiding' if self.on else 'revealing'} {names_text(draft, self.ids)}"


class SetRevealed(Action, tag="SetRevealed"):
    """Whether the player screen shows their wounds and timers."""

    ids: tuple[str, ...]
    on: bool

    def apply(self, draft: Draft) -> str:
        for combatant in map(draft.member, self.ids):
            draft.put(replace(combatant, revealed=self.on))
        return f"{'showing' if self.on else 'withholding'} the numbers of {names_text(draft, self.ids)}"


class SetPlace(Action, tag="SetPlace"):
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
            arrives=arrival.arrives * arrival.waiting,
        )
        draft.put(combatant)
        set_alias(draft, self.who, self.alias)
        if combatant.presence == "waiting" and not arrival.waiting:
            bring_in(draft, combatant)
        return f"placing {draft.participant(self.who).name}"


class Ready(Action, tag="Ready"):
    """What someone holds and has in their sights. The held weapon can change their place in the order."""

    who: str
    weapon: str | None = None  # its id
    target: str | None = None
    range_m: int | None = None
    aiming: bool | None = None

    def _take_aim(self, draft: Draft) -> None:
        """They stand still to do it."""
        own = draft.member(self.who)
        fight = draft.open_fight()
        if not own.target:
            raise Refusal("Choose a target to aim at.")
        draft.must_be_up(self.who)
        if own.aim and own.aim.target == own.target:
            return
        aim = take_aim(own.target, fight.round, has_attacked=has_attacked(fight, own))
        draft.set_stance(replace(own, aim=aim), moving=False)
        draft.log(Aimed(draft.who(self.who), draft.who(own.target)))

    def apply(self, draft: Draft) -> str:
        old = draft.member(self.who)
        name = draft.participant(self.who).name
        draft.put(replace(old, weapon=self.weapon or old.weapon, target=self.target or old.target))
        if self.target and self.range_m is not None:
            set_range(draft, self.who, self.target, self.range_m)
        if self.aiming is False or (self.weapon and self.weapon != old.weapon):
            lose_aim(draft, self.who)
        if self.aiming:
            self._take_aim(draft)
        if self.weapon:
            return f"{name} readying {draft.ruleset.held_weapon(draft, self.who).name}"
        return f"{name}’s aim"


class SetSideRange(Action, tag="SetSideRange"):
    side: str
    other_side: str
    metres: int

    def apply(self, draft: Draft) -> str:
        set_side_range(draft, self.side, self.other_side, self.metres)
        return f"{self.metres} m between {self.side} and {self.other_side}"
