"""The part of the log that a recap can use, in the order of the game clock."""

from collections.abc import Iterator
from sys import intern

from stocs_desktop.campaign.journal.casualties import casualties, load_casualties
from stocs_desktop.campaign.model.entities import Correction, Listing
from stocs_desktop.campaign.model.entries import Entry, TimePassed, with_effects
from stocs_desktop.campaign.model.events import FightBegan, FightEnded, Section, Wrote
from stocs_desktop.campaign.model.store import Store
from stocs_desktop.campaign.model.view import View
from stocs_desktop.rules.common.time import DAY
from stocs_desktop.rules.common.values import Value

_PAGE = 40


class Place(Value, order=True, gc=False):
    time: int
    number: int  # of the log's entry
    part: int  # among all that is nested in it


class Moment(Value, gc=False):
    """Enough of an entry to find its scene. The entries of a long campaign would not fit in memory."""

    place: Place
    fight: str  # if it was in one
    round: int
    is_story: bool
    line: str  # the referee's own words


def place_of(moment: Moment) -> Place:
    return moment.place


def _fight_of(entry: Entry) -> str:
    """Every entry bears the id of the fight on screen, however long ago that ended."""
    if entry.round > 0 or isinstance(entry.event, FightBegan | FightEnded):
        return intern(entry.fight)  # or each moment would keep a copy
    return ""


def _moment(entry: Entry, number: int, part: int) -> Moment:
    event = entry.event
    line = event.text if isinstance(event, Wrote) else ""
    return Moment(Place(entry.time, number, part), _fight_of(entry), entry.round, event.recap is Section.STORY, line)


def _parts(cause: Entry) -> Iterator[Entry]:
    for entry, _ in with_effects(cause):
        if isinstance(entry.event, TimePassed):
            for inner in entry.event.entries:
                yield from _parts(inner)
        else:
            yield entry


def entry_of(store: Store, moment: Moment) -> Entry:
    [(_, cause)] = store.log(1, moment.place.number + 1)
    return list(_parts(cause))[moment.place.part]


def whole_days(newest_first: list[Moment]) -> list[Moment]:
    """Of a log that has been read only so far back, the days that have been read whole."""
    if not newest_first:
        return []
    unfinished = newest_first[-1].place.time // DAY
    if newest_first[0].place.time // DAY <= unfinished:
        return []
    return sorted((moment for moment in newest_first if moment.place.time // DAY > unfinished), key=place_of)


class Chronicle:
    """It reads the log once, and afterwards only what has been added."""

    def __init__(self, store: Store) -> None:
        load_casualties(View(store).game)
        self._store = store
        self.moments: list[Moment] = []
        self._newest = 0
        self._corrections: list[Listing] = []

    def _still_stands(self) -> bool:
        """Whether all that it has read is still in the log, neither undone nor corrected."""
        store = self._store
        if store.listings(Correction) != self._corrections or self._newest > store.newest_entry():
            return False
        return [number for number, _ in store.log(1, self._newest + 1)] == [self._newest]

    def _unread(self) -> Iterator[list[tuple[int, Entry]]]:
        before = None
        while page := self._store.log(_PAGE, before):
            yield [(number, entry) for number, entry in page if number > self._newest]
            before, _ = page[-1]
            if before <= self._newest:
                return

    def catch_up(self) -> Iterator[list[Moment]]:
        """Yields, wherever it can pause, what it has newly read so far, newest first.

        Of a fight's other entries it keeps one of each sort: enough to say who may know that there was a fight.
        """
        if not self._still_stands():
            self.moments = []
            self._newest = 0
        newest = self._store.newest_entry()
        added: list[Moment] = []
        sorts = set()
        for page in self._unread():
            for number, cause in page:
                for part, entry in enumerate(_parts(cause)):
                    sort = (entry.fight, entry.shown, type(entry.event))
                    stands_for_its_sort = _fight_of(entry) and sort not in sorts
                    if stands_for_its_sort:
                        sorts.add(sort)
                    if stands_for_its_sort or entry.event.recap or any(casualties(entry.event)):
                        added.append(_moment(entry, number, part))
            yield added
        self.moments = sorted(self.moments + added, key=place_of)
        self._newest = newest
        self._corrections = self._store.listings(Correction)
