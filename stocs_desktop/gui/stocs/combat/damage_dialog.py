"""Applying damage that was settled at the table."""

from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.actions.hazards import ApplyDamage
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.fighters import as_fighter
from stocs_desktop.campaign.stocs.injury import guards_of
from stocs_desktop.campaign.stocs.lookups import rules_of, sheet_of
from stocs_desktop.campaign.stocs.narration.combat import blow_text
from stocs_desktop.campaign.text.wording import number
from stocs_desktop.gui.combat.entry_dialogs import DamagePopUp
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.widgets.controls import Choice
from stocs_desktop.rules.common.body import LOCATIONS, PART
from stocs_desktop.rules.stocs.characters.attributes import disability_level
from stocs_desktop.rules.stocs.combat.impact import Threat, counted_layers, weapon_threat
from stocs_desktop.rules.stocs.gear import Harm, Weapon
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.wounds.damage import Blow, severity
from stocs_desktop.rules.stocs.wounds.hit import lasting_aam


def _sources(rulebook: Rulebook) -> list[tuple[tuple[Threat, Harm], str]]:
    return [
        ((Threat(1), "weapon"), "Blade or fall: armour × 1"),
        ((Threat(1, firearm=True), "weapon"), "Rifle: armour × 1"),
        ((Threat(2, firearm=True), "weapon"), "Pistol: armour × 2"),
        ((Threat(4, firearm=True), "weapon"), "Buckshot: armour × 4"),
        ((Threat(rulebook.fragment_armx), "weapon"), f"Fragment: armour × {number(rulebook.fragment_armx)}"),
        ((Threat(0.5), "weapon"), "Penetrating: armour × ½"),
        ((Threat(0), "weapon"), "Already past armour"),
        ((Threat(1), "unarmed"), "Unarmed: wound halved"),
        ((Threat(1), "taser"), "Taser: wound halved, panic check"),
        ((Threat(0), "blast"), "Blast: torso, no armour"),
    ]


def _likely_weapon(view: View, ids: tuple[str, ...]) -> Weapon | None:
    """The actor's. Bare hands are everyone's fallback, so they say little about where the damage came from."""
    if not view.fight or not view.fight.running:
        return None
    actor = view.combatant(view.fight.actor)
    if not actor or actor.vehicle or actor.who in ids:
        return None
    weapon = as_fighter(view, actor.who).weapon
    return None if weapon == rules_of(view).unarmed else weapon


class DamageDialog(DamagePopUp):
    def __init__(self, live: LiveCampaign, parent: QWidget, ids: tuple[str, ...]) -> None:
        super().__init__(live, parent, "stocs/combat/damage", ids)
        child = self.form.child
        weapon = _likely_weapon(live.view, ids)
        self.critical = child(QCheckBox, "critical")
        self.source = child(Choice, "source")
        self.location = child(Choice, "location")
        likely = []
        if weapon and weapon.strikes:
            threat = weapon_threat(rules_of(live.view), weapon)
            likely = [((threat, weapon.harm), f"{weapon.name}: armour × {number(threat.armx)}")]
        self.source.set_items([*likely, *_sources(rules_of(live.view))])
        self.location.set_items([(None, "Roll for it"), *((location, location.capitalize()) for location in LOCATIONS)])
        self.location.setEnabled(not all(live.view.find(Vehicle, who) for who in ids))
        for signal in (self.damage.valueChanged, self.source.chosen, self.location.chosen, self.critical.clicked):
            signal.connect(self._preview)
        self._preview()

    def _action(self) -> ApplyDamage:
        threat, harm = self.source.value
        return ApplyDamage(
            ids=self._ids,
            damage=self.damage.value(),
            location=self.location.value,
            threat=threat,
            harm=harm,
            critical=self.critical.isChecked(),
        )

    def _preview(self) -> None:
        view = self._live.view
        rulebook = rules_of(view)
        action = self._action()
        target = view.participant(self._ids[0])
        location = action.struck or "torso"
        guards = guards_of(view, target.id, action.threat, None if isinstance(target, Vehicle) else location)
        blow = Blow(action.damage, counted_layers(guards), action.critical, action.harm)
        if isinstance(target, Vehicle):
            level = target.chassis.disability_level
            told = f"{blow_text(blow, 1, level, '')}: {number(-severity(blow, 1, level))} VAM"
        else:
            level = disability_level(rulebook, sheet_of(target))
            factor = rulebook.location_factors[PART[location]]
            aam = lasting_aam(severity(blow, factor, level), action.harm)
            where = location.capitalize() if action.struck else "If it is the torso"
            told = f"{where}: {blow_text(blow, factor, level, PART[location])}: {number(-aam)} AAM"
        self.form.child(QLabel, "preview").setText(f"{target.name}. {told}")

    def submit(self) -> None:
        self._live.attempt(self._action())
