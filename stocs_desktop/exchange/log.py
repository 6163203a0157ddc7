"""The log as Markdown, oldest first."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from stocs_desktop.campaign.audience import Audience
from stocs_desktop.campaign.events import Entry
from stocs_desktop.campaign.narration.stories import narrate
from stocs_desktop.campaign.narration.strikes import Story
from stocs_desktop.campaign.store import Store
from stocs_desktop.campaign.view import View
from stocs_desktop.campaign.wording import time_text
from stocs_desktop.rules.time import DAY


def _escaped(text: str) -> str:
    """Users' text stays text: no emphasis, link, HTML or list of its own."""
    text = re.sub(r"([\\`*_\[\]<>&|~#$])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^([0-9]*)([-+=.)])(?= |$)", r"\1\\\2", text)


def entries(store: Store, at_a_time: int = 500) -> Iterator[Entry]:
    """Newest first."""
    before = None
    while page := store.log(at_a_time, before):
        before = page[-1][0]
        yield from (entry for _, entry in page)


def _block(entry: Entry, story: Story, *, secret: bool) -> str:
    stamp = time_text(entry.time, entry.time) + f", round {entry.round}" * bool(entry.round)
    result = f": {_escaped(story.result)}" * bool(story.result)
    head = f"- {stamp} **{_escaped(story.title)}**{result}{' (secret)' * secret}"
    return "\n".join((head, *(f"  - {_escaped(line)}" for line in story.lines)))


def log_markdown(view: View, newest_first: Iterable[Entry], *, for_players: bool) -> bytes:
    told = Audience(view).stories(newest_first) if for_players else ((e, narrate(e.event)) for e in newest_first)
    days: dict[int, list[str]] = defaultdict(list)
    for entry, story in told:
        days[entry.time // DAY].append(_block(entry, story, secret=entry.secret and not for_players))
    sections = (f"## Day {day + 1}\n\n" + "\n".join(reversed(days[day])) for day in sorted(days))
    return ("\n\n".join((f"# {_escaped(view.campaign.name)}", *sections)) + "\n").encode()
