"""Setting up an attack, and seeing its target number and odds before the roll."""

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QHBoxLayout, QLabel, QLineEdit, QPushButton, QSpinBox, QWidget

from stocs_desktop.campaign.actions.attacks import Attack, Reload
from stocs_desktop.campaign.actions.combatants import Ready, SetStance
from stocs_desktop.campaign.actions.fights import SetDarkness
from stocs_desktop.campaign.entities import Combatant, Fight, Vehicle
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.luck import luck_terms
from stocs_desktop.campaign.stocs.summary import toughness_text, weapon_text
from stocs_desktop.campaign.wording import number
from stocs_desktop.gui.combat.order_model import OrderModel, vehicle_text
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.widgets.controls import Choice, ElidedLabel, KeyButton, set_note, set_number
from stocs_desktop.gui.widgets.figures import OddsView, TermsView
from stocs_desktop.gui.widgets.luck import offer_luck
from stocs_desktop.gui.widgets.text import tidy
from stocs_desktop.rules.body import LOCATIONS
from stocs_desktop.rules.combat.attack import Fighter, Plan, Shot, rounds_left
from stocs_desktop.rules.combat.odds import attack_odds
from stocs_desktop.rules.combat.order import carried_weapons
from stocs_desktop.rules.terms import nonzero, total

_BODY = [(None, "Anywhere"), *((location, f"Called: {location}") for location in LOCATIONS)]
_HULL = [(None, "Anywhere"), ("torso", "Called: weak spot")]


