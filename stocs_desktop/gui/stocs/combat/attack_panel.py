"""Setting up a STOCS attack, and seeing its target number and odds before the roll."""

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from stocs_desktop.campaign.stocs.actions.attacks import Attack, Reload
from stocs_desktop.campaign.stocs.actions.stances import TakeAim
from stocs_desktop.campaign.stocs.area import usual_area
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.fighters import as_fighter, weapons_at_hand
from stocs_desktop.campaign.stocs.gear_words import gear_text, harm_text
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.stocs.luck import luck_terms
from stocs_desktop.campaign.stocs.summary import toughness_text
from stocs_desktop.campaign.stocs.vehicles.words import chassis_text
from stocs_desktop.campaign.text.wording import number
from stocs_desktop.gui.combat.attack_panel import AttackPanel
from stocs_desktop.gui.combat.order_model import OrderModel
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.stocs.combat.attack_odds import AttackOdds
from stocs_desktop.gui.stocs.combat.attack_options import AttackOptions
from stocs_desktop.gui.stocs.luck import offer_luck
from stocs_desktop.gui.widgets.controls import ElidedLabel, set_note, set_number
from stocs_desktop.gui.widgets.text import tooltip
from stocs_desktop.rules.common.ammunition import Magazines
from stocs_desktop.rules.common.terms import total
from stocs_desktop.rules.stocs.combat.attack import Fighter, Plan, Shot
from stocs_desktop.rules.stocs.combat.impact import weapon_threat
from stocs_desktop.rules.stocs.explosives.blast import Caught
from stocs_desktop.rules.stocs.explosives.bystanders import catches_bystanders
from stocs_desktop.rules.stocs.explosives.reach import carries_to
from stocs_desktop.rules.stocs.gear import Weapon


class StocsAttackPanel(AttackPanel):
    def __init__(self, live: LiveCampaign, order: OrderModel, parent: QWidget) -> None:
        super().__init__(live, order, "stocs/combat/attack", parent)
        self._held: Weapon | None = None
        self.plan: Plan | None = None
        self.lucky = self.form.child(QCheckBox, "lucky")
        self.options = AttackOptions(self)
        self.odds = AttackOdds(self)
        self.options.aim.clicked.connect(
            lambda on: live.do(
                TakeAim(who=self.attacker.value, target=self.target.value, range_m=self.range.value(), on=on)
            )
        )
        self.options.changed.connect(self.show_plan)
        self.lucky.clicked.connect(self.show_plan)

    def action(self) -> Attack:
        options = self.options
        shot = Shot(
            range_m=self.range.value(),
            called=options.called.value,
            extra=self.extra_terms(),
            options=options.ticked(),
            mode=options.mode.value or "single",
            rounds=options.rounds.value(),
            dose=options.dose.value(),
        )
        return Attack(
            attacker=self.attacker.value,
            target=self.target.value,
            shot=shot,
            overrule=self.overrule.isChecked(),
            lucky=self.lucky.isChecked(),
            neighbours=options.neighbours,
            observer=options.observer.value or "",
        )

    def strike(self) -> None:
        plan = self.plan
        if not plan:
            return
        action = self.action()
        weapon = plan.attacker.weapon
        self.overrule.setChecked(False)
        self.lucky.setChecked(False)
        will_be_refused = bool(plan.objections) and not action.overrule
        if will_be_refused or not catches_bystanders(weapon):
            self.live.do(action)
            return
        from stocs_desktop.gui.stocs.combat.area_dialog import AreaDialog

        self.show_plan()
        known = list(usual_area(plan).caught)
        if weapon.flies and carries_to(rules_of(self.view), weapon, plan.shot.range_m):
            known.append(Caught(action.attacker, plan.shot.range_m))
        AreaDialog(self.live, self, weapon, known, lambda area: replace(action, area=area)).open()

    def reload_weapon(self) -> None:
        if self.plan:
            self.live.do(Reload(who=self.attacker.value))

    def toggle_aim(self) -> None:
        if self.options.aim.isVisible():
            self.options.aim.click()

    def forget_choices(self) -> None:
        self.lucky.setChecked(False)
        self._held = None

    def hideEvent(self, event: QHideEvent) -> None:
        self.odds.stop()
        self._stale = True

    def show_plan(self) -> None:
        attacker = self.attacker.value
        self._show_weapon(as_fighter(self.view, attacker) if attacker else None)
        offer_luck(self.lucky, self.view, attacker if self.ready else "")
        plan = self.action().plan(self.view) if self.ready else None
        if plan and self.lucky.isChecked():
            plan = replace(plan, terms=(*plan.terms, *luck_terms(rules_of(self.view))))
        self.plan = plan
        self.options.show_plan(plan)
        self.odds.ask(plan, self.action())
        if plan:
            asks = catches_bystanders(plan.attacker.weapon)
            self.show_outlook(plan.terms, number(total(plan.terms)), plan.objections, asks=asks)
        else:
            self.show_outlook((), number(0), (), asks=False)
        set_note(self.notes, " ".join(plan.notes) if plan and not plan.objections else "")
        self._show_band(plan)
        self.form.child(ElidedLabel, "target_facts").setText(self._target_facts(plan) if plan else "")

    def _show_band(self, plan: Plan | None) -> None:
        self.range.setEnabled(not (plan and plan.in_chase))
        if plan and plan.in_chase:
            set_number(self.range, plan.shot.range_m)
        band = ""
        if plan and plan.band:
            band = "Chase" if plan.in_chase else plan.band.name
        self.form.child(ElidedLabel, "band").setText(band)

    def _target_facts(self, plan: Plan) -> str:
        if isinstance(plan.target, Fighter):
            return toughness_text(rules_of(self.view), plan.target.person.sheet)
        return chassis_text(self.view.get(Vehicle, self.target.value).chassis)

    def _show_weapon(self, fighter: Fighter | None) -> None:
        if not fighter:
            self.show_weapons((), None, Magazines(), "")
            return
        weapon = fighter.weapon
        who = fighter.subject.id
        as_fired = replace(weapon, armx=weapon_threat(rules_of(self.view), weapon).armx)
        self.show_weapons(weapons_at_hand(self.view, who), weapon, fighter.magazines, harm_text(as_fired))
        if weapon != self._held:
            self._held = weapon
            self.options.take_up(self._order.members[who], weapon)
            self.weapon.setToolTip(tooltip([gear_text(as_fired)]))
