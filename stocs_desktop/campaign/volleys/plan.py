"""A volley as it stands on the panel: what is proposed, and what the referee has changed."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random

from msgspec.structs import replace

from stocs_desktop.campaign.actions.holds import BreakFree
from stocs_desktop.campaign.actions.volleys import Volley
from stocs_desktop.campaign.engine.order import is_out
from stocs_desktop.campaign.engine.ranges import known_range
from stocs_desktop.campaign.engine.ruleset import ruleset_of
from stocs_desktop.campaign.engine.trials import throwaway_draft
from stocs_desktop.campaign.engine.turns import has_attacked, ran_in_an_earlier_round, stop_running
from stocs_desktop.campaign.model.entities import Combatant, Fight, combatant_id
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.volleys.proposing import Proposer, volley_members
from stocs_desktop.campaign.volleys.tactician import Appraisal, Arm, Intent, tactician_of
from stocs_desktop.rules.common.tactics import Deed, Way, best_of


def _as_their_turns_begin(view: View, fight: Fight, members: list[Combatant]) -> View:
    """Last round's run is over by the time that each of them fires."""
    runners = [member for member in members[1:] if ran_in_an_earlier_round(fight, member)]
    if not runners:
        return view
    draft = throwaway_draft(view, Random(0))
    for runner in runners:
        stop_running(draft, fight, runner)
    return draft


class Lines(Mapping[str, Intent]):
    """By the NPC's id. Each allows for those before it, so they are proposed in order, as far as they are read."""

    def __init__(self, members: list[Combatant], propose: Callable[[Combatant], Intent]) -> None:
        self._members = members
        self._places = {member.who: place for place, member in enumerate(members)}
        self._propose = propose
        self.so_far: list[Intent] = []

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __getitem__(self, who: str) -> Intent:
        place = self._places[who]
        for member in self._members[len(self.so_far) : place + 1]:
            self.so_far.append(self._propose(member))
        return self.so_far[place]


_NO_LINES = Lines([], lambda member: Intent(member.who))


class VolleyPlan:
    """A changed line holds for the round, for as long as its target stands and its weapon is at hand."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._ahead = view
        self.tactician = tactician_of(view)
        self.lines = _NO_LINES
        self._changed: dict[str, Intent] = {}
        self._round = ("", 0)

    def catch_up(self) -> None:
        fight = self._view.fight
        members = volley_members(self._view)
        self.lines = _NO_LINES
        self._ahead = self._view
        if not fight or not members:
            return
        if self._round != (fight.id, fight.round):
            self._round = (fight.id, fight.round)
            self._changed = {}
        self._ahead = _as_their_turns_begin(self._view, fight, members)
        question = (VolleyPlan, *self._changed.values())
        self.lines = self._view.recall(question, partial(self._lines_for, fight, members))

    def _lines_for(self, fight: Fight, members: list[Combatant]) -> Lines:
        proposer = Proposer(self._ahead)
        changes = dict(self._changed)

        def propose(member: Combatant) -> Intent:
            changed = changes.get(member.who)
            if changed and not has_attacked(fight, member) and self._still_holds(changed):
                return proposer.allow_for(self._at_present_range(proposer, changed))
            return proposer.propose(member)

        return Lines(members, propose)

    def _still_holds(self, intent: Intent) -> bool:
        target = self._view.combatant(intent.target)
        if intent.target and (not target or is_out(self._view, target)):
            return False
        if intent.deed == "break free":
            return bool(self._view.holder_of(intent.who))
        arm = self.arm_in(intent)
        if intent.deed == "reload":
            return arm is not None and arm.can_reload
        return arm is not None or not intent.way

    def _at_present_range(self, proposer: Proposer, intent: Intent) -> Intent:
        if not intent.target or "range" in intent.disregard:
            return intent
        return replace(intent, range_m=proposer.range_between(intent.who, intent.target))

    def arms(self, who: str) -> list[Arm]:
        return self.tactician.arms(self._view, who)

    def arm_in(self, intent: Intent) -> Arm | None:
        return next((arm for arm in self.arms(intent.who) if arm.way == intent.way), None)

    def appraisal(self, intent: Intent) -> Appraisal | None:
        if intent.deed != "attack" or not intent.way:
            return None
        return self.tactician.appraise(self._ahead, intent, intent.way)

    def chance_to_break_free(self, who: str) -> float:
        struggle = BreakFree(who=who).struggle(self._view)
        return ruleset_of(self._view).grappling.prospect(self._view, struggle).chance

    def break_free(self, who: str) -> None:
        holder = self._view.participant(self._view.holder_of(who))
        self.change(Intent(who, "break free", reason=f"From {holder.name}"))

    def is_guessed(self, intent: Intent) -> bool:
        """Whether nobody has said what its range is."""
        typed = "range" in intent.disregard
        return bool(intent.target) and not typed and known_range(self._view, intent.who, intent.target) is None

    def change(self, intent: Intent) -> None:
        self._changed[intent.who] = intent
        self.catch_up()

    def propose_afresh(self, who: str = "") -> None:
        """For one of them, or else for all."""
        self._changed = {other: line for other, line in self._changed.items() if who and other != who}
        self.catch_up()

    def forget_ranges(self) -> None:
        self._changed = {who: replace(line, disregard=frozenset()) for who, line in self._changed.items()}

    def turn_on(self, who: str, deed: Deed, target: str) -> None:
        """With the best weapon for that range."""
        proposer = Proposer(self._ahead)
        own = self._view.get(Combatant, combatant_id(self._view.campaign.fight, who))
        habit = self.tactician.habit(self._view, who)
        options = proposer.options(who, target, proposer.usual_arms(own))
        best = best_of((option for option in options if option.allowed), habit.weapon)
        way = best.way if best else self.arms(who)[0].way
        self.change(Intent(who, deed, target, way, proposer.range_between(who, target)))

    def use(self, who: str, way: Way) -> None:
        self.change(replace(self.lines[who], way=way))

    def action(self) -> Volley:
        return Volley(lines=tuple(self.lines.values()))
