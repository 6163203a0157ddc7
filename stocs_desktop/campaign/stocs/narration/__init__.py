"""STOCS events in words. Importing each module registers its words with `narrate`."""

from stocs_desktop.campaign.stocs.narration import attacks, health, sheets, tasks, vehicles

__all__ = ["attacks", "health", "sheets", "tasks", "vehicles"]
