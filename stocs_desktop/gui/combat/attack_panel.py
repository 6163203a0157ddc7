"""Setting up an attack, and seeing its target number and odds before the roll."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPushButton, QSpinBox, QWidget

from stocs_desktop.campaign.actions.attacks import Attack, Reload
from stocs_desktop.campaign.actions.combatants import Ready
from stocs_desktop.campaign.entities import Combatant, Fight, Vehicle
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.gear_words import gear_text, harm_text
from stocs_desktop.campaign.luck import luck_terms
from stocs_desktop.campaign.stocs.fighters import as_fighter, weapons_at_hand
from stocs_desktop.campaign.stocs.summary import toughness_text
from stocs_desktop.campaign.stocs.warheads import reaches, usual_area
from stocs_desktop.campaign.vehicles.words import chassis_text
from stocs_desktop.campaign.wording import number
from stocs_desktop.gui.combat.area_dialog import AreaDialog
from stocs_desktop.gui.combat.attack_odds import AttackOdds
from stocs_desktop.gui.combat.attack_options import AttackOptions
from stocs_desktop.gui.combat.order_model import OrderModel
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.widgets.controls import Choice, ElidedLabel, KeyButton, set_note, set_number
from stocs_desktop.gui.widgets.figures import TermsView
from stocs_desktop.gui.widgets.luck import offer_luck
from stocs_desktop.gui.widgets.text import tidy, tooltip
from stocs_desktop.rules.combat.ammunition import rounds_left
from stocs_desktop.rules.combat.attack import Fighter, Plan, Shot
from stocs_desktop.rules.explosives.blast import Caught
from stocs_desktop.rules.gear import Weapon
from stocs_desktop.rules.terms import nonzero, total


class AttackPanel(Panel):
    """Follows whoever's turn it is. What persists is stored as it is chosen; the rest lasts for the turn."""

    target_changed = Signal(str)  # chosen here, or taken up from the attacker's memory

    def __init__(self, live: LiveCampaign, order: OrderModel, parent: QWidget) -> None:
        super().__init__(live, "combat/attack", parent)
        self._order = order
        self._turn: tuple[str, int, str] | None = None
        self._unfired: dict[str, tuple[str, int]] = {}  # targets and ranges that no attack has stored yet
        self._held: Weapon | None = None
        self._warned = False
        self.plan: Plan | None = None
        child = self.form.child
        self.attacker, self.weapon, self.target = (child(Choice, name) for name in ("attacker", "weapon", "target"))
        self.range, self.extra_value = child(QSpinBox, "range"), child(QSpinBox, "extra_value")
        self.extra_name, self._extra = child(QLineEdit, "extra_name"), child(QWidget, "extra")
        self.lucky, self.overrule = child(QCheckBox, "lucky"), child(QCheckBox, "overrule")
        self.terms, self.needed = child(TermsView, "terms"), child(QLabel, "needed")
        self.objections, self.notes = child(QLabel, "objections"), child(QLabel, "notes")
        self.reload, self.button = child(QPushButton, "reload"), child(KeyButton, "attack")
        self.options, self.odds = AttackOptions(self), AttackOdds(self)
        self.button.set_key("Enter")
        self._extra.hide()
        self._connect()

    def _connect(self) -> None:
        do = self.live.do
        self.attacker.chosen.connect(self._change_attacker)
        self.target.chosen.connect(self._change_target)
        self.range.valueChanged.connect(self._note_choice)
        self.weapon.chosen.connect(lambda name: do(Ready(self.attacker.value, weapon=name)))
        self.options.aim.clicked.connect(
            lambda on: do(Ready(self.attacker.value, None, self.target.value, self.range.value(), on))
        )
        for signal in (
            self.options.changed,
            self.extra_value.valueChanged,
            self.extra_name.textEdited,
            self.lucky.clicked,
            self.overrule.clicked,
        ):
            signal.connect(self._show_plan)
        self.form.child(QPushButton, "add_modifier").clicked.connect(self.add_modifier)
        self.reload.clicked.connect(self.reload_weapon)
        self.button.clicked.connect(self.attack)

    def action(self) -> Attack:
        options = self.options
        extra = nonzero(tidy(self.extra_name.text()) or "Referee’s modifier", self.extra_value.value())
        shot = Shot(
            self.range.value(),
            options.called.value,
            extra,
            options.ticked(),
            options.mode.value or "single",
            options.rounds.value(),
        )
        overrule, lucky = self.overrule.isChecked(), self.lucky.isChecked()
        return Attack(
            self.attacker.value,
            self.target.value,
            shot,
            overrule,
            lucky,
            options.neighbours,
            options.observer.value or "",
        )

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
        if not (plan := self.plan):
            return
        action, weapon, self._warned = self.action(), plan.attacker.weapon, False
        self.overrule.setChecked(False)
        self.lucky.setChecked(False)
        if not (weapon.bursts or weapon.backblast) or (plan.objections and not action.overrule):
            self.live.do(action)
            return
        self._show_plan()
        known = list(usual_area(plan).caught)
        if weapon.flies and reaches(self.view.rulebook, weapon, plan.shot.range_m):
            known.append(Caught(action.attacker, plan.shot.range_m))
        AreaDialog(self.live, self, weapon, known, lambda area: replace(action, area=area)).open()

    def reload_weapon(self) -> None:
        if self.plan:
            self.live.do(Reload(self.attacker.value))

    def toggle_aim(self) -> None:
        if self.options.aim.isVisible():
            self.options.aim.click()

    def focus_range(self) -> None:
        self.range.setFocus()
        self.range.selectAll()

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

    def hideEvent(self, event: QHideEvent) -> None:
        self.odds.stop()
        self._stale = True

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
        chasing = bool(self.view.fight and self.view.fight.chase)
        others.sort(key=lambda c: (c.side == own.side, c.vehicle != chasing))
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
        self.overrule.setChecked(False)
        self.lucky.setChecked(False)
        self._warned, self._held = False, None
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
        self._show_weapon(as_fighter(self.view, attacker) if attacker else None)
        offer_luck(self.lucky, self.view, attacker if ready else "")
        plan = self.action().plan(self.view) if ready else None
        if plan and self.lucky.isChecked():
            plan = replace(plan, terms=(*plan.terms, *luck_terms(self.view.rulebook)))
        self.plan = plan
        self.options.show_plan(plan)
        self.odds.ask(plan, self.action())
        self._order.set_target(target if ready else "")
        asks = plan and (plan.attacker.weapon.bursts or plan.attacker.weapon.backblast)
        self.button.setText(("Attack again" if self._has_attacked() else "Attack") + "…" * bool(asks))
        self.button.setEnabled(bool(plan and (not plan.objections or self.overrule.isChecked())))
        self.overrule.setVisible(bool(plan and plan.objections))
        set_note(self.objections, " ".join(plan.objections) if plan else "An attack needs an attacker and a target.")
        set_note(self.notes, " ".join(plan.notes) if plan and not plan.objections else "")
        self.terms.set_terms(plan.terms if plan else ())
        self.needed.setText(number(total(plan.terms)) if plan else "–")
        self.range.setEnabled(not (plan and plan.in_chase))
        if plan and plan.in_chase:
            set_number(self.range, plan.shot.range_m)
        band = "" if not plan or not plan.band else "Chase" if plan.in_chase else plan.band.name
        self.form.child(ElidedLabel, "band").setText(band)
        facts = ""
        if plan and isinstance(plan.target, Fighter):
            facts = toughness_text(self.view.rulebook, plan.target.person.sheet)
        elif plan:
            facts = chassis_text(self.view.get(Vehicle, target).chassis)
        self.form.child(ElidedLabel, "target_facts").setText(facts)

    def _show_weapon(self, fighter: Fighter | None) -> None:
        facts, weapon = self.form.child(ElidedLabel, "weapon_facts"), fighter.weapon if fighter else None
        self.reload.setVisible(bool(weapon and weapon.magazine))
        if not fighter or not weapon:
            self.weapon.set_items([])
            facts.setText("")
            return
        self.weapon.set_items((item.name, item.name) for item in weapons_at_hand(self.view, fighter.subject.id))
        self.weapon.set_value(weapon.name)
        if weapon != self._held:
            self._held = weapon
            self.options.take_up(self._order.members[fighter.subject.id], weapon)
            self.weapon.setToolTip(tooltip([gear_text(weapon)]))
        facts.setText(harm_text(weapon))
        left = rounds_left(fighter.magazines, weapon)
        self.reload.setEnabled(left < weapon.magazine)
        self.reload.setText(f"{left}/{weapon.magazine}" + " Reload" * (left < weapon.magazine))
