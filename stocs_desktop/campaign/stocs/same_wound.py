"""Finding a wound again after a correction."""

from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.moments import Moments
from stocs_desktop.campaign.stocs.lookups import condition_of
from stocs_desktop.rules.stocs.wounds.condition import Wound


def same_wound(moments: Moments, who: str, number: int) -> Wound:
    """Numbers shift when an earlier wound is struck, so it is found by its place and size."""
    old = condition_of(moments.before, who).wound(number)
    wounds = condition_of(moments.now, who).wounds
    alike = [wound for wound in wounds if old and wound.location == old.location]
    if not old or not alike:
        raise Refusal("That wound is no longer there.")
    return min(alike, key=lambda wound: (wound.inflicted != old.inflicted, wound.number != number))
