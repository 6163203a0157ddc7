"""A chase is a fight with a gap in it: the same turn order, wounds, clock and log."""

from functools import partial
from itertools import combinations

from msgspec import field
from msgspec.structs import replace

from stocs_desktop.campaign.actions.combatants import Arrival, enlist, unfinished_fight
from stocs_desktop.campaign.actions.roster import names_text
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.order import is_down, turn_order
from stocs_desktop.campaign.engine.ranges import set_side_range
from stocs_desktop.campaign.engine.turns import start_round, withdraw
from stocs_desktop.campaign.model.entities import OTHER_SIDE, PLAYERS_SIDE, Combatant, Fight, new_id
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.events import Who
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.actions.driving import drivable, take_the_strain
from stocs_desktop.campaign.stocs.changes import with_setting, with_tactics
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.events.vehicles import ChaseChanged, Jockeyed, Regrouped, VehicleBefell
from stocs_desktop.campaign.stocs.injury import subject_of
from stocs_desktop.campaign.stocs.lookups import chase_of, condition_of, rules_of, stance_of, tactics_of
from stocs_desktop.campaign.stocs.vehicles.chase import group_of, running_chase
from stocs_desktop.campaign.stocs.vehicles.crew import (
    best_driver,
    contender,
    driver_of,
    free_places,
    ride_of,
    seat,
    unseat,
    vehicles_present,
)
from stocs_desktop.campaign.stocs.vehicles.mishaps import check_for_crash
from stocs_desktop.rules.common.terms import Terms
from stocs_desktop.rules.stocs.combat.to_hit import chase_band
from stocs_desktop.rules.stocs.tasks import roll_task
from stocs_desktop.rules.stocs.vehicles.chase import Chase, Group, Move, after_roll, other_group
from stocs_desktop.rules.stocs.vehicles.chassis import Terrain
from stocs_desktop.rules.stocs.vehicles.driving import contest_terms
from stocs_desktop.rules.stocs.vehicles.state import DRIVER, stoppage


def _set_group(draft: Draft, id: str, group: Group | None) -> None:
    combatant = with_tactics(draft.member(id), group=group)
    draft.set_stance(combatant, moving=False, evading=stance_of(combatant).evading and group is not None)


def _pile_in(draft: Draft, fight: Fight, ids: list[str]) -> None:
    """Those on foot take their old seats, or else their side's: the best drivers at the wheels, then the rest."""
    ids = [id for id in ids if not stoppage(rules_of(draft), draft.get(Vehicle, id).wear)]
    sides = {id: draft.member(id).side for id in ids}
    for combatant in turn_order(draft, fight):
        last_seat = tactics_of(combatant).last_seat
        if combatant.presence == "in" and last_seat and not ride_of(draft, combatant.who):
            id, old = last_seat
            fit = not condition_of(draft, old.who).dead and not (old.place == DRIVER and is_down(draft, combatant))
            if fit and id in ids and old.place in free_places(draft.get(Vehicle, id)):
                seat(draft, id, old.place, old.who, belted=old.belted)
    afoot = [c for c in turn_order(draft, fight) if c.presence == "in" and not c.vehicle and not ride_of(draft, c.who)]
    afoot = sorted((c for c in afoot if not condition_of(draft, c.who).dead), key=partial(is_down, draft))
    for id in ids:
        vehicle = draft.get(Vehicle, id)
        best = best_driver(draft, vehicle, (c.who for c in afoot if c.side == sides[id]))
        if best and not driver_of(vehicle):
            seat(draft, id, DRIVER, best)
            afoot = [c for c in afoot if c.who != best]
    for combatant in afoot:
        room = [
            (id, place) for id in ids if sides[id] == combatant.side for place in free_places(draft.get(Vehicle, id))
        ]
        if room := [(id, place) for id, place in room if place != DRIVER]:
            seat(draft, *room[0], combatant.who)


def _tell_sides_apart(draft: Draft) -> None:
    """A new vehicle is the crew's until something says otherwise, as being empty and set against the crew does."""
    ours = [c for c in vehicles_present(draft) if tactics_of(c).group and c.side == PLAYERS_SIDE]
    manned = {tactics_of(c).group for c in ours if draft.get(Vehicle, c.who).seats} or {"quarry"}
    if len({tactics_of(c).group for c in ours}) > 1:
        for combatant in (c for c in ours if tactics_of(c).group not in manned):
            draft.put(replace(combatant, side=OTHER_SIDE))


class StartChase(Action, tag="StartChase", kw_only=True):
    """Turns the fight on screen into a chase, or starts one afresh."""

    pursuers: tuple[str, ...]
    quarry: tuple[str, ...]
    terrain: Terrain
    band: int
    id: str = field(default_factory=new_id)

    def apply(self, draft: Draft) -> str:
        if not self.pursuers or not self.quarry:
            raise Refusal("A chase needs at least one pursuer and one quarry.")
        if not 1 <= self.band <= self.terrain.escape_range:
            raise Refusal(f"In {self.terrain.name.lower()} the quarry has already escaped at Range {self.band}.")
        fight = unfinished_fight(draft, self.id)
        ids = [*self.pursuers, *self.quarry]
        enlist(draft, fight, [id for id in ids if not (c := draft.combatant(id)) or c.presence != "in"], Arrival())
        for combatant in vehicles_present(draft):
            id = combatant.who
            _set_group(draft, id, "pursuers" if id in self.pursuers else "quarry" if id in self.quarry else None)
        _tell_sides_apart(draft)
        _pile_in(draft, fight, ids)
        draft.put(with_setting(fight, chase=Chase(self.terrain, self.band, ((0, self.band),))))
        draft.log(ChaseChanged("began", self.terrain.name, self.band))
        return "starting the chase"


