"""Getting somewhere: what it costs, and how long it takes."""

from math import ceil

from stocs_desktop.rules.common.time import DAY, HOUR, MINUTE
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.vehicles.chassis import Transport


def fare(rulebook: Rulebook, transport: Transport, km: int, *, first_class: bool) -> int:
    """For one traveller, in whole dollars."""
    dollars = ceil(round(transport.fare + transport.per_km * km, 2))
    if first_class:
        dollars *= rulebook.first_class
    return dollars


def travel_seconds(transport: Transport, km: int) -> int:
    """To the next whole minute."""
    seconds = transport.wait_hours * HOUR + km * DAY / transport.km_a_day
    minutes = round(seconds / MINUTE, 6)  # so that a float's error does not add a minute
    return ceil(minutes) * MINUTE


def risks_lameness(rulebook: Rulebook, transport: Transport, load_kg: int) -> bool:
    return transport.horse and load_kg > rulebook.horse_load_kg
