"""Setting up a 2D6 attack."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QWidget

from stocs_desktop.campaign.actions.marks import SetStance
from stocs_desktop.campaign.text.wording import capitalised, number, signed
from stocs_desktop.campaign.traveller.actions.combat import Attack, Reload
from stocs_desktop.campaign.traveller.bodies import body_of, rules_of, weapon_in_hand
from stocs_desktop.campaign.traveller.words import arm_text, damage_text, place_text, scores_text, worn_text
from stocs_desktop.gui.combat.attack_panel import ODDS_DELAY_MS, AttackPanel
from stocs_desktop.gui.combat.order_model import OrderModel
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.widgets.controls import Choice, ElidedLabel, set_note
from stocs_desktop.gui.widgets.figures import OddsView
from stocs_desktop.gui.widgets.text import tooltip
from stocs_desktop.rules.common.ammunition import Magazines
from stocs_desktop.rules.common.terms import total
from stocs_desktop.rules.common.weapons import with_bare_hands
from stocs_desktop.rules.traveller.attack import Aim, Plan, attack_chances, called_order
from stocs_desktop.rules.traveller.rulebook import TravellerRulebook
from stocs_desktop.rules.traveller.throws import dice_needed
from stocs_desktop.rules.traveller.vitals import Place

PLACES = (Place("head"), Place("torso"), *(Place(part, side) for part in ("arm", "leg") for side in ("left", "right")))
_OUTCOMES = ("Hit", "Critical", "Wound", "Knock-out", "Bleeding out", "Death")


def called_text(rulebook: TravellerRulebook, place: Place) -> str:
    return f"{capitalised(place_text(place))}: {' → '.join(called_order(rulebook, place.part)[:2])}"


def _band_text(plan: Plan) -> str:
    return plan.band.name if plan.band else "Hand to hand"


def _target_text(plan: Plan) -> str:
    body = plan.target.body
    return f"{scores_text(body)}, {worn_text(body.profile)}"


class TravellerAttackPanel(AttackPanel):
    def __init__(self, live: LiveCampaign, order: OrderModel, parent: QWidget) -> None:
        super().__init__(live, order, "traveller/attack", parent)
        child = self.form.child
        self.plan: Plan | None = None
        self.called = child(Choice, "called")
        self.odds = child(OddsView, "odds")
        self.cover = child(QCheckBox, "cover")
        self.moving = child(QCheckBox, "moving")
        self.on_the_move = child(QCheckBox, "on_the_move")
        self.called.chosen.connect(self.show_plan)
        self.cover.clicked.connect(lambda on: live.do(SetStance(ids=(self.target.value,), part="cover", on=on)))
        self.moving.clicked.connect(lambda on: live.do(SetStance(ids=(self.target.value,), part="moving", on=on)))
        self.on_the_move.clicked.connect(
            lambda on: live.do(SetStance(ids=(self.attacker.value,), part="moving", on=on))
        )
        self._odds_due = QTimer(self, singleShot=True, interval=ODDS_DELAY_MS)
        self._odds_due.timeout.connect(self._show_odds)

    def action(self) -> Attack:
        aim = Aim(self.range.value(), self.called.value, self.extra_terms())
        return Attack(
            attacker=self.attacker.value, target=self.target.value, aim=aim, overrule=self.overrule.isChecked()
        )

    def strike(self) -> None:
        action = self.action()
        self.overrule.setChecked(False)
        self.live.do(action)

    def reload_weapon(self) -> None:
        if self.attacker.value:
            self.live.do(Reload(who=self.attacker.value))

    def forget_choices(self) -> None:
        self.called.set_value(None)

    def show_plan(self) -> None:
        rulebook = rules_of(self.view)
        self._show_weapon_in_hand(rulebook)
        self.called.set_items([(None, "Not called"), *((place, called_text(rulebook, place)) for place in PLACES)])
        plan = self.action().plan(self.view) if self.ready else None
        self.plan = plan
        terms = plan.terms if plan else ()
        self.show_outlook(terms, f"{number(dice_needed(rulebook, terms).number)}+", plan.objections if plan else ())
        for control in (self.cover, self.moving, self.on_the_move, self.called):
            control.setEnabled(plan is not None)
        self.range.setEnabled(bool(plan and plan.band))
        self.form.child(ElidedLabel, "band").setText(_band_text(plan) if plan else "")
        self.form.child(ElidedLabel, "target_facts").setText(_target_text(plan) if plan else "")
        self.cover.setChecked(bool(plan and plan.target.stance.cover))
        self.moving.setChecked(bool(plan and plan.target.stance.moving))
        self.on_the_move.setChecked(bool(plan and plan.attacker.stance.moving))
        sums = f"2D {signed(total(terms))} against {rulebook.task_target}. "
        called = "A called shot that hits is a critical." if self.called.value else "Odds assume the safest split."
        set_note(self.notes, sums + called if plan and not plan.objections else "")
        self._odds_due.start()

    def _show_weapon_in_hand(self, rulebook: TravellerRulebook) -> None:
        who = self.attacker.value
        if not who:
            self.show_weapons((), None, Magazines(), "")
            return
        body = body_of(self.view, who)
        weapon = weapon_in_hand(self.view, who)
        carried = with_bare_hands(body.profile.weapons, rulebook.unarmed)
        self.show_weapons(carried, weapon, body.vitals.magazines, damage_text(weapon))
        self.weapon.setToolTip(tooltip([arm_text(weapon)]))

    def _show_odds(self) -> None:
        chances = attack_chances(rules_of(self.view), self.plan) if self.plan else ()
        self.odds.set_odds(dict(zip(_OUTCOMES, chances, strict=False)))
