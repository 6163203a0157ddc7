"""Doing a task in less than its full time."""

from stocs_desktop.rules.stocs.teamwork import Pace


def can_keep_pace(pace: Pace, workers: int) -> bool:
    """Anyone can halve the time, but only a team can do better."""
    return pace <= 2 or workers > 1


def seconds_at_pace(full_seconds: int, pace: Pace) -> int:
    return full_seconds // pace
