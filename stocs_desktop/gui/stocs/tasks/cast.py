"""Who takes part in a task, and the small parts that the tabs share."""

import re
from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.lookups import rules_of, sheet_of
from stocs_desktop.gui.widgets.controls import Choice
from stocs_desktop.rules.stocs.characters.sheet import ATTRIBUTES, Sheet
from stocs_desktop.rules.stocs.characters.skills import skill_for, skill_tree, trained_skills

HELPER_LIMIT = 200


class Cast(QObject):
    """The ticked characters, in the order of ticking."""

    changed = Signal()

    def __init__(self, view: View, parent: QObject) -> None:
        super().__init__(parent)
        self._view = view
        self._ticked: list[str] = []

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(who for who in self._ticked if self._is_available(who))

    def _is_available(self, who: str) -> bool:
        character = self._view.find(Character, who)
        return character is not None and not character.archived

    def set(self, ids: Iterable[str]) -> None:
        self._ticked = list(ids)
        self.changed.emit()

    def toggle(self, who: str) -> None:
        if who in self.ids:
            self.set(other for other in self.ids if other != who)
        else:
            self.set([*self.ids, who])

    def at_hand(self) -> list[Character]:
        """The party, whoever else is ticked, and the people in the fight on screen."""
        view = self._view
        fighting = [combatant.who for combatant in view.present() if not combatant.vehicle]
        people = [view.get(Character, who) for who in dict.fromkeys([*view.party(), *self.ids, *fighting])]
        return [character for character in people if not character.archived]


def offer_skills(choice: Choice, view: View, ids: Iterable[str]) -> None:
    """The campaign's skills, with any that only these people know."""
    known = {skill: 0 for who in ids for skill in trained_skills(sheet_of(view.get(Character, who)))}
    tree = skill_tree(rules_of(view), Sheet(typed_skills=known))
    names = [skill for general, branch in tree.items() for skill in (general, *branch)]
    names += ATTRIBUTES
    choice.set_items((name, name) for name in names)
    choice.type_ahead.other_names = {skill_for(rules_of(view), "first aid"): "first aid"}


def parse_helpers(text: str) -> tuple[int, ...]:
    """Read `7, 3` or `10 × 7`."""
    skills: list[int] = []
    closed_up = re.sub(r"\s*[x×*]\s*", "x", text.lower())
    for piece in re.findall(r"[^\s,;]+", closed_up):
        match = re.fullmatch(r"(?:(?P<count>[0-9]{1,3})x)?(?P<skill>[0-9]{1,2})", piece)
        if not match:
            raise Refusal("Type the helpers’ skills, such as 7, 3. Ten with a skill of 7 are 10 × 7.")
        skills += [int(match["skill"])] * int(match["count"] or 1)
    if len(skills) > HELPER_LIMIT:
        raise Refusal(f"A team can have at most {HELPER_LIMIT} helpers.")
    return tuple(skills)


def helpers_text(skills: Iterable[int]) -> str:
    return ", ".join(f"{count} × {skill}" if count > 1 else str(skill) for skill, count in Counter(skills).items())
