"""What a referee does under the 2D6 rules."""

from msgspec.structs import replace

from stocs_desktop.campaign.actions.roster import names_text, still_standing
from stocs_desktop.campaign.engine.action import Action, Inputs, damage_inputs
from stocs_desktop.campaign.engine.clock import play_out
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.medics import medic_objection, medic_subject
from stocs_desktop.campaign.engine.participants import save_participant
from stocs_desktop.campaign.engine.ranges import ARMS_LENGTH, set_range
from stocs_desktop.campaign.engine.turns import is_surprised
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.events import Reloaded, Who
from stocs_desktop.campaign.model.moments import Moments, merged
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.traveller.bodies import body_of, keep, profile_of, rules_of, tactics_of, weapon_in_hand
from stocs_desktop.campaign.traveller.events import Harmed, RolledProfile, Struck, TendingBegan, Threw, VitalsRuled
from stocs_desktop.campaign.traveller.harm import land_blow, roll_place
from stocs_desktop.campaign.traveller.treatment import patients
from stocs_desktop.rules.common.ammunition import after_firing, after_reloading
from stocs_desktop.rules.common.dice import Ask, Roll
from stocs_desktop.rules.common.medic import Medic
from stocs_desktop.rules.common.terms import Terms, total
from stocs_desktop.rules.traveller.attack import (
    Aim,
    Party,
    Plan,
    armour_terms,
    critical_cause,
    damage_terms,
    net_damage,
    plan_attack,
)
from stocs_desktop.rules.traveller.profile import Characteristic, Profile
from stocs_desktop.rules.traveller.throws import SIDES, Thrown, roll_characteristics, skill_terms, throw
from stocs_desktop.rules.traveller.vitals import Place, Vitals


class Attack(Action, tag="Assail", kw_only=True):
    """An attack on 2D, with the attacker's held weapon."""

    attacker: str
    target: str
    aim: Aim = Aim()
    overrule: bool = False

    def plan(self, view: View) -> Plan:
        fight = view.fight
        own = view.combatant(self.attacker)
        other = view.combatant(self.target)
        if not fight or not own or not other:
            raise Refusal("Choose an attacker and a target from this fight.")
        attacker, target = (Party(body_of(view, c.who), tactics_of(c).stance) for c in (own, other))
        weapon = weapon_in_hand(view, self.attacker)
        return plan_attack(rules_of(view), attacker, target, weapon, self.aim, surprised=is_surprised(fight, own))

    def apply(self, draft: Draft) -> str:
        rulebook = rules_of(draft)
        plan = self.plan(draft)
        if plan.objections and not self.overrule:
            raise Refusal(" ".join(plan.objections))
        body = plan.attacker.body
        weapon = plan.weapon
        victim = plan.target.body.subject.name
        old = draft.member(self.attacker)
        draft.put(replace(old, target=self.target, attacked=draft.open_fight().round))
        set_range(draft, self.attacker, self.target, self.aim.range_m if weapon.range_m else ARMS_LENGTH)
        keep(draft, body.changed(magazines=after_firing(body.vitals.magazines, weapon, 1)))
        locates = rulebook.location_from_attack and not self.aim.called
        label = f"To hit {victim}" + ": location die first" * locates
        thrown = throw(draft.dice, rulebook, "attack", body.subject, label, plan.terms, locates)
        with draft.aside() as effects:
            harm = self._hit(draft, plan, thrown) if thrown.success else None
        event = Struck(
            target=draft.who(self.target),
            harm=harm,
            attacker=draft.who(self.attacker),
            weapon=weapon.name,
            thrown=thrown,
            ranged=bool(weapon.range_m),
            overruled=plan.objections,
        )
        draft.log(event, effects)
        return f"{body.subject.name}’s {'shot' if weapon.range_m else 'attack'}"

    def _hit(self, draft: Draft, plan: Plan, thrown: Thrown) -> Harmed:
        rulebook = rules_of(draft)
        subject = plan.attacker.body.subject
        called = self.aim.called
        dice = plan.weapon.dice
        locates = not rulebook.location_from_attack and not called
        terms = damage_terms(plan, thrown)
        label = (
            "Damage" + (": location die first, then side die" if dice > 1 else ", which also gives location") * locates
        )
        roll = draft.dice.roll(Ask("damage", subject, label, dice, SIDES, total(terms), by_face=locates))
        place = called or roll_place(draft, subject, roll.faces if locates else thrown.roll.faces)
        points = net_damage(rulebook, roll.total + total(terms), thrown.effect)
        blow = Harmed(points, place, roll, terms, dice, critical_cause(rulebook, thrown, called))
        return land_blow(draft, self.target, blow, subject, called=called is not None)

    def inputs(self) -> Inputs:
        return {"victim": self.target, "range_m": self.aim.range_m, "modifier": 0}

    def amended(self, inputs: Inputs, correction: Terms) -> Action:
        aim = replace(self.aim, range_m=inputs["range_m"], extra=self.aim.extra + correction)
        return replace(self, target=inputs["victim"], aim=aim)


