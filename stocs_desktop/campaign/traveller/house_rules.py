"""What a 2D6 rulebook must be, beyond sound cells."""

from collections.abc import Iterator
from typing import Any

from stocs_desktop.campaign.house_rules.particulars import Flaw, Particulars, bands_out_of_order


class TravellerParticulars(Particulars):
    def flaws(self, key: str, value: Any) -> Iterator[Flaw]:
        if key == "range_bands":
            yield from bands_out_of_order(value, [band.times_range for band in value])

    def short_name(self, key: str, name: str) -> str:
        """A speciality goes by what is in its brackets."""
        if key != "skills":
            return ""
        return name.partition(" (")[2].removesuffix(")")


PARTICULARS = TravellerParticulars()
