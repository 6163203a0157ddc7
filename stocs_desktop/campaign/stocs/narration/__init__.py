"""STOCS events in words. Importing each module registers its words with `narrate`."""

from stocs_desktop.campaign.stocs.narration import combat, health, sheets, tasks, vehicles

__all__ = ["combat", "health", "sheets", "tasks", "vehicles"]
