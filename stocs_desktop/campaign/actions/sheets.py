"""Building and editing characters."""

from random import Random

from msgspec import field
from msgspec.structs import replace

from stocs_desktop.campaign.actions.combatants import Arrival, enlist, unfinished_fight
from stocs_desktop.campaign.actions.rules import set_rule
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.engine.participants import copy_writing, copys_name, numbered_names, save_participant
from stocs_desktop.campaign.model.entities import Character, Portrait, new_id
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.events.sheets import RolledAge, RolledAttributes
from stocs_desktop.campaign.stocs.events.tasks import Met, Rolled
from stocs_desktop.campaign.text.wording import counted
from stocs_desktop.rules.common.terms import Term, Terms
from stocs_desktop.rules.stocs.characters.age import ageing_checks, roll_age, years
from stocs_desktop.rules.stocs.characters.attributes import roll_scores, with_method
from stocs_desktop.rules.stocs.characters.legality import is_rebuilt, is_settled
from stocs_desktop.rules.stocs.characters.npcs import beast_sheet, generate_npc
from stocs_desktop.rules.stocs.characters.person import task_terms
from stocs_desktop.rules.stocs.characters.sheet import Attribute, Sheet
from stocs_desktop.rules.stocs.characters.tables import GeneralSkill
from stocs_desktop.rules.stocs.tasks import roll_task


def put_sheet(draft: Draft, who: str, sheet: Sheet) -> str:
    """Returns their name, for the label."""
    character = draft.get(Character, who)
    save_participant(draft, replace(character, stats=sheet))
    return character.name


def is_locked(character: Character) -> bool:
    """A player's finished build. The referee's own people can be changed at any time."""
    return character.role == "player" and isinstance(character.stats, Sheet) and is_settled(character.stats)


def _must_be_unlocked(character: Character) -> None:
    if is_locked(character):
        raise Refusal(f"{character.name} is finished, and changes by experience. Back to draft is the referee’s say.")


class EditCharacter(Action, tag="EditCharacter"):
    """`what` names the change for Undo. A run of edits with the same `field` is one step."""

    character: Character
    what: str
    field: str = ""

    def apply(self, draft: Draft) -> str:
        old = draft.get(Character, self.character.id)
        if isinstance(old.stats, Sheet) and is_rebuilt(old.stats, self.character.sheet):
            _must_be_unlocked(old)
        save_participant(draft, self.character)
        return self.what

    @property
    def merge_key(self) -> str:
        return f"{self.character.id} {self.field}" if self.field else ""


class Duplicate(Action, tag="Duplicate"):
    who: str
    id: str = field(default_factory=new_id)

    def apply(self, draft: Draft) -> str:
        original = draft.get(Character, self.who)
        save_participant(draft, replace(original, id=self.id, name=copys_name(draft, original.name), archived=False))
        copy_writing(draft, self.who, [self.id])
        if portrait := draft.find(Portrait, self.who):
            draft.put(replace(portrait, id=self.id))
        return f"duplicating {original.name}"


class SetPortrait(Action, tag="SetPortrait"):
    who: str
    jpeg: bytes

    def apply(self, draft: Draft) -> str:
        if self.jpeg:
            draft.put(Portrait(self.who, self.jpeg))
        else:
            draft.remove(Portrait, self.who)
        return f"{draft.get(Character, self.who).name}’s portrait"


class RollAttributes(Action, tag="RollAttributes"):
    who: str

    def apply(self, draft: Draft) -> str:
        character = draft.get(Character, self.who)
        _must_be_unlocked(character)
        scores = roll_scores(draft.dice, draft.rulebook, character.subject)
        draft.log(RolledAttributes(draft.who(self.who), draft.rulebook.attribute_dice, tuple(scores.items())))
        sheet = replace(with_method(character.sheet, "rolled"), scores=scores)
        return f"rolling {put_sheet(draft, self.who, sheet)}’s attributes"