class RollForPosition(Action, tag="RollForPosition", kw_only=True):
    """`roller` and `opponent` are the vehicles whose drivers stand for their groups. The moves are each one's wish."""

    roller: str
    opponent: str
    pursuers_move: Move = -1
    quarry_move: Move = 1

    def terms(self, view: View) -> Terms:
        own, other = (contender(view, drivable(view, id)) for id in (self.roller, self.opponent))
        return contest_terms(rules_of(view), own, other, running_chase(view)[1].terrain.cap)

    def apply(self, draft: Draft) -> str:
        if not running_chase(draft)[0].round:
            start_round(draft, draft.open_fight())
        (fight, chase), group = running_chase(draft), group_of(draft, self.roller)
        if not group or group_of(draft, self.opponent) != other_group(group):
            raise Refusal("Choose one driver from each side of the chase.")
        if chase.rolled == fight.round:
            raise Refusal("Position has been rolled for this round.")
        for left in (c for c in vehicles_present(draft) if tactics_of(c).group and is_down(draft, c)):
            _set_group(draft, left.who, None)
            draft.log(VehicleBefell(draft.who(left.who), "left behind"))
        driver = subject_of(draft, driver_of(draft.get(Vehicle, self.roller)))
        check = roll_task(draft.dice, "position", driver, "Roll for position", self.terms(draft))
        winner = group if check.success else other_group(group)
        after = after_roll(chase, fight.round, winner, self.pursuers_move if winner == "pursuers" else self.quarry_move)
        draft.put(with_setting(fight, chase=after))
        with draft.aside() as effects:
            for id in (self.roller, self.opponent):
                take_the_strain(draft, draft.get(Vehicle, id))
            if check.critical:
                check_for_crash(draft, self.opponent if check.success else self.roller)
        draft.log(Jockeyed(Who.of(driver), check, chase.band, after.band, escaped=bool(after.outcome)), effects)
        return f"{driver.name}’s roll for position"


class SetTerrain(Action, tag="SetTerrain", kw_only=True):
    """A quarry that is beyond the new escape range is gone only when it next opens the gap."""

    terrain: Terrain

    def apply(self, draft: Draft) -> str:
        fight, chase = running_chase(draft)
        draft.put(with_setting(fight, chase=replace(chase, terrain=self.terrain)))
        draft.log(ChaseChanged("terrain", self.terrain.name))
        return "the change of terrain"


class SetBand(Action, tag="SetBand", kw_only=True):
    """The referee's word on the gap."""

    band: int

    def apply(self, draft: Draft) -> str:
        fight, chase = running_chase(draft)
        if not 1 <= self.band <= len(rules_of(draft).chase_bands):
            raise Refusal("The gap cannot go further that way.")
        trail = (*chase.trail[:-1], (chase.trail[-1][0], self.band))
        draft.put(with_setting(fight, chase=replace(chase, band=self.band, trail=trail, streak=0)))
        draft.log(ChaseChanged("gap", band=self.band))
        return "the ruling on the gap"


class SetGroup(Action, tag="SetGroup", kw_only=True):
    """With no group, it drops out. It and its occupants stay in the fight."""

    ids: tuple[str, ...]
    group: Group | None

    def apply(self, draft: Draft) -> str:
        running_chase(draft)
        for id in self.ids:
            _set_group(draft, draft.get(Vehicle, id).id, self.group)
        names = names_text(draft, self.ids)
        draft.log(Regrouped(draft.group(self.ids), self.group))
        return f"{names} joining the {self.group}" if self.group else f"{names} dropping out"


class Corner(Action, tag="Corner", kw_only=True):
    def apply(self, draft: Draft) -> str:
        fight, chase = running_chase(draft)
        draft.put(with_setting(fight, chase=replace(chase, outcome="cornered")))
        draft.log(ChaseChanged("cornered"))
        return "cornering the quarry"


class FightOnFoot(Action, tag="FightOnFoot", kw_only=True):
    """Everyone gets out, as they are. An escaped quarry is not there to fight."""

    def apply(self, draft: Draft) -> str:
        fight = draft.open_fight()
        if not (chase := chase_of(fight)):
            raise Refusal("There is no chase to end.")
        gone = [
            c for c in turn_order(draft, fight) if chase.outcome == "escaped" and group_of(draft, c.who) == "quarry"
        ]
        stopping = [c.who for c in vehicles_present(draft) if c not in gone]
        seats = {taken.who: (id, taken) for id in stopping for taken in draft.get(Vehicle, id).seats}
        unseat(draft, seats, stopping)
        metres = chase_band(rules_of(draft), chase.band).metres
        for combatant in draft.in_group(Combatant, fight.id):
            afoot = with_tactics(replace(combatant, ranges={}), group=None, last_seat=seats.get(combatant.who))
            draft.set_stance(afoot, moving=False, evading=False)
        draft.put(with_setting(replace(fight, ranges=()), chase=None))
        for side, other_side in combinations(sorted({c.side for c in draft.present()}), 2):
            set_side_range(draft, side, other_side, metres)
        withdraw(draft, [draft.get(Combatant, c.id) for c in gone])
        draft.log(ChaseChanged("on foot", metres=metres))
        return "fighting on foot"
