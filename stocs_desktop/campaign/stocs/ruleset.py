"""STOCS lite, as the tracker and the clock see it."""

from collections.abc import Container

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.medics import medic_subject
from stocs_desktop.campaign.engine.ruleset import Badge, RosterSummary, Summary
from stocs_desktop.campaign.model.entities import AnySheet, Character, Combatant
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.aims import lose_aim
from stocs_desktop.campaign.stocs.events.health import Befell, Healed, LimbMended, Rallied
from stocs_desktop.campaign.stocs.fighters import as_fighter
from stocs_desktop.campaign.stocs.injury import has_acted
from stocs_desktop.campaign.stocs.summary import armour_text, danger_badge, limb_text, summarise_condition
from stocs_desktop.campaign.stocs.treatment import (
    as_cared_for,
    break_off_work,
    cases,
    check_for_death,
    drop_patients,
    finish_attempt,
    finish_first_aid,
)
from stocs_desktop.campaign.text.wording import chance_text, number
from stocs_desktop.rules.common.terms import Terms
from stocs_desktop.rules.common.weapons import in_hand
from stocs_desktop.rules.games import AnyRulebook
from stocs_desktop.rules.stocs.characters.legality import Problem, faults
from stocs_desktop.rules.stocs.characters.npcs import blank_sheet
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.combat.order import initiative_terms
from stocs_desktop.rules.stocs.gear import Weapon
from stocs_desktop.rules.stocs.tasks import roll_task
from stocs_desktop.rules.stocs.wounds.condition import Condition, Countdown, Danger, LimbInjury, Treatment, Wound
from stocs_desktop.rules.stocs.wounds.healing import healed_for_a_week
from stocs_desktop.rules.stocs.wounds.hit import CLASS_NAMES, as_victim, death_terms, nerve_terms


def _mortal_wound(condition: Condition, countdown: Countdown) -> tuple[Wound, Danger]:
    return next(pair for pair in condition.dangers() if pair[0].number == countdown.key)


def _first_aid(condition: Condition, countdown: Countdown) -> tuple[Wound, Treatment]:
    return next((w, w.first_aid) for w in condition.wounds if w.first_aid and w.number == countdown.key)


def _limb(condition: Condition, countdown: Countdown) -> LimbInjury:
    return next(limb for limb in condition.limbs if limb.location == countdown.key)


