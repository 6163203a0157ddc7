"""Attacks, and damage that was settled at the table."""

from msgspec.structs import replace

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.actions.roster import names_text
from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Character, Combatant, Fight, Vehicle, combatant_id
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.events import Attacked, Damaged, Noted, Strike
from stocs_desktop.campaign.stocs.injury import land, protection
from stocs_desktop.campaign.turns import is_surprised
from stocs_desktop.campaign.view import View
from stocs_desktop.rules.body import Location
from stocs_desktop.rules.combat.attack import (
    Fighter,
    Plan,
    Shot,
    VehicleTarget,
    damage_bonuses,
    plan_attack,
)
from stocs_desktop.rules.combat.order import held_weapon
from stocs_desktop.rules.dice import Subject
from stocs_desktop.rules.gear import Harm
from stocs_desktop.rules.tasks import roll_task
from stocs_desktop.rules.wounds.damage import Blow, roll_damage, roll_location


def _fighter(view: View, fight: Fight, who: str) -> Fighter:
    combatant, person = view.get(Combatant, combatant_id(fight.id, who)), view.person(who)
    weapon = held_weapon(view.rulebook, person.sheet, combatant.weapon)
    return Fighter(person, weapon, combatant.stance, is_surprised(fight, combatant))


def _location(draft: Draft, who: str, called: Location | None, roller: Subject) -> Location | None:
    if called or draft.find(Vehicle, who):
        return called
    return roll_location(draft.dice, draft.rulebook, roller)


class Attack(Action):
    """With the attacker's held weapon. One action covers the roll to hit and all that follows."""

    attacker: str
    target: str
    shot: Shot = Shot()
    overrule: bool = False
    lucky: bool = False

    def plan(self, view: View) -> Plan:
        fight = view.fight
        if not fight or not view.combatant(self.attacker) or not (mark := view.combatant(self.target)):
            raise Refusal("Choose an attacker and a target from this fight.")
        target: Fighter | VehicleTarget
        if vehicle := view.find(Vehicle, self.target):
            target = VehicleTarget(Subject(vehicle.id, vehicle.name), vehicle.chassis, vehicle.vam, mark.stance)
        else:
            target = _fighter(view, fight, self.target)
        return plan_attack(view.rulebook, _fighter(view, fight, self.attacker), target, self.shot, dark=fight.dark)

    def apply(self, draft: Draft) -> str:
        plan, rulebook = self.plan(draft), draft.rulebook
        if plan.objections and not self.overrule:
            raise Refusal(" ".join(plan.objections))
        subject, weapon, victim = plan.attacker.subject, plan.attacker.weapon, plan.target.subject.name
        self._remember(draft, plan)
        draft.dice.declared = self.lucky
        check = roll_task(draft.dice, "attack", subject, f"To hit {victim}", plan.terms)
        strikes: tuple[Strike, ...] = ()
        if check.success:
            location = _location(draft, self.target, self.shot.called, subject)
            bonuses = damage_bonuses(rulebook, plan.attacker, check)
            damage = roll_damage(draft.dice, rulebook, subject, weapon.damage, bonuses)
            layers = protection(draft, self.target, location, weapon.armx)
            blow = Blow(damage.total, layers, check.critical, weapon.harm)
            strikes = (land(draft, self.target, blow, location, damage),)
        event = Attacked(subject.name, victim, weapon.name, check, weapon.ranged, strikes, plan.objections)
        draft.log(event, [self.attacker, self.target])
        return f"{subject.name}’s {'shot' if weapon.ranged else 'attack'}"

    def _remember(self, draft: Draft, plan: Plan) -> None:
        fight, weapon = draft.open_fight(), plan.attacker.weapon
        combatant = draft.get(Combatant, combatant_id(fight.id, self.attacker))
        range_m = self.shot.range_m if weapon.ranged else combatant.range_m
        draft.put(replace(combatant, target=self.target, range_m=range_m, attacked=fight.round))
        if weapon.magazine:
            condition = draft.condition(self.attacker)
            fired = min(weapon.magazine, condition.rounds_fired.get(weapon.name, 0) + 1)
            draft.set_condition(
                self.attacker, replace(condition, rounds_fired=condition.rounds_fired | {weapon.name: fired})
            )


class Reload(Action):
    who: str
    weapon: str

    def apply(self, draft: Draft) -> str:
        name, condition = draft.get(Character, self.who).name, draft.condition(self.who)
        if self.weapon not in condition.rounds_fired:
            raise Refusal(f"{name}’s {self.weapon} does not need reloading.")
        fired = {weapon: count for weapon, count in condition.rounds_fired.items() if weapon != self.weapon}
        draft.set_condition(self.who, replace(condition, rounds_fired=fired))
        draft.log(Noted(f"{name} reloads", self.weapon), [self.who])
        return f"{name}’s reload"


class ApplyDamage(Action):
    """An ArmX of 0 ignores armour. With no location, it is rolled; a blast always strikes the torso."""

    ids: tuple[str, ...]
    damage: int
    location: Location | None = None
    armx: float = 1.0
    harm: Harm = "weapon"
    critical: bool = False

    @property
    def struck(self) -> Location | None:
        return "torso" if self.harm == "blast" else self.location

    def blow(self, view: View, who: str, location: Location | None) -> Blow:
        return Blow(self.damage, protection(view, who, location, self.armx), self.critical, self.harm)

    def apply(self, draft: Draft) -> str:
        for who in self.ids:
            target = draft.participant(who)
            location = None
            if isinstance(target, Character):
                location = _location(draft, who, self.struck, target.subject)
            strike = land(draft, who, self.blow(draft, who, location), location)
            draft.log(Damaged(target.name, (strike,)), [who])
        return f"damage to {names_text(draft, self.ids)}"
