"""A round's drive roll, and ramming."""

from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from stocs_desktop.campaign.engine.order import is_down, turn_order
from stocs_desktop.campaign.model.entities import Combatant
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.driving import Drive, Ram, SetRoad, move_terms
from stocs_desktop.campaign.stocs.check_words import chance_text
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import rules_of, setting_of, stance_of
from stocs_desktop.campaign.stocs.vehicles.chase import group_of
from stocs_desktop.campaign.stocs.vehicles.crew import driver_of, ride_of
from stocs_desktop.campaign.stocs.vehicles.mishaps import crash_check_terms
from stocs_desktop.campaign.text.wording import modifier_text, number
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.widgets.controls import Choice
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.figures import TermsView
from stocs_desktop.rules.common.terms import Terms, total
from stocs_desktop.rules.stocs.vehicles.state import top_speed


class _RollDialog(FormDialog):
    def explain(self, terms: Terms, about: str) -> None:
        child = self.form.child
        self.terms = child(TermsView, "terms")
        self.about = child(QLabel, "about")
        self.terms.set_terms(terms)
        child(QLabel, "needed").setText(number(total(terms)) if terms else "–")
        child(QLabel, "chance").setText(f"Roll d20, at or under: {chance_text(terms)}" if terms else "")
        self.about.setText(about)
        self.ok.setEnabled(bool(terms))


class DriveDialog(_RollDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, id: str) -> None:
        super().__init__(parent, "stocs/vehicles/drive", f"Drive {live.view.participant(id).name}", "Drive", 24)
        self._live = live
        self._id = id
        view = live.view
        child = self.form.child
        self.conditions = child(Choice, "conditions")
        self.off_road = child(QCheckBox, "off_road")
        self.evading = child(QCheckBox, "evading")
        self.conditions.set_items((row.modifier, modifier_text(row)) for row in rules_of(view).difficulties)
        combatant = view.combatant(id)
        self.evading.setChecked(bool(combatant and stance_of(combatant).evading))
        for signal in (self.conditions.chosen, self.off_road.clicked):
            signal.connect(
                lambda: live.do(SetRoad(off_road=self.off_road.isChecked(), conditions=self.conditions.value))
            )
        live.changed.connect(self._refresh)
        self._refresh()
        self.ok.setFocus()

    def _refresh(self) -> None:
        view = self._live.view
        if fight := view.fight:
            self.conditions.set_value(setting_of(fight).conditions)
            self.off_road.setChecked(setting_of(fight).off_road)
        try:
            terms = move_terms(view, self._id)
            vehicle = view.get(Vehicle, self._id)
        except Refusal as refusal:
            self.explain((), str(refusal))
            return
        speed = top_speed(rules_of(view), vehicle.chassis, vehicle.wear)
        saved = chance_text(crash_check_terms(view, vehicle))
        self.explain(
            terms,
            f"Up to {speed} m on a success, half that on a failure. A 20 is a crash check, passed {saved} of the time.",
        )

    def submit(self) -> None:
        self._live.attempt(Drive(vehicle=self._id, evading=self.evading.isChecked()))


class RamDialog(_RollDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, id: str) -> None:
        super().__init__(parent, "stocs/vehicles/ram", f"{live.view.participant(id).name} rams", "Ram", 24)
        self._live = live
        self._id = id
        self._warned = False
        self.target = self.form.child(Choice, "target")
        self.target.set_items(self._targets())
        self.target.currentIndexChanged.connect(self._refresh)
        self._refresh()

    def _targets(self) -> list[tuple[str, str]]:
        """The likeliest come first: another side's, still going, and in the chase."""
        view = self._live.view
        rammer = view.combatant(self._id)

        def unlikeliness(other: Combatant) -> tuple[bool, bool, bool]:
            friendly = rammer is not None and other.side == rammer.side
            return friendly, is_down(view, other), group_of(view, other.who) is None

        order = turn_order(view, view.fight) if view.fight else []
        others = [other for other in order if other.presence == "in" and other.who != self._id]
        targets = []
        for other in sorted(others, key=unlikeliness):
            name = view.participant(other.who).name
            if other.vehicle:
                targets.append((other.who, name))
            elif not ride_of(view, other.who):
                targets.append((other.who, f"{name}, on foot"))
        return targets

    def _refresh(self) -> None:
        try:
            if not self.target.value:
                raise Refusal("There is nothing here to ram.")
            ram = Ram(vehicle=self._id, target=self.target.value)
            self.explain(ram.terms(self._live.view), self._about(ram))
        except Refusal as refusal:
            self.explain((), str(refusal))

    def _driver(self) -> str:
        view = self._live.view
        return view.participant(driver_of(view.get(Vehicle, self._id))).name

    def _about(self, ram: Ram) -> str:
        view = self._live.view
        return (
            f"{self._driver()}, in {view.participant(ram.vehicle).name}, rams {view.participant(ram.target).name}. "
            "A d10, and one more for each point of margin. A failure does one d10 to both, and a 20 only to the rammer."
        )

    def submit(self) -> None:
        """Enter also confirms dice, so one spare press must not ram a second time."""
        ram = Ram(vehicle=self._id, target=self.target.value)
        if ram.is_second_attack(self._live.view) and not self._warned:
            self._warned = True
            raise Refusal(f"{self._driver()} has already attacked this round. Press Enter again to ram as well.")
        self._live.attempt(ram)