class StocsRuleset:
    headings = ("DEX", "Name and side", "Total AAM", "Wounds", "State", "Bleed-out")

    def __init__(self) -> None:
        self._initiatives: dict[str, tuple[AnyRulebook, AnySheet, str, Terms]] = {}

    def unhurt(self) -> Condition:
        return Condition()

    def blank_sheet(self, view: View) -> Sheet:
        return blank_sheet(view.rulebook)

    def initiative(self, view: View, character: Character, combatant: Combatant) -> Terms:
        """Remembered, since every turn sorts the whole fight more than once."""
        rulebook, sheet, known = view.records.rulebook(), character.stats, self._initiatives.get(character.id)
        if not known or known[0] is not rulebook or known[1] is not sheet or known[2] != combatant.weapon:
            terms = initiative_terms(
                view.rulebook,
                character.sheet,
                in_hand(character.sheet.weapons, view.rulebook.unarmed, combatant.weapon),
            )
            known = self._initiatives[character.id] = (rulebook, sheet, combatant.weapon, terms)
        return known[3]

    def held_weapon(self, view: View, who: str) -> Weapon:
        return as_fighter(view, who).weapon

    def roll_order(self, draft: Draft) -> None:
        pass

    def begin_turn(self, draft: Draft, character: Character) -> None:
        person = draft.person(character.id)
        if person.condition.panicked:
            terms = nerve_terms(draft.rulebook, as_victim(draft.rulebook, person))
            check = roll_task(draft.dice, "rally", person.subject, "Recover from panic", terms)
            if check.success:
                draft.set_condition(character.id, replace(draft.condition(character.id), calms=None))
            draft.log(Rallied(draft.who(character.id), check))

    def drop_out(self, draft: Draft, who: str) -> None:
        drop_patients(draft, who)
        lose_aim(draft, who)
        combatant = draft.combatant(who)
        if combatant and (combatant.stance.moving or combatant.stance.mounted):
            draft.set_stance(combatant, moving=False, mounted=False)
            if combatant.stance.mounted:
                draft.announce(Befell(draft.who(who), "unhorsed"))

    def leave(self, draft: Draft, leaving: Container[str]) -> None:
        break_off_work(draft, leaving)

    def fall_due(self, draft: Draft, character: Character, countdown: Countdown) -> bool:
        who = character.id
        condition = draft.condition(who)
        match countdown.kind:
            case "treatment" | "death":
                wound, danger = _mortal_wound(condition, countdown)
                if countdown.kind == "treatment" and danger.treatment:
                    finish_attempt(draft, character, wound, danger, danger.treatment)
                else:
                    check_for_death(draft, character, wound, danger)
            case "first aid":
                finish_first_aid(draft, character, *_first_aid(condition, countdown))
            case "wake":
                draft.set_condition(who, replace(condition, wakes=None))
                draft.log(Befell(draft.who(who), "wakes"))
            case "calm":
                draft.set_condition(who, replace(condition, calms=None))
                draft.log(Befell(draft.who(who), "calms"))
            case "limb":
                limb = _limb(condition, countdown)
                draft.set_condition(who, condition.with_limb(limb.location, None))
                draft.log(LimbMended(draft.who(who), limb.location))
            case "rest":
                draft.set_condition(who, replace(condition, rests=None))
                draft.log(Befell(draft.who(who), "slept"))
            case "healing":
                healed = healed_for_a_week(draft.rulebook, as_cared_for(draft, who))
                draft.set_condition(who, healed)
                draft.log(Healed(draft.who(who), condition.total_aam, healed.total_aam))
        return True

    def describe(self, view: View, character: Character, countdown: Countdown) -> tuple[Badge, str]:
        name, condition = character.name, view.condition(character.id)
        match countdown.kind:
            case "treatment" | "death":
                _, danger = _mortal_wound(condition, countdown)
                wound_class = CLASS_NAMES[danger.wound_class]
                if countdown.kind == "treatment" and danger.treatment:
                    medic = medic_subject(view, danger.treatment.medic).name
                    return Badge(f"{medic} treats {name}", "accent", "heart-pulse"), f"{wound_class} roll"
                lives = chance_text(death_terms(as_victim(view.rulebook, view.person(character.id))))
                return danger_badge(danger, f"{name}, {wound_class}"), f"{lives} to live"
            case "first aid":
                medic = medic_subject(view, _first_aid(condition, countdown)[1].medic).name
                return Badge(f"{medic} treats {name}", "accent", "bandage"), "First aid roll"
            case "wake":
                return Badge(f"{name} wakes", "warning", "moon"), "Conscious"
            case "calm":
                return Badge(f"{name} calms down", "muted", "triangle-alert"), "At the latest"
            case "rest":
                return Badge(f"{name} is exhausted", "muted", "moon"), "Has slept"
            case "limb":
                return Badge(f"{name}, {limb_text(_limb(condition, countdown))}", "muted", "bone"), "Mends"
            case _:
                mended = (
                    condition.total_aam - healed_for_a_week(view.rulebook, as_cared_for(view, character.id)).total_aam
                )
                return Badge(f"{name} heals", "muted", "bandage"), f"{mended} AAM"

    def busy(self, view: View) -> dict[str, str]:
        """Nursing takes little of the day, so only the other work counts."""
        return {case.medic.id: f"treating {view.participant(case.patient).name}" for case in cases(view, mildest=2)}

    def summary(self, view: View, character: Character) -> Summary:
        condition, acted = view.condition(character.id), has_acted(view, character.id)
        summary = summarise_condition(
            view.rulebook, condition, view.now, has_acted=acted, animal=character.sheet.animal
        )
        if not condition.panicked:
            return summary
        rally = chance_text(nerve_terms(view.rulebook, as_victim(view.rulebook, view.person(character.id))))
        return replace(summary, states=(*summary.states, Badge(f"{rally} to recover")))

    def roster_summary(self, view: View, character: Character) -> RosterSummary:
        sheet, condition = character.sheet, view.condition(character.id)
        marks = (sheet.job.title or "Animal" * bool(sheet.animal), "draft" * (sheet.stage == "draft"))
        dying, aam = bool(condition.dangers()), condition.total_aam
        tired = "Exhausted" * bool(condition.sleepless)
        health = Badge(
            f"{number(-aam)} {'dying' if dying else 'AAM'}" if aam or dying else tired, "danger" if dying else "muted"
        )
        return RosterSummary(marks, health, ", ".join([*(weapon.name for weapon in sheet.weapons), armour_text(sheet)]))

    def faults(self, view: View, character: Character) -> list[Problem]:
        return faults(view.rulebook, character.sheet)
