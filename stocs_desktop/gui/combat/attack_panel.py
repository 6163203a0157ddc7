"""Who attacks whom, in either game. Each game's panel adds its own choices, target number and odds."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPushButton, QSpinBox, QWidget

from stocs_desktop.campaign.actions.marks import Ready, SetSideRange, SetStance
from stocs_desktop.campaign.engine.order import is_out
from stocs_desktop.campaign.engine.secrecy import is_player
from stocs_desktop.campaign.maps.marks import AimMarks
from stocs_desktop.campaign.maps.reading import sight_between
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.gui.combat.attack_ranges import AttackRanges
from stocs_desktop.gui.combat.order_model import OrderModel, Turn
from stocs_desktop.gui.combat.targeting import likeliest_target, natural_attacker
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.widgets.controls import Choice, ElidedLabel, KeyButton, set_note, set_number
from stocs_desktop.gui.widgets.figures import TermsView
from stocs_desktop.gui.widgets.text import tidy
from stocs_desktop.rules.common.ammunition import Loaded, Magazines, rounds_left, rounds_to_load, spares_left
from stocs_desktop.rules.common.geometry import Point
from stocs_desktop.rules.common.terms import Terms, nonzero
from stocs_desktop.rules.common.things import Armament

ODDS_DELAY_MS = 30  # odds wait for the repaint, so that they never hold up an action
_USUAL_TERMS = 4


class AttackPanel(Panel):
    """Follows whoever's turn it is. What persists is stored as it is chosen; the rest serves one attack."""

    ignores_log = True
    target_changed = Signal(str)  # chosen here, or taken up from the attacker's memory
    marks_changed = Signal()

    def __init__(self, live: LiveCampaign, order: OrderModel, form: str, parent: QWidget) -> None:
        super().__init__(live, form, parent)
        self._order = order
        self._turn: Turn | None = None
        # Targets that no attack has stored yet. Each holds until something else stores another.
        self._chosen_targets: dict[tuple[str, str], str] = {}
        self._displaced = ""  # the target that left the fight, in case it comes back
        self._struck = False
        self._for_want_of_enemies = False
        self._warned = False
        self.marks: AimMarks | None = None  # for the map to draw
        child = self.form.child
        self.attacker = child(Choice, "attacker")
        self.weapon = child(Choice, "weapon")
        self.target = child(Choice, "target")
        self.range = child(QSpinBox, "range")
        self.extra_value = child(QSpinBox, "extra_value")
        self.extra_name = child(QLineEdit, "extra_name")
        self._extra = child(QWidget, "extra")
        self.sides = child(QPushButton, "sides")
        self.ranges = AttackRanges(self.view, self.attacker, self.target, self.range, self.sides)
        self.overrule = child(QCheckBox, "overrule")
        self.terms = child(TermsView, "terms")
        self.needed = child(QLabel, "needed")
        self.objections = child(QLabel, "objections")
        self.notes = child(QLabel, "notes")
        self.reload = child(QPushButton, "reload")
        self.button = child(KeyButton, "attack")
        self.button.set_key("Enter")
        self.terms.keep_room_for(_USUAL_TERMS)
        self._extra.hide()
        self.attacker.chosen.connect(self._change_attacker)
        self.target.chosen.connect(self._change_target)
        self.ranges.changed.connect(self.show_plan)
        self.sides.clicked.connect(self.set_side_range)
        live.finished.connect(self._after_action)
        self.weapon.chosen.connect(self.choose_weapon)
        for signal in (self.extra_value.valueChanged, self.extra_name.textEdited, self.overrule.clicked):
            signal.connect(self.show_plan)
        child(QPushButton, "add_modifier").clicked.connect(self.add_modifier)
        self.reload.clicked.connect(self.reload_weapon)
        self.button.clicked.connect(self.attack)

    def show_plan(self) -> None:
        raise NotImplementedError

    def forget_choices(self) -> None:
        """The attack has been made, or a new attacker has the panel."""
        raise NotImplementedError

    def strike(self) -> None:
        raise NotImplementedError

    def reload_weapon(self) -> None:
        raise NotImplementedError

    @property
    def ready(self) -> bool:
        return bool(self.attacker.value and self.target.value and self.attacker.value != self.target.value)

    @property
    def wants_spot(self) -> bool:
        """Whether the pointer is aiming a warhead at the map."""
        return False

    def point_at(self, spot: Point) -> None:
        """The pointer has moved over the map."""

    def choose_spot(self, spot: Point) -> None:
        """The map was clicked."""

    def show_marks(self, marks: AimMarks | None) -> None:
        if marks != self.marks:
            self.marks = marks
            self.marks_changed.emit()

    def set_cover(self, on: bool) -> None:
        """Cover that the map gives is overruled for this pair. Any other is the target's own, and stays with them."""
        target = self.target.value
        sight = sight_between(self.view, self.attacker.value, target)
        from_the_map = sight is not None and sight.cover
        if from_the_map:
            self.ranges.heed("cover", on=on)
        if not (on and from_the_map):
            self.live.do(SetStance(ids=(target,), part="cover", on=on))

    def choose_weapon(self, id: str) -> None:
        self.live.do(Ready(who=self.attacker.value, weapon=id))

    def extra_terms(self) -> Terms:
        return nonzero(tidy(self.extra_name.text()) or "Referee’s modifier", self.extra_value.value())

    def attack(self) -> None:
        if self.ready:
            self._warned = False
            self._struck = True
            self.strike()

    def show_outlook(
        self, terms: Terms, needed: str, objections: tuple[str, ...], *, asks: bool = False, verb: str = "Attack"
    ) -> None:
        """`asks` is for an attack that opens a dialog first."""
        self._order.set_target(self.target.value if self.ready and not self.wants_spot else "")
        if self._has_attacked():
            verb += " again"
        self.button.setText(f"{verb}…" if asks else verb)
        self.button.setEnabled(self.ready and (not objections or self.overrule.isChecked()))
        self.overrule.setVisible(bool(objections))
        set_note(self.objections, " ".join(objections) if self.ready else "An attack needs an attacker and a target.")
        self.terms.set_terms(terms)
        self.needed.setText(needed if self.ready else "–")

    def show_weapons(self, weapons: Iterable[Loaded], held: Armament | None, magazines: Magazines, facts: str) -> None:
        self.weapon.set_items((weapon.id, weapon.name) for weapon in weapons)
        self.form.child(ElidedLabel, "weapon_facts").setText(facts)
        self.reload.setVisible(bool(held and held.magazine))
        if held:
            left = rounds_left(magazines, held)
            self.weapon.set_value(held.id)
            can_reload = rounds_to_load(magazines, held) > 0
            self.reload.setEnabled(can_reload)
            rounds = f"{left}/{held.magazine}"
            if (spares := spares_left(magazines, held)) is not None:
                rounds += f" +{spares}"
            self.reload.setText(f"{rounds} Reload" if can_reload else rounds)

    def _has_attacked(self) -> bool:
        fight = self.view.fight
        own = self._order.members.get(self.attacker.value)
        return bool(fight and own and fight.round and own.attacked == fight.round)

    def attack_by_key(self) -> None:
        """Enter also confirms dice and damage, so one spare press must not fire a second shot, or one at a friend."""
        doubt = self._doubt()
        if doubt and not self._warned:
            self._warned = True
            self.live.refused.emit(Refusal(doubt))
        else:
            self.attack()

    def _doubt(self) -> str:
        if self._has_attacked():
            return f"{self.attacker.currentText()} has already attacked this round. Press Enter again for another."
        if self._for_want_of_enemies and self.ready and not self.wants_spot and is_player(self.view, self.target.value):
            return f"There is no enemy to attack. Press Enter again to attack {self.target.currentText()}."
        return ""

    def hideEvent(self, event: QHideEvent) -> None:
        self.show_marks(None)
        self._stale = True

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
        own = members.get(self.attacker.value)
        combatant = members.get(who)
        if not own or not combatant or combatant.presence != "in" or who in (own.who, self.target.value):
            return
        if combatant.side != own.side or all(other.side == own.side for other in members.values()):
            self.target.set_value(who)
            self._note_target()

    def refresh(self) -> None:
        fight = self.view.fight
        present = [c for c in self._order.members.values() if c.presence == "in"]
        names = [(c.who, self.view.participant(c.who).name) for c in present]
        last_attacker = self.attacker.value
        last_target = self.target.value
        self.attacker.set_items(item for item, c in zip(names, present, strict=True) if not c.vehicle)
        self.target.set_items(names)
        turn = Turn(fight.id, fight.round, natural_attacker(self.view, fight, present)) if fight else None
        if turn and (turn != self._turn or self.attacker.value != last_attacker):
            self.attacker.set_value(turn.actor)
            self._turn = turn
            self._take_up()
        elif self._displaced in (c.who for c in present):
            self._set_target(self._displaced)
            self._displaced = ""
        elif self.target.value != last_target:
            self._displaced = self._displaced or last_target or ""
            self._find_target()
        elif self.target.value in (self.attacker.value, None) or self._has_a_better_target():
            self._find_target()
        self.ranges.show(ready=self.ready)
        self.show_plan()

    def _has_a_better_target(self) -> bool:
        members = self._order.members
        own = members.get(self.attacker.value)
        enemies = (c for c in members.values() if own and c.presence == "in" and c.side != own.side)
        return self._for_want_of_enemies and any(not is_out(self.view, enemy) for enemy in enemies)

    def _take_up(self) -> None:
        self._displaced = ""
        self._warned = False
        self._clear_choices()
        self._find_target()

    def _clear_choices(self) -> None:
        self._struck = False
        set_number(self.extra_value, 0)
        self.extra_name.clear()
        self._extra.hide()
        self.overrule.setChecked(False)
        self.forget_choices()

    def _after_action(self) -> None:
        """Before the fight starts, an attack marks nobody as having attacked."""
        fight = self.view.fight
        has_started = bool(fight and fight.round)
        if self._struck and (self._has_attacked() or not has_started):
            self._clear_choices()
            self.redraw()

    def _find_target(self) -> None:
        members = self._order.members
        own = members.get(self.attacker.value)
        if not own:
            return
        remembered = self.view.holder_of(own.who) or self._chosen_targets.get((own.id, own.target), own.target)
        mark = likeliest_target(self.view, own, members.values(), remembered)
        self._for_want_of_enemies = mark.side == own.side and mark.who != remembered
        self._set_target(mark.who)

    def _set_target(self, who: str) -> None:
        self.target.set_value(who)
        self.target_changed.emit(who)

    def _change_attacker(self) -> None:
        self._take_up()
        self.ranges.show(ready=self.ready)
        self.show_plan()

    def _change_target(self, who: str) -> None:
        self._note_target()
        self.target_changed.emit(who)

    def _note_target(self) -> None:
        self._displaced = ""
        if own := self._order.members.get(self.attacker.value):
            self._for_want_of_enemies = False
            self._chosen_targets[own.id, own.target] = self.target.value
        self.ranges.show(ready=self.ready)
        self.show_plan()

    def set_side_range(self) -> None:
        if self.ready:
            members = self._order.members
            self.ranges.forget_typed()
            side = members[self.attacker.value].side
            other_side = members[self.target.value].side
            self.live.do(SetSideRange(side=side, other_side=other_side, metres=self.range.value()))
