"""Whoever treats a wound."""

from stocs_desktop.rules.common.values import Count, Value


class Medic(Value):
    """One of the campaign's characters, or, with no id, just a typed skill."""

    id: str = ""
    skill: Count = 0
    tools: bool = True
    facilities: int = 0

    @property
    def key(self) -> str:
        """Nameless medics are told apart by their skill."""
        return self.id or f"skill {self.skill}"
