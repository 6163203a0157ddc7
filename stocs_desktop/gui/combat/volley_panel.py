"""The NPCs' turns up to the next player character, proposed line by line, and played with one key."""

from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QHeaderView, QLabel, QMenu, QPushButton, QSpinBox, QWidget

from stocs_desktop.campaign.actions.marks import SetSideRange
from stocs_desktop.campaign.actions.volleys import OrderSide
from stocs_desktop.campaign.engine.order import is_out
from stocs_desktop.campaign.maps.marks import AimMarks
from stocs_desktop.campaign.maps.reading import line_of_fire, position_of, sight_between
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.wording import counted
from stocs_desktop.campaign.volleys.plan import VolleyPlan
from stocs_desktop.campaign.volleys.risks import Risks
from stocs_desktop.campaign.volleys.tactician import Intent
from stocs_desktop.gui.combat.order_model import OrderModel
from stocs_desktop.gui.combat.orders import order_choices
from stocs_desktop.gui.combat.volley_model import DEED, WEAPON, VolleyModel
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.widgets.controls import Choice, ElidedLabel, KeyButton, set_note, set_number
from stocs_desktop.gui.widgets.figures import OddsView, TermsView
from stocs_desktop.gui.widgets.keys import command, keep_letters
from stocs_desktop.gui.widgets.rows import RowView
from stocs_desktop.gui.widgets.slices import Slices
from stocs_desktop.gui.widgets.systems import with_own_keys
from stocs_desktop.gui.widgets.text import caption
from stocs_desktop.rules.common.orders import Order
from stocs_desktop.rules.common.terms import nonzero, total

_TRIALS = 1000
_SHORT_VOLLEY = 6  # lines. The rest of a longer one are proposed as they come into view, or after the repaint
_BUDGET_SECONDS = 0.8
_ESTIMATE_DELAY_MS = 120  # a referee who presses Enter at once wants no estimate
_EXTRA = "Referee’s modifier"


