"""The turn order as an item model."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QObject

from stocs_desktop.campaign.engine.order import initiative_of, is_down, turn_order
from stocs_desktop.campaign.engine.ruleset import ruleset_of
from stocs_desktop.campaign.engine.turns import can_take_turn, is_surprised, still_to_act
from stocs_desktop.campaign.model.entities import Character, Combatant, Fight, Status
from stocs_desktop.campaign.model.stored import Participant
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.model.view import View, is_friendly
from stocs_desktop.campaign.text.wording import capitalised, sum_text
from stocs_desktop.gui.combat.cells import BleedOut, BloodLoss, Initiative, Meters, Name, Penalty, State, Wounds
from stocs_desktop.gui.widgets.cells import Row
from stocs_desktop.gui.widgets.rows import RowModel
from stocs_desktop.rules.common.terms import total


class Turn(NamedTuple):
    fight: str
    round: int
    actor: str


class OrderModel(RowModel[str]):
    """Rows are keyed by the character's or vehicle's id."""

    right_aligned = (0, 2)

    def __init__(self, view: View, parent: QObject) -> None:
        super().__init__(self._row, parent)
        self._view = view
        self._ruleset = ruleset_of(view)
        self.headings = self._ruleset.headings
        self._fight = Fight("", "", 0)
        self.members: dict[str, Combatant] = {}
        self._aboard: dict[str, str] = {}
        self._treating: dict[str, str] = {}
        self._built: dict[str, tuple[object, Row]] = {}
        self.up_next = ""
        self.target = ""

    def catch_up(self) -> None:
        fight = self._view.fight
        order = turn_order(self._view, fight) if fight else []
        self.members = {combatant.who: combatant for combatant in order}
        if fight:
            self._fight = fight
            self._treating = self._ruleset.busy(self._view)
            self._aboard = self._posts(order)
            self.up_next = self._first_able(still_to_act(fight, order) or order)
        self.show(list(self.members))

    def _posts(self, order: list[Combatant]) -> dict[str, str]:
        """Who is in one of the fight's vehicles, and as what."""
        posts = {}
        for combatant in order:
            if combatant.vehicle and combatant.presence == "in" and (vehicle := self._view.vehicle(combatant.who)):
                for who, post in self._ruleset.posts_in(vehicle).items():
                    posts[who] = f"{post} in {vehicle.name}"
        return posts

    def _first_able(self, waiting: Iterable[Combatant]) -> str:
        for combatant in waiting:
            if combatant.presence == "in" and can_take_turn(self._view, self._fight, combatant):
                return combatant.who
        return ""

    def set_target(self, who: str) -> None:
        if who != self.target:
            before = self.target
            self.target = who
            self.rebuild(before, who)

    def _turn_state(self, combatant: Combatant) -> Badge:
        fight = self._fight
        if combatant.presence == "waiting":
            when = f"Arrives in round {combatant.arrives}" if combatant.arrives else "In reserve"
            return Badge(when, "muted", "clock")
        if fight.ended:
            return Badge("Ready", "muted")
        if is_surprised(fight, combatant):
            return Badge("Surprised", "warning", "zap")
        if fight.actor == combatant.who:
            if combatant.attacked != fight.round:
                return Badge("Acting now", "accent", "crosshair")
            return Badge("Has moved" if combatant.vehicle else "Has attacked", "accent", "crosshair")
        if fight.round and combatant.acted == fight.round:
            return Badge("Has acted", "muted", "check")
        if fight.round and combatant.delayed == fight.round:
            return Badge("Delaying", "text", "hourglass")
        return Badge("Up next") if combatant.who == self.up_next else Badge("Ready", "muted")

    def _doing(self, combatant: Combatant, participant: Participant) -> list[str]:
        who = combatant.who
        if isinstance(participant, Character):
            place = self._aboard.get(who, "")
        else:
            place = self._ruleset.motion_text(self._view, participant)
        words = combatant.tactics.doing(aboard=who in self._aboard)
        if who in self._treating:
            words.insert(0, self._treating[who])
        if place:
            words = [*(word for word in words if word != "moving"), place]
        return words

    def _side_text(self, combatant: Combatant, participant: Participant) -> str:
        words = [combatant.side]
        if not isinstance(participant, Character):
            words.append("vehicle")
        elif participant.watched:
            words.append("watched")
        if alias := self._view.alias(combatant.who):
            words.append(f"“{alias}”")
        return ", ".join(words)

    def _tags(self, combatant: Combatant) -> tuple[Badge, ...]:
        tags = []
        if combatant.who == self.target:
            tags.append(Badge("Target", "accent"))
        if combatant.hidden:
            tags.append(Badge("Hidden", "muted"))
        return tuple(tags)

    def _row(self, who: str) -> Row:
        """Most actions change a row or two, so one is built again only if what it is made from has changed."""
        view = self._view
        fight = self._fight
        combatant = self.members[who]
        if combatant.vehicle:  # it also shows its driver
            return self._build_row(who)
        status = view.get(Status, who)
        made_from = (
            (combatant, view.get(Character, who), status, view.records.rulebook(), view.alias(who)),
            (fight.round, fight.ended, view.now if status.due else None),
            (
                who == fight.actor,
                who == self.up_next,
                who == self.target,
                self._treating.get(who),
                self._aboard.get(who),
            ),
        )
        if who in self._built:
            was_made_from, row = self._built[who]
            if was_made_from == made_from:
                return row
        row = self._build_row(who)
        self._built[who] = (made_from, row)
        return row

    def _build_row(self, who: str) -> Row:
        view = self._view
        combatant = self.members[who]
        participant = view.participant(who)
        person = isinstance(participant, Character)
        summary = self._ruleset.summary(view, who)
        down = is_down(view, combatant)
        states = list(summary.states)
        if not down:
            states.append(self._turn_state(combatant))
        state, *others = states
        doing = self._doing(combatant, participant)
        detail = ", ".join([*(other.text for other in others if other.text != "Ready"), *doing])
        side = self._side_text(combatant, participant)
        friendly = is_friendly(combatant, participant)
        tags = self._tags(combatant)
        penalty_name = "" if person else self._ruleset.vehicle_penalty
        initiative = initiative_of(view, combatant)
        acting = who == self._fight.actor and not self._fight.ended
        state_cell = State(state, capitalised(detail))
        cells = (
            Initiative(total(initiative), acting),
            Name(participant.name, side, friendly, tags, faded=down or combatant.presence == "waiting"),
            Meters(summary.scores) if summary.scores else Penalty(summary.penalty, penalty_name),
            Wounds(summary.chips, summary.hurt if person else None),
            state_cell,
            BloodLoss(summary.blood) if summary.blood else BleedOut(summary.gauge),
        )
        tips = (
            (sum_text(initiative),),
            (participant.name, side),
            summary.details,
            summary.details,
            (state_cell.words(),),
            summary.details,
        )
        return Row(cells, acting, tips)
