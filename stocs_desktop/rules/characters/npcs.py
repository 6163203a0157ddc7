"""Making characters quickly. The variety comes from a seeded generator, not from the table's dice."""

from random import Random

from msgspec.structs import replace

from stocs_desktop.rules.characters.attributes import point_cost, points_spent
from stocs_desktop.rules.characters.purchase import skill_points, skill_points_spent, with_level
from stocs_desktop.rules.characters.sheet import ATTRIBUTES, Age, Beast, Job, Sheet
from stocs_desktop.rules.characters.skills import general_skill, level_named
from stocs_desktop.rules.characters.tables import Archetype, Competence
from stocs_desktop.rules.rulebook import Rulebook


def _even_scores(rulebook: Rulebook, points: int) -> Sheet:
    rows = rulebook.point_costs
    value = max((row.score for row in rows if row.cost * len(ATTRIBUTES) <= points), default=rows[0].score)
    return Sheet(stage="draft", method="points", scores=dict.fromkeys(ATTRIBUTES, value))


def blank_sheet(rulebook: Rulebook) -> Sheet:
    """A new draft starts with its points spread evenly, since moving a few is quicker than spending all."""
    return _even_scores(rulebook, rulebook.attribute_points)


def _with_scores(random: Random, rulebook: Rulebook, archetype: Archetype, points: int) -> Sheet:
    """Three quarters of the points go evenly; the rest one step at a time, mostly to what the job needs."""
    sheet = _even_scores(rulebook, points * 3 // 4)
    favoured = archetype.attributes
    weights = {name: 2 + 3 * (len(favoured) - favoured.index(name)) if name in favoured else 2 for name in ATTRIBUTES}
    while weights:
        [name] = random.choices(list(weights), list(weights.values()))
        raised = replace(sheet, scores=sheet.scores | {name: sheet.scores[name] + 1})
        if point_cost(rulebook, raised.scores[name]) is None or points_spent(rulebook, raised) > points:
            del weights[name]
        else:
            sheet = raised
    return sheet


def _with_skills(rulebook: Rulebook, sheet: Sheet, archetype: Archetype, competence: Competence) -> Sheet:
    """Each skill gets its level if the points allow, else the best that they do."""
    for skill, wanted in zip(archetype.skills, competence.levels, strict=False):
        general, ceiling = general_skill(rulebook, skill), level_named(rulebook, wanted).bonus
        levels = [level for level in rulebook.skill_levels if level.bonus <= ceiling and general and general.in_use]
        for level in sorted(levels, key=lambda level: -level.bonus):
            trained = with_level(rulebook, sheet, skill, level.name)
            if skill_points_spent(rulebook, trained) <= skill_points(rulebook, trained):
                sheet = trained
                break
    return sheet


def generate_npc(random: Random, rulebook: Rulebook, archetype: Archetype, competence: Competence) -> Sheet:
    """Built by the same rules as a player character. Gear that the catalogue no longer lists is left out."""
    sheet = _with_scores(random, rulebook, archetype, rulebook.attribute_points * min(competence.points, 100) // 100)
    weapons = {weapon.name: weapon for weapon in rulebook.weapons}
    picked = dict.fromkeys(random.choice(options) for options in archetype.weapons if options)
    base_age = rulebook.base_age.bonus + sum(random.choices(range(1, 11), k=rulebook.base_age.count))
    return replace(
        _with_skills(rulebook, sheet, archetype, competence),
        stage="finished",
        age=Age(base_age, random.randrange(rulebook.ageing_years)),
        job=Job(archetype.name, next(iter(archetype.skills), ""), archetype.job),
        weapons=tuple(weapons[name] for name in picked if name in weapons),
        armour=tuple(piece for piece in rulebook.armour if piece.name in archetype.armour),
    )


def beast_sheet(beast: Beast) -> Sheet:
    return Sheet(
        scores=beast.scores, aptitude=beast.aptitude, animal=beast.animal, weapons=beast.weapons, armour=beast.armour
    )