class AttackPanel(Panel):
    """Follows whoever's turn it is. What persists is stored as it is chosen; the rest lasts for the turn."""

    target_changed = Signal(str)  # chosen here, or taken up from the attacker's memory

    def __init__(self, live: LiveCampaign, order: OrderModel, parent: QWidget) -> None:
        super().__init__(live, "combat/attack", parent)
        self._order = order
        self._turn: tuple[str, int, str] | None = None
        self._unfired: dict[str, tuple[str, int]] = {}  # targets and ranges that no attack has stored yet
        self._warned = False
        self.plan: Plan | None = None
        child = self.form.child
        self.attacker, self.weapon, self.target, self.called = (
            child(Choice, name) for name in ("attacker", "weapon", "target", "called")
        )
        self.range, self.extra_value = child(QSpinBox, "range"), child(QSpinBox, "extra_value")
        self.extra_name, self._extra = child(QLineEdit, "extra_name"), child(QWidget, "extra")
        self.aim, self.dark, self.overrule = (child(QCheckBox, name) for name in ("aim", "dark", "overrule"))
        self.lucky = child(QCheckBox, "lucky")
        self.lucky.clicked.connect(self._show_plan)
        self.stances = {part: child(QCheckBox, part) for part in ("prone", "cover", "moving")}
        self.terms, self.odds = child(TermsView, "terms"), child(OddsView, "odds")
        self.needed, self.objections = child(QLabel, "needed"), child(QLabel, "objections")
        self.reload, self.button = child(QPushButton, "reload"), child(KeyButton, "attack")
        self.button.set_key("Enter")
        self._extra.hide()
        # Odds wait for the repaint, so that they never hold up an action.
        self._odds_due = QTimer(self, singleShot=True, interval=20)
        self._odds_due.timeout.connect(self._show_odds)
        self._connect()

    def _connect(self) -> None:
        do = self.live.do
        self.attacker.chosen.connect(self._change_attacker)
        self.target.chosen.connect(self._change_target)
        self.range.valueChanged.connect(self._note_choice)
        self.weapon.chosen.connect(lambda name: do(Ready(self.attacker.value, weapon=name)))
        self.aim.clicked.connect(
            lambda on: do(Ready(self.attacker.value, None, self.target.value, self.range.value(), on))
        )
        self.dark.clicked.connect(lambda on: do(SetDarkness(on)))
        for part, box in self.stances.items():
            box.clicked.connect(lambda on, part=part: do(SetStance((self.target.value,), part, on)))
        for signal in (
            self.called.chosen,
            self.extra_value.valueChanged,
            self.extra_name.textEdited,
            self.overrule.clicked,
        ):
            signal.connect(self._show_plan)
        self.form.child(QPushButton, "add_modifier").clicked.connect(self.add_modifier)
        self.reload.clicked.connect(self.reload_weapon)
        self.button.clicked.connect(self.attack)

    def action(self) -> Attack:
        extra = nonzero(tidy(self.extra_name.text()) or "Referee’s modifier", self.extra_value.value())
        shot = Shot(self.range.value(), self.called.value, extra)
        return Attack(self.attacker.value, self.target.value, shot, self.overrule.isChecked(), self.lucky.isChecked())

    def _has_attacked(self) -> bool:
        fight, own = self.view.fight, self._order.members.get(self.attacker.value)
        return bool(fight and own and fight.round and own.attacked == fight.round)

    def attack_by_key(self) -> None:
        """Enter also confirms dice and damage, so one spare press must not fire a second shot."""
        if self._has_attacked() and not self._warned:
            self._warned = True
            told = f"{self.attacker.currentText()} has already attacked this round. Press Enter again for another."
            self.live.refused.emit(Refusal(told))
        else:
            self.attack()

    def attack(self) -> None:
        if self.plan:
            action, self._warned = self.action(), False
            self.overrule.setChecked(False)
            self.lucky.setChecked(False)
            self.live.do(action)

    def reload_weapon(self) -> None:
        if self.plan:
            self.live.do(Reload(self.attacker.value, self.plan.attacker.weapon.name))

    def add_modifier(self) -> None:
        self._extra.show()
        self.extra_value.setFocus()
        self.extra_value.selectAll()

    def aim_at(self, who: str) -> None:
        """A row was selected. Allies are selected to be helped, so they become targets only by the Target box."""
        members = self._order.members
        own, combatant = members.get(self.attacker.value), members.get(who)
        if not own or not combatant or combatant.presence != "in" or who in (own.who, self.target.value):
            return
        if combatant.side != own.side or all(other.side == own.side for other in members.values()):
            self.target.set_value(who)
            self._note_choice()

    def refresh(self) -> None:
        fight = self.view.fight
        present = [c for c in self._order.members.values() if c.presence == "in"]
        names = [(c.who, self.view.participant(c.who).name) for c in present]
        before = self.attacker.value, self.target.value
        self.attacker.set_items(item for item, c in zip(names, present, strict=True) if not c.vehicle)
        self.target.set_items(names)
        turn = (fight.id, fight.round, self._natural_attacker(fight, present)) if fight else None
        if turn and (turn != self._turn or self.attacker.value != before[0]):
            self.attacker.set_value(turn[2])
            self._turn = turn
            self._take_up()
        elif self.target.value != before[1] or self.target.value == self.attacker.value:
            self._take_up()
        self._show_plan()

    def _natural_attacker(self, fight: Fight, present: list[Combatant]) -> str:
        """The actor; during a vehicle's turn or before the fight, the next person to act."""
        people = [c for c in present if not c.vehicle]
        if any(c.who == fight.actor for c in people):
            return fight.actor
        return next((c.who for c in people if c.acted < max(1, fight.round) and not self.view.is_down(c)), "")

    def _take_up(self) -> None:
        """Go back to the attacker's last target while it stands, else to the first enemy."""
        members = self._order.members
        if not (own := members.get(self.attacker.value)):
            return
        remembered, range_m = self._unfired.get(own.id, (own.target, own.range_m))
        others = [c for c in members.values() if c.presence == "in" and c is not own]
        others.sort(key=lambda c: (c.side == own.side, c.vehicle))
        standing = (c for c in others if c.side != own.side and not self.view.is_down(c))
        mark = members.get(remembered)
        if not mark or mark not in others or self.view.is_down(mark):
            mark = next(standing, mark if mark in others else next(iter(others), own))
        if range_m is None:
            range_m = mark.range_m if mark.target == own.who and mark.range_m is not None else Shot().range_m
        self.target.set_value(mark.who)
        set_number(self.range, range_m)
        set_number(self.extra_value, 0)
        self.extra_name.clear()
        self._extra.hide()
        self.called.set_value(None)
        self.overrule.setChecked(False)
        self.lucky.setChecked(False)
        self._warned = False
        self.target_changed.emit(mark.who)

    def _change_attacker(self) -> None:
        self._take_up()
        self._show_plan()

    def _change_target(self, who: str) -> None:
        self._note_choice()
        self.target_changed.emit(who)

    def _note_choice(self) -> None:
        if own := self._order.members.get(self.attacker.value):
            self._unfired[own.id] = (self.target.value, self.range.value())
        self._show_plan()

    def _show_plan(self) -> None:
        attacker, target = self.attacker.value, self.target.value
        ready = bool(attacker and target and attacker != target)
        vehicle = self.view.find(Vehicle, target) if ready else None
        self.called.set_items(_HULL if vehicle else _BODY)
        offer_luck(self.lucky, self.view, attacker if ready else "")
        plan = self.action().plan(self.view) if ready else None
        if plan and self.lucky.isChecked():
            plan = replace(plan, terms=(*plan.terms, *luck_terms(self.view.rulebook)))
        self.plan = plan
        self.button.setText("Attack again" if self._has_attacked() else "Attack")
        self._order.set_target(target if ready else "")
        self.button.setEnabled(bool(plan and (not plan.objections or self.overrule.isChecked())))
        self.overrule.setVisible(bool(plan and plan.objections))
        set_note(self.objections, " ".join(plan.objections) if plan else "An attack needs an attacker and a target.")
        self.terms.set_terms(plan.terms if plan else ())
        self.needed.setText(number(total(plan.terms)) if plan else "–")
        for control in (self.weapon, self.range, self.aim, self.called, self.dark, *self.stances.values()):
            control.setEnabled(ready)
        self._odds_due.start()
        child = self.form.child
        if not plan:
            self.reload.hide()
            self.weapon.set_items([])
            for name in ("weapon_facts", "target_facts", "band"):
                child(ElidedLabel, name).setText("")
            return
        person, weapon, rulebook = plan.attacker.person, plan.attacker.weapon, self.view.rulebook
        self.weapon.set_items((item.name, item.name) for item in carried_weapons(rulebook, person.sheet))
        self.weapon.set_value(weapon.name)
        left = rounds_left(person.condition, weapon)
        child(ElidedLabel, "weapon_facts").setText(weapon_text(weapon))
        self.reload.setVisible(weapon.magazine > 0)
        self.reload.setEnabled(left < weapon.magazine)
        self.reload.setText(f"{left}/{weapon.magazine}" + (" Reload" if left < weapon.magazine else ""))
        if isinstance(plan.target, Fighter):
            child(ElidedLabel, "target_facts").setText(toughness_text(rulebook, plan.target.person.sheet))
        elif vehicle:
            child(ElidedLabel, "target_facts").setText(vehicle_text(vehicle))
        child(ElidedLabel, "band").setText(plan.band)
        if self.range.isHidden() == weapon.ranged:
            child(QFormLayout, "choices").setRowVisible(child(QHBoxLayout, "range_row"), weapon.ranged)
        self.aim.setChecked(plan.attacker.stance.aiming)
        self.dark.setChecked(bool(self.view.fight and self.view.fight.dark))
        for part, box in self.stances.items():
            box.setChecked(getattr(plan.target.stance, part))

    def _show_odds(self) -> None:
        if not self.plan:
            self.odds.set_odds({})
            return
        odds = attack_odds(self.view.rulebook, self.plan)
        person = isinstance(self.plan.target, Fighter)
        names = ("Hit", "Wound", "Knock-out", "Mortal wound") if person else ("Hit", "Damage", "Crash check", "Wreck")
        self.odds.set_odds(dict(zip(names, (odds.hit, odds.wound, odds.knock_out, odds.mortal), strict=True)))
