"""The opposed roll for position: both sides' terms, the odds, and what to do when the chase has run its course."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton, QWidget

from stocs_desktop.campaign.actions.turns import NextRound
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.model.entities import Fight
from stocs_desktop.campaign.stocs.actions.chases import Corner, FightOnFoot, RollForPosition
from stocs_desktop.campaign.stocs.actions.driving import SetRoad
from stocs_desktop.campaign.stocs.actions.garage import TakeSeat
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import chase_of, rules_of, setting_of
from stocs_desktop.campaign.stocs.vehicles.chase import group_of, leaders, members, players_group, relief_driver
from stocs_desktop.campaign.stocs.vehicles.crew import contender, driver_of
from stocs_desktop.campaign.text.wording import modifier_text, number, signed
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.stocs.chase.cards import Branch
from stocs_desktop.gui.stocs.vehicles.seats import SeatsDialog
from stocs_desktop.gui.widgets.controls import Choice, KeyButton, set_note
from stocs_desktop.gui.widgets.figures import FiguresView, OddsView
from stocs_desktop.gui.widgets.text import caption
from stocs_desktop.rules.common.terms import total
from stocs_desktop.rules.stocs.tasks import chance
from stocs_desktop.rules.stocs.vehicles.chase import (
    Chase,
    Group,
    Move,
    band_after,
    escapes,
    may_be_cornered,
    other_group,
)
from stocs_desktop.rules.stocs.vehicles.driving import speed_modifier
from stocs_desktop.rules.stocs.vehicles.state import DRIVER, speed_class, stoppage

_MOVES: list[tuple[Move, str]] = [(-1, "Close if they win"), (0, "Hold if they win"), (1, "Open if they win")]
_GROUPS: tuple[Group, Group] = ("pursuers", "quarry")


def _branch(title: str, odds: float, chase: Chase, move: Move) -> Branch:
    band = band_after(chase, move)
    detail = "Escapes" if escapes(chase, move) else "They can ram" if band == 1 else f"Range {band}"
    return Branch(title, odds, band, "Near escape" if band == chase.terrain.escape_range > 1 else detail)


def _short_name(name: str) -> str:
    """A surname, but Thug 3 stays whole."""
    last = name.split()[-1]
    return name if last.isdigit() else last


class ChasePanel(Panel):
    branches_changed = Signal(object)

    def __init__(self, live: LiveCampaign, parent: QWidget) -> None:
        super().__init__(live, "stocs/chase/panel", parent)
        child = self.form.child
        self.roller = child(Choice, "roller")
        self.opponent = child(Choice, "opponent")
        self.moves = {group: child(Choice, f"{group}_move") for group in _GROUPS}
        self.terms = child(FiguresView, "terms")
        self.odds = child(OddsView, "odds")
        self.needed = child(QLabel, "needed")
        self.status = child(QLabel, "status")
        self.offer = child(KeyButton, "offer")
        self.off_road = child(QCheckBox, "off_road")
        self.ram = child(KeyButton, "ram")
        self.shoot = child(QPushButton, "shoot")
        self.on_foot = child(QPushButton, "on_foot")
        self.button = child(KeyButton, "attack")
        self.button.set_key("Enter")
        self.ram.set_key("Y")
        self.offer.set_key("J")
        self.conditions = child(Choice, "conditions")
        self._driverless = ""
        self._picked: dict[Group, str] = {}  # drivers the referee prefers to the best
        self._rolling: Group | None = None
        self._offered: Action | None = None
        self._main: Action | None = None
        for group, choice in self.moves.items():
            choice.set_items(_MOVES)
            choice.set_value(-1 if group == "pursuers" else 1)
            choice.chosen.connect(self.redraw)
        self.roller.chosen.connect(lambda id: self._pick(id, rolling=True))
        self.opponent.chosen.connect(lambda id: self._pick(id, rolling=False))
        for signal in (self.off_road.clicked, self.conditions.chosen):
            signal.connect(
                lambda: live.do(SetRoad(off_road=self.off_road.isChecked(), conditions=self.conditions.value))
            )
        self.offer.clicked.connect(lambda: self._offered and live.do(self._offered))
        self.on_foot.clicked.connect(lambda: live.do(FightOnFoot()))
        self.button.clicked.connect(self.go_on)

    def go_on(self) -> None:
        if self._driverless:
            SeatsDialog(self.live, self, self._driverless).open()
        elif self._main:
            self.live.do(self._main)

    def _pick(self, id: str, *, rolling: bool) -> None:
        if group := group_of(self.view, id):
            self._picked[group] = id
            self._rolling = group if rolling else self._rolling
        self.redraw()

    def _driver(self, vehicle: Vehicle) -> str:
        return self.view.participant(driver_of(vehicle)).name

    def refresh(self) -> None:
        fight = self.view.fight
        chase = chase_of(fight) if fight and not fight.ended else None
        able = {group: leaders(self.view, group) if chase and not chase.outcome else [] for group in _GROUPS}
        self._main = None
        ready = all(able.values())
        self.form.child(QWidget, "contest").setVisible(ready)
        self.on_foot.setEnabled(chase is not None)
        self.shoot.setEnabled(chase is not None)
        self.ram.setEnabled(bool(chase and not chase.outcome and chase.band == 1))
        branches = self._show_contest(fight, chase, able) if fight and chase and ready else ()
        self._show_status(chase, able)
        idle = [v for g in _GROUPS if not able[g] for v in members(self.view, g)] if chase and not chase.outcome else []
        empty = (v for v in idle if not v.seats and not stoppage(rules_of(self.view), v.wear))
        self._driverless = next((vehicle.id for vehicle in empty), "")
        if chase and not ready and not isinstance(self._offered, TakeSeat):
            self._main = FightOnFoot()
        last = "Leave the chase" if chase and chase.outcome == "escaped" else "Go on, on foot"
        texts = {NextRound: "Next round", FightOnFoot: "Seat a driver…" if self._driverless else last}
        if self._driverless:
            set_note(self.status, f"Nobody is in {self.view.participant(self._driverless).name}.")
        self.button.setText(
            next((text for kind, text in texts.items() if isinstance(self._main, kind)), "Roll for position")
        )
        self.button.setEnabled(self._main is not None)
        self.branches_changed.emit(branches)

    def _show_status(self, chase: Chase | None, able: dict[Group, list[Vehicle]]) -> None:
        view = self.view
        told = ""
        offer = ""
        self._offered = None
        stranded = (
            [(v, who) for group in _GROUPS for v in members(view, group) if (who := relief_driver(view, v))]
            if chase
            else []
        )
        if chase and chase.outcome:
            told = "The quarry has escaped." if chase.outcome == "escaped" else "The quarry is cornered."
        elif stranded:
            vehicle, who = stranded[0]
            told = f"Nobody is driving {vehicle.name}."
            offer = f"{view.participant(who).name} takes the wheel"
            self._offered = TakeSeat(vehicle=vehicle.id, place=DRIVER, who=who)
        elif chase and not all(able.values()):
            told = "The quarry can go no further." if able["pursuers"] else "No pursuer can go on."
        elif chase and may_be_cornered(rules_of(view), chase):
            told = f"{chase.streak} wins running at Range 1."
            offer = "End it: cornered"
            self._offered = Corner()
        set_note(self.status, told)
        self.offer.setText(caption(offer, 260))
        self.offer.setVisible(bool(offer))

    def _show_contest(self, fight: Fight, chase: Chase, able: dict[Group, list[Vehicle]]) -> tuple[Branch, ...]:
        view = self.view
        child = self.form.child
        rulebook = rules_of(self.view)
        rolling = self._rolling or players_group(view)
        groups = (rolling, other_group(rolling))
        own, other = (next((v for v in able[g] if v.id == self._picked.get(g)), able[g][0]) for g in groups)
        for choice, offered, vehicle in ((self.roller, groups, own), (self.opponent, groups[1:], other)):
            choice.set_items((v.id, f"{g.capitalize()}: {self._driver(v)}") for g in offered for v in able[g])
            choice.set_value(vehicle.id)
        self.off_road.setChecked(setting_of(fight).off_road)
        self.conditions.set_items((row.modifier, modifier_text(row)) for row in rulebook.difficulties)
        self.conditions.set_value(setting_of(fight).conditions)
        roll = RollForPosition(
            roller=own.id,
            opponent=other.id,
            pursuers_move=self.moves["pursuers"].value,
            quarry_move=self.moves["quarry"].value,
        )
        self._main = NextRound() if fight.round and chase.rolled == fight.round else roll
        sides = [contender(view, vehicle) for vehicle in (own, other)]
        speed = speed_modifier(rulebook, sides[0], sides[1], chase.terrain.cap)
        values = [{"Drive skill": side.terms[0].value} | {t.name: t.value for t in side.terms[1:]} for side in sides]
        rows = [
            (name, *((number if name == "Drive skill" else signed)(v.get(name, 0)) for v in values))
            for name in values[0] | values[1]
        ]
        classes = " against ".join(str(speed_class(rulebook, side.kmh)) for side in sides)
        totals = (total(sides[0].terms) + speed, total(sides[1].terms))
        heading = ("Modifiers", *(_short_name(self._driver(vehicle)) for vehicle in (own, other)))
        self.terms.set_rows(
            (heading, *rows, (f"Speed class {classes}", signed(speed), "–"), ("Total", *map(number, totals)))
        )
        child(QLabel, "cap").setText(f"{chase.terrain.name}: the speed modifier is capped at {chase.terrain.cap}.")
        needed = total(roll.terms(view))
        self.needed.setText(number(needed))
        child(QLabel, "sum").setText(f"{rulebook.opposed_base} + {number(totals[0])} − {number(totals[1])}")
        wins = chance(needed)
        self.odds.set_odds({"Win": wins, "Lose": 1 - wins, "Critical on 1": chance(1), "Fumble on 20": chance(1)})
        stakes = f"A critical forces a crash check on {self._driver(other)}, a fumble on {self._driver(own)}."
        child(QLabel, "stakes").setText(stakes)
        outcomes = (("Win", wins, groups[0]), ("Lose", 1 - wins, groups[1]))
        return tuple(_branch(title, odds, chase, self.moves[group].value) for title, odds, group in outcomes)
