"""A stretch of play, scene by scene. A scene is a fight with its aftermath, or the part of a day between fights."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from stocs_desktop.campaign.journal.casualties import GRAVER_THAN_A_WOUND, WOUNDED
from stocs_desktop.campaign.journal.chronicle import Moment, entry_of
from stocs_desktop.campaign.journal.telling import Teller, Told
from stocs_desktop.campaign.model.events import Section
from stocs_desktop.campaign.model.store import Store
from stocs_desktop.campaign.text.wording import time_text
from stocs_desktop.rules.common.time import DAY, HOUR

_AFTERMATH = HOUR

Level = Literal["title", "scene", "section", "line"]


class Block(NamedTuple):
    level: Level
    text: str


def minute_text(seconds: int) -> str:
    """Such as `Day 3, 21:14`."""
    return time_text(seconds).rpartition(":")[0]


class Scene:
    def __init__(self, opening: Moment) -> None:
        self.moments = [opening]
        self.fight = opening.fight
        self._start = opening.place.time
        self._fought_until = opening.place.time
        self._rounds = opening.round

    def _goes_on_with(self, moment: Moment) -> bool:
        if moment.fight:
            return moment.fight == self.fight
        if self.fight:
            return not moment.is_story and moment.place.time - self._fought_until <= _AFTERMATH
        return moment.place.time // DAY == self._start // DAY

    def take(self, moment: Moment) -> bool:
        """Returns whether it belongs here."""
        if not self._goes_on_with(moment):
            return False
        self.moments.append(moment)
        if moment.fight:
            self._fought_until = moment.place.time
            self._rounds = max(self._rounds, moment.round)
        return True

    def title(self, teller: Teller) -> str:
        if self.fight:
            return f"{minute_text(self._start)}: {teller.fight_title(self.fight, self._rounds)}"
        return minute_text(self._start)


def scenes_of(moments: Iterable[Moment]) -> Iterator[Scene]:
    scene = None
    for moment in moments:
        if scene and scene.take(moment):
            continue
        if scene:
            yield scene
        scene = Scene(moment)
    if scene:
        yield scene


class _Account:
    """What the entries of one scene add up to. A long fight has thousands, and they are not kept."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._names: dict[str, str] = {}
        self._fates: dict[str, list[str]] = defaultdict(list)  # each one's in turn, each at its last time
        self._lines: dict[Section | None, list[str]] = defaultdict(list)

    def add(self, told: Told) -> None:
        for who, fate, _ in told.casualties:
            self._names[who.id] = who.name
            if fate in self._fates[who.id]:
                self._fates[who.id].remove(fate)
            self._fates[who.id].append(fate)
        if told.line:
            self._lines[told.section].append(told.line)

    def _casualty_lines(self) -> list[str]:
        """Those who fared alike share a line."""
        alike: dict[str, list[str]] = defaultdict(list)
        for id, fates in self._fates.items():
            if GRAVER_THAN_A_WOUND.intersection(fates):
                fates = [fate for fate in fates if fate != WOUNDED]
            alike[", ".join(fates)].append(self._names[id])
        return [f"{', '.join(group)}: {fate}" for fate, group in alike.items()]

    def blocks(self, teller: Teller) -> list[Block]:
        blocks = [Block("scene", self.scene.title(teller))]
        for section in Section:
            lines = self._lines[section]
            if section is Section.CASUALTIES:
                lines = self._casualty_lines() + lines
            if lines and section.value:
                blocks.append(Block("section", section.value))
            blocks += [Block("line", line) for line in lines]
        return blocks


def recap(store: Store, teller: Teller, moments: Iterable[Moment]) -> Iterator[list[Block]]:
    """A scene at a time, after an empty list wherever the work can pause.

    What the reader is not told is dropped first, so that it shapes no scene.
    """
    account = None
    for moment in moments:
        words = teller.tell(entry_of(store, moment))
        if words is not None and (words.line or words.casualties or moment.fight):
            if account and not account.scene.take(moment):
                yield account.blocks(teller)
                account = None
            account = account or _Account(Scene(moment))
            account.add(words)
        yield []
    if account:
        yield account.blocks(teller)
