"""Starting and ending a fight, and placing someone in it."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QSpinBox, QWidget

from stocs_desktop.campaign.actions.combatants import Arrival, SetPlace, next_fight_number
from stocs_desktop.campaign.actions.fights import EndFight, NewFight
from stocs_desktop.campaign.engine.ruleset import ruleset_of
from stocs_desktop.campaign.model.entities import Character, Combatant
from stocs_desktop.campaign.model.view import View
from stocs_desktop.gui.combat.arrival import ArrivalBox
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.text import tidy
from stocs_desktop.gui.widgets.tick_list import fill_ticks, ticked


class NewFightDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget) -> None:
        super().__init__(parent, "combat/new_fight", "New fight", "Prepare")
        self._live = live
        self.name = self.form.child(QLineEdit, "name")
        self.party = self.form.child(QCheckBox, "party")
        self.name.setPlaceholderText(f"Fight {next_fight_number(live.view)}")

    def submit(self) -> None:
        self._live.attempt(NewFight(name=tidy(self.name.text()), with_party=self.party.isChecked()))


def _name_and_state(view: View, npc: Character) -> str:
    summary = ruleset_of(view).summary(view, npc.id)
    states = [badge.text for badge in summary.states]
    if summary.gauge:
        states.append(summary.gauge.badge.text)
    return f"{npc.name}  ({', '.join(states)})" if states else npc.name


class EndFightDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, npcs: list[Character]) -> None:
        super().__init__(parent, "combat/end_fight", "End fight", "End fight")
        self._live = live
        self.npcs = self.form.child(QListWidget, "npcs")
        view = live.view
        players = filter(None, map(view.combatant, view.party()))
        player_sides = {player.side for player in players}
        for npc in npcs:
            combatant = view.combatant(npc.id)
            is_ally = combatant and combatant.side in player_sides and not view.state(npc.id).dead
            fill_ticks(self.npcs, [(npc.id, _name_and_state(view, npc), not is_ally)])

    def submit(self) -> None:
        self._live.attempt(EndFight(archive=ticked(self.npcs)))


class PlaceDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget, combatant: Combatant) -> None:
        super().__init__(parent, "combat/place", live.view.participant(combatant.who).name, "OK", 30)
        self._live = live
        self._who = combatant.who
        self.alias = self.form.child(QLineEdit, "alias")
        self.initiative = self.form.child(QSpinBox, "initiative")
        self.alias.setText(live.view.alias(combatant.who))
        self.initiative.setValue(-1 if combatant.initiative is None else combatant.initiative)
        arrival = Arrival(combatant.side, combatant.presence == "waiting", combatant.arrives)
        self.arrival = ArrivalBox(live.view, self.form, arrival)

    def submit(self) -> None:
        initiative = None if self.initiative.value() < 0 else self.initiative.value()
        self._live.attempt(
            SetPlace(
                who=self._who, arrival=self.arrival.arrival(), alias=tidy(self.alias.text()), initiative=initiative
            )
        )
