"""The value of a skill. A specialisation is named like `Combat (Firearms)`."""

from stocs_desktop.rules.characters.sheet import Sheet
from stocs_desktop.rules.rulebook import Rulebook

FIREARMS = "Combat (Firearms)"
MELEE = "Combat (Melee)"
UNARMED = "Combat (Unarmed)"
PARAMEDIC = "Medicine (Paramedic)"


def split_skill(skill: str) -> tuple[str, str]:
    """The general skill and the specialisation, which is empty for a general skill."""
    general, _, rest = skill.partition(" (")
    return general, rest.removesuffix(")")


def skill_value(rulebook: Rulebook, sheet: Sheet, skill: str) -> int:
    """An unbought specialisation equals its general skill."""
    general, _ = split_skill(skill)
    typed = sheet.typed_skills
    return typed.get(skill, typed.get(general, sheet.aptitude or rulebook.skill_base))