class Inflict(Action, tag="Inflict", kw_only=True):
    """Damage from a hit that was rolled by another edition. A critical at a given place is a called shot."""

    ids: tuple[str, ...]
    damage: int
    critical: bool = False
    place: Place | None = None
    called: bool = False
    armour: bool = True

    def terms(self, view: View, who: str) -> Terms:
        return armour_terms(profile_of(view.get(Character, who))) * self.armour

    def points(self, view: View, who: str) -> int:
        return max(0, self.damage + total(self.terms(view, who)))

    def apply(self, draft: Draft) -> str:
        cause = "called shot" if self.called else "at the table" * self.critical
        for who in still_standing(draft, self.ids):
            subject = draft.get(Character, who).subject
            place = self.place or roll_place(draft, subject)
            blow = Harmed(self.points(draft, who), place, Roll(self.damage), self.terms(draft, who), critical=cause)
            with draft.aside() as effects:
                harm = land_blow(draft, who, blow, subject, called=self.called)
            draft.log(Struck(draft.who(who), harm), effects)
        return f"damage to {names_text(draft, self.ids)}"

    def inputs(self) -> Inputs:
        return damage_inputs(self.ids, self.damage, critical=self.critical)

    def amended(self, inputs: Inputs, correction: Terms) -> Action:
        ids = (inputs["victim"],) if "victim" in inputs else self.ids
        return replace(self, ids=ids, damage=inputs["damage"], critical=inputs["critical"])


class Reload(Action, tag="Recharge", kw_only=True):
    """Reload the weapon in hand."""

    who: str

    def apply(self, draft: Draft) -> str:
        body = body_of(draft, self.who)
        weapon = weapon_in_hand(draft, self.who)
        if weapon.id not in body.vitals.magazines.fired:
            raise Refusal(f"{body.subject.name}’s {weapon.name} does not need reloading.")
        draft.must_be_up(self.who)
        keep(draft, body.changed(magazines=after_reloading(body.vitals.magazines, weapon, draft.now)))
        draft.log(Reloaded(draft.who(self.who), weapon.name))
        return f"{body.subject.name}’s reload"


class Treat(Action, tag="Treat", kw_only=True):
    """In a fight the throw comes at the round's end. Out of one, that round passes now."""

    patient: str
    medic: Medic

    def apply(self, draft: Draft) -> str:
        body = body_of(draft, self.patient)
        medic = medic_subject(draft, self.medic).name
        name = body.subject.name
        if not body.vitals.needs_treatment:
            raise Refusal(f"{name} is {'dead' if body.vitals.dead else 'not bleeding, in shock or unconscious'}.")
        if objection := medic_objection(draft, self.medic):
            raise Refusal(objection)
        for who, other in patients(draft):
            if other.id == self.medic.id != "" and who != self.patient:
                raise Refusal(f"{medic} is busy treating {draft.participant(who).name}.")
        keep(draft, body.changed(medic=self.medic))
        if draft.fight and draft.fight.running:
            draft.log(TendingBegan(Who.of(medic_subject(draft, self.medic)), draft.who(self.patient)))
        elif (ends := body_of(draft, self.patient).vitals.round_ends) is not None:
            play_out(draft, ends)
        return f"treating {name}"


class Throw2D(Action, tag="Throw2D", kw_only=True):
    """Any skill or characteristic."""

    who: str
    skill: str
    characteristic: Characteristic
    modifiers: Terms = ()

    def terms(self, view: View) -> Terms:
        return (*skill_terms(rules_of(view), body_of(view, self.who), self.skill, self.characteristic), *self.modifiers)

    def apply(self, draft: Draft) -> str:
        subject = draft.get(Character, self.who).subject
        what = self.skill or self.characteristic
        thrown = throw(draft.dice, rules_of(draft), "task", subject, what, self.terms(draft))
        draft.announce(Threw(draft.who(self.who), what, thrown))
        return f"{subject.name}’s roll"

    def inputs(self) -> Inputs:
        return {"modifier": 0}

    def amended(self, inputs: Inputs, correction: Terms) -> Action:
        return replace(self, modifiers=self.modifiers + correction)


class EditProfile(Action, tag="EditProfile", kw_only=True):
    """`what` names the change for Undo. A run of edits with the same `field` is one step."""

    who: str
    profile: Profile
    what: str
    field: str = ""

    def apply(self, draft: Draft) -> str:
        save_participant(draft, replace(draft.get(Character, self.who), sheet=self.profile))
        keep(draft, body_of(draft, self.who))  # a new END may make a hopeless roll worth making
        return self.what

    @property
    def merge_key(self) -> str:
        return f"{self.who} {self.field}" if self.field else ""

    def rebased(self, moments: Moments) -> Action:
        edited = moments.after.get(Character, self.who)
        return replace(self, profile=profile_of(moments.carried(edited)))


class RollProfile(Action, tag="RollProfile", kw_only=True):
    who: str

    def apply(self, draft: Draft) -> str:
        character = draft.get(Character, self.who)
        profile = replace(profile_of(character), scores=roll_characteristics(draft.dice, character.subject))
        draft.log(RolledProfile(draft.who(self.who), tuple(profile.scores.items())))
        return EditProfile(who=self.who, profile=profile, what=f"rolling {character.name}’s characteristics").apply(
            draft
        )


class RuleOnVitals(Action, tag="RuleOnVitals", kw_only=True):
    """The referee's last word, which calls for no roll. Recovery of scores and blood is entered this way."""

    who: str
    vitals: Vitals
    result: str

    def apply(self, draft: Draft) -> str:
        body = body_of(draft, self.who)
        if self.vitals != body.vitals:
            ruled = replace(body, vitals=self.vitals)
            # A score that is restored past its baseline takes the baseline with it.
            baselines = {name: max(low, ruled.score(name)) for name, low in self.vitals.baselines.items()}
            # The clock stood still for the dead, so their last round's end is long gone.
            keep(draft, ruled.changed(baselines=baselines, round_ends=body.vitals.round_ends))
            draft.log(VitalsRuled(draft.who(self.who), self.result), secret=True)
        return f"the ruling on {body.subject.name}"

    def rebased(self, moments: Moments) -> Action:
        return replace(self, vitals=merged(moments.before.state(self.who), self.vitals, moments.now.state(self.who)))