class RollAge(Action, tag="RollAge"):
    who: str

    def apply(self, draft: Draft) -> str:
        character = draft.get(Character, self.who)
        _must_be_unlocked(character)
        old = character.sheet.age
        sheet = replace(character.sheet, age=roll_age(draft.dice, draft.rulebook, character.subject, character.sheet))
        if sheet.age == old:
            raise Refusal("There is nothing left to roll for this age.")
        base = 0 if old.base else sheet.age.base
        checks = tuple(ageing_checks(draft.rulebook, sheet)[len(old.rolls) :])
        draft.log(RolledAge(draft.who(self.who), draft.rulebook.base_age, base, years(sheet.age), checks))
        return f"rolling {put_sheet(draft, self.who, sheet)}’s age"


class RollTask(Action, tag="RollTask"):
    """Any skill or attribute. `lucky` spends a point of experience on it."""

    who: str
    what: str
    modifiers: Terms = ()
    lucky: bool = False

    def apply(self, draft: Draft) -> str:
        person = draft.person(self.who)
        draft.dice.declared = self.lucky
        terms = (*task_terms(draft.rulebook, person, self.what), *self.modifiers)
        check = roll_task(draft.dice, "task", person.subject, self.what, terms)
        draft.announce(Rolled(draft.who(self.who), self.what, check))
        return f"{person.subject.name}’s roll"


class RollAttackChance(Action, tag="RollAttackChance"):
    """Whether an animal that is met attacks."""

    who: str

    def apply(self, draft: Draft) -> str:
        character = draft.get(Character, self.who)
        if not (animal := character.sheet.animal):
            raise Refusal(f"{character.name} is not an animal.")
        terms = (Term("Attack chance", animal.attack_chance),)
        check = roll_task(draft.dice, "attack_chance", character.subject, "Attack chance", terms)
        draft.announce(Met(draft.who(self.who), check))
        return f"{character.name}’s attack chance"


class GenerateNpcs(Action, tag="GenerateNpcs"):
    """`kind` names an archetype or, with no competence, an entry in the bestiary."""

    kind: str
    competence: str = ""
    count: int = 1
    name: str = ""
    group: str = ""
    join: bool = False
    batch: str = field(default_factory=new_id)
    arrival: Arrival = Arrival()

    def ids(self) -> list[str]:
        return [f"{self.batch}.{n}" for n in range(self.count)]

    def _sheet(self, draft: Draft, random: Random) -> Sheet:
        rulebook = draft.rulebook
        if not self.competence:
            return beast_sheet(next(beast for beast in rulebook.bestiary if beast.name == self.kind))
        archetype = next(row for row in rulebook.archetypes if row.name == self.kind)
        competence = next(row for row in rulebook.competences if row.name == self.competence)
        return generate_npc(random, rulebook, archetype, competence)

    def apply(self, draft: Draft) -> str:
        names = numbered_names(draft, self.name or self.kind, self.count)
        names = [self.name] if self.name and self.count == 1 else names
        random = Random(self.batch)
        for id, name in zip(self.ids(), names, strict=True):
            save_participant(draft, Character(id, name, self._sheet(draft, random), "npc", self.group))
        if self.join:
            enlist(draft, unfinished_fight(draft, self.batch), self.ids(), self.arrival)
        return f"making {names[0] if self.count == 1 else counted(self.count, 'NPC')}"


class AddSkill(Action, tag="AddSkill"):
    """A general skill, a specialisation, or both, for everyone in the campaign. It brings Magic into use."""

    general: str
    specialisation: str = ""
    attribute: Attribute = "WIL"
    about: str = ""

    def apply(self, draft: Draft) -> str:
        skills = {skill.name.casefold(): skill for skill in draft.rulebook.skills}
        old = skills.get(self.general.casefold())
        skill = old or GeneralSkill(self.general, self.attribute, self.about, (), origin="house")
        names = {name.casefold(): name for name in (self.specialisation, *skill.specialisations) if name}
        skill = replace(skill, specialisations=tuple(names[key] for key in sorted(names)), in_use=True)
        if skill == old:
            raise Refusal(f"The campaign already has {self.specialisation or self.general}.")
        skills[self.general.casefold()] = skill
        set_rule(draft, "skills", [skills[key] for key in sorted(skills)])
        return f"adding the skill {self.specialisation or self.general}"
