"""Making a later action mean, after a correction, what the referee meant by it at the time."""

from typing import NamedTuple, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from stocs_desktop.campaign.model.store import E
from stocs_desktop.campaign.model.view import View

T = TypeVar("T")


class Moments(NamedTuple):
    """The campaign before and after an action as it first happened, and as it stands in the replay."""

    before: View
    after: View
    now: View

    def carried(self, edited: E) -> E:
        """The edit that was made to this row, made to the row as it now stands."""
        old = self.before.find(type(edited), edited.id)
        if not old:
            return edited
        return merged(old, edited, self.now.get(type(edited), edited.id))


def merged(before: T, edited: T, now: T) -> T:
    """The change from `before` to `edited`, made to `now`. An edit carries a whole sheet, old parts and all."""
    if edited == before:
        return now
    if now == before:
        return edited
    if isinstance(before, Struct) and isinstance(edited, Struct) and isinstance(now, Struct):
        fields = zip(asdict(before).items(), asdict(edited).values(), asdict(now).values(), strict=True)
        return cast(T, replace(now, **{name: merged(old, new, present) for (name, old), new, present in fields}))
    if isinstance(before, dict) and isinstance(edited, dict) and isinstance(now, dict):
        values = {key: merged(before.get(key), edited.get(key), now.get(key)) for key in now | edited}
        return cast(T, {key: value for key, value in values.items() if value is not None})
    if isinstance(before, tuple) and isinstance(edited, tuple) and isinstance(now, tuple):
        kept = (item for item in now if item in edited or item not in before)
        return cast(T, (*kept, *(item for item in edited if item not in before and item not in now)))
    return edited