class VolleyPanel(Panel):
    ignores_log = True
    marks_changed = Signal()

    def __init__(self, live: LiveCampaign, order: OrderModel, parent: QWidget) -> None:
        super().__init__(live, "combat/volley", parent)
        self._order = order
        self.plan = VolleyPlan(self.view)
        self.model = VolleyModel(self.view, self.plan, self)
        self.marks: AimMarks | None = None  # of the selected line, for the map to draw
        child = self.form.child
        self.lines = child(RowView, "lines")
        self.title = child(QLabel, "title")
        self.side_order = child(Choice, "order")
        self.terms = child(TermsView, "terms")
        self.needed = child(QLabel, "needed")
        self.range = child(QSpinBox, "range")
        self.extra = child(QSpinBox, "extra")
        self.objections = child(QLabel, "objections")
        self.overrule = child(QCheckBox, "overrule")
        self.odds = child(OddsView, "odds")
        self.remark = child(QLabel, "remark")
        self.button = child(KeyButton, "attack")
        self.button.set_key("Enter")
        self.terms.keep_room_for(3)
        self.choices = QMenu(self)
        keep_letters(self.choices)
        self._risks: Risks | None = None
        self._slices = Slices(self)
        self._estimate_due = QTimer(self, singleShot=True, interval=_ESTIMATE_DELAY_MS)
        self._set_up_lines()
        self._connect()

    def _set_up_lines(self) -> None:
        self.lines.attach(self.model, "A volley is proposed when it is an NPC’s turn.")
        self.lines.verticalHeader().setDefaultSectionSize(lines(2.3))
        header = self.lines.horizontalHeader()
        for column, width in ((WEAPON, 6.4), (WEAPON + 1, 2.8)):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(column, lines(width))
        self.lines.setMinimumHeight(lines(2.3))
        command(self.lines, "", partial(self.offer_choices, DEED), "Left")
        command(self.lines, "", partial(self.offer_choices, WEAPON), "Right")

    def _connect(self) -> None:
        self.lines.selectionModel().selectionChanged.connect(self._show_line)
        self.lines.clicked.connect(self._click)
        self.side_order.chosen.connect(self._order_side)
        self.range.valueChanged.connect(lambda metres: self._amend(range_m=metres, disregard=frozenset({"range"})))
        self.extra.valueChanged.connect(lambda value: self._amend(extra=nonzero(_EXTRA, value)))
        self.overrule.clicked.connect(lambda on: self._amend(overrule=on))
        self.form.child(QPushButton, "sides").clicked.connect(self.set_side_range)
        self.form.child(QPushButton, "afresh").clicked.connect(lambda: self._edit(self.plan.propose_afresh))
        self.button.clicked.connect(self.resolve)
        self._estimate_due.timeout.connect(lambda: self._slices.start(self._estimate()))
        self._slices.done.connect(self._show_risks)

    @property
    def line(self) -> Intent | None:
        return self.plan.lines.get(self.lines.selected_key())

    def refresh(self) -> None:
        self.plan.catch_up()
        self._show_plan()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop_estimating()
        self._order.set_volley(())
        self._stale = True

    def _show_plan(self) -> None:
        lines = self.plan.lines
        self.model.show(list(lines))
        self._order.set_volley(tuple(lines))
        self.title.setText(f"{len(lines)} NPCs act in a row" if len(lines) != 1 else "One NPC acts")
        self.button.setText(f"Resolve {counted(len(lines), 'turn')}")
        self.button.setEnabled(bool(lines))
        if not self.line:
            self.lines.select(next((who for who, line in lines.items() if line.target), next(iter(lines), None)))
        self._show_line()
        self._stop_estimating()
        self._risks = Risks(self.view, self.plan.action()) if len(lines) <= _SHORT_VOLLEY else None
        self._show_risks()
        self._estimate_due.start()

    def _show_line(self) -> None:
        if self.model.changing:  # `_show_plan` calls again once the rows have settled
            return
        line = self.line
        appraisal = self.plan.appraisal(line) if line else None
        self._show_order(line)
        self.form.child(QWidget, "detail").setVisible(appraisal is not None)
        objections = appraisal.objections if appraisal else ()
        set_note(self.objections, " ".join(objections))
        self.overrule.setVisible(bool(objections))
        self._show_marks(line)
        if not line or not appraisal:
            return
        self.form.child(ElidedLabel, "caption").setText(self.plan.tactician.roll_caption)
        self.needed.setText(appraisal.needed)
        self.terms.set_terms(appraisal.terms)
        self.overrule.setChecked(line.overrule)
        set_number(self.range, line.range_m)
        set_number(self.extra, total(line.extra))
        self.range.setEnabled(appraisal.option.ranged)
        self.form.child(QPushButton, "sides").setVisible(not sight_between(self.view, line.who, line.target))

    def _show_marks(self, line: Intent | None) -> None:
        marks = None
        if line and line.target:
            sight = sight_between(self.view, line.who, line.target)
            marks = line_of_fire(self.view, line.who, position_of(self.view, line.target), sight)
        if marks != self.marks:
            self.marks = marks
            self.marks_changed.emit()

    def _show_order(self, line: Intent | None) -> None:
        own = self.view.combatant(line.who) if line else None
        fight = self.view.fight
        self.side_order.setEnabled(own is not None)
        if own and fight:
            self.form.child(QLabel, "order_label").setText(caption(own.side, lines(6)))
            self.side_order.set_items(order_choices(self.view, own.side))
            self.side_order.set_value(fight.orders.get(own.side, Order()))

    def _order_side(self, order: Order) -> None:
        if self.line and (own := self.view.combatant(self.line.who)):
            self.plan.propose_afresh()
            self.live.do(OrderSide(side=own.side, order=order))

    # Changing a line

    def _edit(self, change: Callable[[], None]) -> None:
        change()
        self._show_plan()

    def _amend(self, **changes: object) -> None:
        if self.line:
            self._edit(partial(self.plan.change, replace(self.line, **changes)))

    def _click(self, index: QModelIndex) -> None:
        if index.column() in (DEED, WEAPON):
            self.offer_choices(index.column())

    def offer_choices(self, column: int) -> None:
        line = self.line
        if not line:
            return
        self.choices.clear()
        if column == WEAPON and line.way:
            self._offer_arms(line)
        else:
            self._offer_deeds(line)
        cell = self.lines.visualRect(self.model.index(self.model.keys.index(line.who), column))
        self.choices.popup(self.lines.viewport().mapToGlobal(cell.bottomLeft()))

    def _offer(self, text: str, change: Callable[[], None]) -> None:
        self.choices.addAction(caption(text), partial(self._edit, change))

    def _offer_arms(self, line: Intent) -> None:
        for arm in self.plan.arms(line.who):
            if line.deed != "reload" or arm.can_reload:
                self._offer(
                    ", ".join(filter(None, (arm.name, arm.mode, arm.rounds))), partial(self.plan.use, line.who, arm.way)
                )

    def _offer_deeds(self, line: Intent) -> None:
        plan = self.plan
        who = line.who
        own = self._order.members[who]
        for other in self.view.present():
            if other.side != own.side and not is_out(self.view, other):
                self._offer(self.view.participant(other.who).name, partial(plan.turn_on, who, "attack", other.who))
        self.choices.addSeparator()
        if line.deed == "attack" and plan.tactician.has_aiming:
            self._offer("Take aim", partial(plan.change, replace(line, deed="aim")))
        if arm := next((arm for arm in plan.arms(who) if arm.can_reload), None):
            self._offer("Reload", partial(plan.change, Intent(who, "reload", way=arm.way)))
        if own.held_by:
            self._offer("Break free", partial(plan.break_free, who))
        self._offer("Hold fire", partial(plan.change, Intent(who, reason="This turn")))
        self._offer("As proposed", partial(plan.propose_afresh, who))

    def focus_range(self) -> None:
        self.range.setFocus()
        self.range.selectAll()

    def add_modifier(self) -> None:
        self.extra.setFocus()
        self.extra.selectAll()

    def set_side_range(self) -> None:
        line = self.line
        if line and line.target:
            members = self._order.members
            self.plan.propose_afresh(line.who)
            self.plan.forget_ranges()
            self.live.do(
                SetSideRange(side=members[line.who].side, other_side=members[line.target].side, metres=line.range_m)
            )

    def resolve(self) -> None:
        for who, line in self.plan.lines.items():
            appraisal = self.plan.appraisal(line)
            if appraisal and appraisal.objections and not line.overrule:
                self.lines.select(who)
                self.live.refused.emit(Refusal(" ".join(appraisal.objections)))
                return
        if self.plan.lines:
            self.live.do(self.plan.action())

    # What it may do

    def _stop_estimating(self) -> None:
        self._estimate_due.stop()
        self._slices.stop()

    def _estimate(self) -> Generator[None, None, None]:
        for _line in self.plan.lines.values():
            yield
        risks = Risks(self.view, self.plan.action())
        self._risks = risks
        self._show_risks()
        if not self._has_attacks():
            return
        with suppress(Refusal):  # a line is not allowed, and says so itself
            while risks.trials < _TRIALS and self._slices.seconds_spent < _BUDGET_SECONDS:
                risks.try_once()
                yield

    def _has_attacks(self) -> bool:
        return any(line.deed == "attack" for line in self.plan.lines.values())

    def _show_risks(self) -> None:
        risks = self._risks
        attacks = self._has_attacks()
        chances = risks.chances() if risks else dict.fromkeys(Risks.OUTCOMES)
        self.odds.set_odds(chances if attacks else {}, places=0)
        remarks = ["It stops if a player character is hit."] if attacks else []
        if any(map(self.plan.is_guessed, self.plan.lines.so_far)):
            remarks = [with_own_keys("A range with ? is a guess. Press G and type it; Ctrl+G gives it to both sides.")]
        elif risks and risks.trials:
            remarks.insert(0, f"From {risks.trials:,} trials.")
        set_note(self.remark, " ".join(remarks))
