"""How near the pursuers of a chase must be to ram."""

from stocs_desktop.rules.stocs.vehicles.chase import Chase
from stocs_desktop.rules.stocs.vehicles.manoeuvres import RAMMING_BAND


def can_ram(chase: Chase) -> bool:
    return not chase.outcome and chase.band == RAMMING_BAND
