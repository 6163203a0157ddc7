"""Every action, a module for each part of the game."""

from stocs_desktop.campaign.actions import (
    attacks,
    care,
    chases,
    combatants,
    driving,
    fights,
    garage,
    gear,
    hazards,
    overrides,
    rewards,
    roster,
    rules,
    sheets,
    time,
    turns,
)

__all__ = [
    "attacks",
    "care",
    "chases",
    "combatants",
    "driving",
    "fights",
    "garage",
    "gear",
    "hazards",
    "overrides",
    "rewards",
    "roster",
    "rules",
    "sheets",
    "time",
    "turns",
]
