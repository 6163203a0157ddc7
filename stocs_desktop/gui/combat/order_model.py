"""The turn order as an item model."""

from PySide6.QtCore import QObject

from stocs_desktop.campaign.engine.order import initiative_of, is_down, turn_order
from stocs_desktop.campaign.engine.ruleset import ruleset_of
from stocs_desktop.campaign.engine.turns import can_take_turn, is_surprised, still_to_act
from stocs_desktop.campaign.model.entities import Character, Combatant, Fight, Status
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.model.view import View, is_friendly
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.vehicles.words import motion_text
from stocs_desktop.campaign.text.wording import capitalised, sum_text
from stocs_desktop.gui.combat.cells import BleedOut, BloodLoss, Initiative, Meters, Name, Penalty, State, Wounds
from stocs_desktop.gui.widgets.cells import Row
from stocs_desktop.gui.widgets.rows import RowModel
from stocs_desktop.rules.common.terms import total
from stocs_desktop.rules.stocs.vehicles.state import post


class OrderModel(RowModel[str]):
    """Rows are keyed by the character's or vehicle's id."""

    right_aligned = (0, 2)

    def __init__(self, view: View, parent: QObject) -> None:
        super().__init__(self._row, parent)
        self._view = view
        self.headings = ruleset_of(view).headings
        self._fight = Fight("", "", 0)
        self.members: dict[str, Combatant] = {}
        self._aboard: dict[str, str] = {}
        self._treating: dict[str, str] = {}
        self._built: dict[str, tuple[object, Row]] = {}
        self.up_next = ""
        self.target = ""

    def catch_up(self) -> None:
        view = self._view
        fight = self._view.fight
        order = turn_order(view, fight) if fight else []
        self.members = {combatant.who: combatant for combatant in order}
        if fight:
            self._fight = fight
            self._treating = ruleset_of(view).busy(view)
            vehicles = [view.get(Vehicle, c.who) for c in order if c.vehicle and c.presence == "in"]
            self._aboard = {s.who: f"{post(v.chassis, s.place)} in {v.name}" for v in vehicles for s in v.seats}
            waiting = still_to_act(fight, order) or order
            self.up_next = next((c.who for c in waiting if c.presence == "in" and can_take_turn(view, fight, c)), "")
        self.show(list(self.members))

    def set_target(self, who: str) -> None:
        if who != self.target:
            before = self.target
            self.target = who
            self.rebuild(before, who)

    def _turn_state(self, combatant: Combatant) -> Badge:
        fight = self._fight
        if combatant.presence == "waiting":
            return Badge(
                f"Arrives in round {combatant.arrives}" if combatant.arrives else "In reserve", "muted", "clock"
            )
        if fight.ended:
            return Badge("Ready", "muted")
        if is_surprised(fight, combatant):
            return Badge("Surprised", "warning", "zap")
        if fight.actor == combatant.who:
            return Badge(
                f"Has {'moved' if combatant.vehicle else 'attacked'}"
                if combatant.attacked == fight.round
                else "Acting now",
                "accent",
                "crosshair",
            )
        if fight.round and combatant.acted == fight.round:
            return Badge("Has acted", "muted", "check")
        if fight.round and combatant.delayed == fight.round:
            return Badge("Delaying", "text", "hourglass")
        return Badge("Up next") if combatant.who == self.up_next else Badge("Ready", "muted")

    def _doing(self, combatant: Combatant, participant: Character | Vehicle) -> list[str]:
        who = combatant.who
        place = motion_text(self._view, participant) if isinstance(participant, Vehicle) else self._aboard.get(who, "")
        words = combatant.tactics.doing(aboard=who in self._aboard)
        if who in self._treating:
            words.insert(0, self._treating[who])
        if place:
            words = [*(word for word in words if word != "moving"), place]
        return words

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
        if (known := self._built.get(who)) is None or known[0] != made_from:
            known = self._built[who] = (made_from, self._build_row(who))
        return known[1]

    def _build_row(self, who: str) -> Row:
        view = self._view
        combatant = self.members[who]
        participant = view.participant(who)
        person = isinstance(participant, Character)
        summary = ruleset_of(view).summary(view, who)
        down = is_down(view, combatant)
        state, *others = summary.states if down else (*summary.states, self._turn_state(combatant))
        doing = self._doing(combatant, participant)
        detail = ", ".join([*(other.text for other in others if other.text != "Ready"), *doing])
        marks = {
            "vehicle": not person,
            "watched": isinstance(participant, Character) and participant.watched,
            f"“{view.alias(who)}”": view.alias(who),
        }
        side = ", ".join([combatant.side, *(mark for mark, on in marks.items() if on)])
        friendly = is_friendly(combatant, participant)
        tags = (Badge("Target", "accent"),) * (who == self.target) + (Badge("Hidden", "muted"),) * combatant.hidden
        initiative = initiative_of(view, combatant)
        acting = who == self._fight.actor and not self._fight.ended
        cells = (
            Initiative(total(initiative), acting),
            Name(participant.name, side, friendly, tags, down or combatant.presence == "waiting"),
            Meters(summary.scores) if summary.scores else Penalty(summary.penalty, "" if person else "VAM"),
            Wounds(summary.chips, summary.hurt if person else None),
            State(state, capitalised(detail)),
            BloodLoss(summary.blood) if summary.blood else BleedOut(summary.gauge),
        )
        return Row(
            cells,
            acting,
            (
                (sum_text(initiative),),
                (participant.name, side),
                summary.details,
                summary.details,
                (cells[4].words(),),
                summary.details,
            ),
        )
