"""An entry of the log, as it is drawn."""

from functools import lru_cache

from stocs_desktop.campaign.text.story import Story
from stocs_desktop.gui.look.theme import BODY, BOLD, MEDIUM, REGULAR, TINY, lines
from stocs_desktop.gui.widgets.canvas import Canvas, wrapped_height
from stocs_desktop.gui.widgets.cells import MARGIN, Cell

FOLDED_LINES = 8
OPEN_LINES = 300  # a taller picture than this would not fit in a pixmap; Copy gives every line


def _indent() -> int:
    return MARGIN + lines(3.7)


class StoryCell(Cell):
    stamp: str
    story: Story
    unfolded: bool

    @property
    def body(self) -> str:
        told = self.story.lines
        limit = OPEN_LINES if self.unfolded else FOLDED_LINES
        if self.story.folded and not self.unfolded:
            return ""
        if len(told) <= limit:
            return "\n".join(told)
        way = "copy the entry to read them" if self.unfolded else "click to open"
        shown = told[: limit - 2]
        return "\n".join((*shown, f"… {len(told) - len(shown)} more lines: {way}"))

    @property
    def _title(self) -> str:
        if not self.story.folded:
            return self.story.title
        mark = "▾" if self.unfolded else "▸"
        return f"{mark} {self.story.title}"

    def paint(self, canvas: Canvas) -> None:
        story = self.story
        y = lines(0.9)
        canvas.text(MARGIN, y, self.stamp, "muted", TINY, MEDIUM, end=_indent())
        weight = REGULAR if story.tone == "muted" else BOLD
        start = canvas.text_before(
            canvas.width - MARGIN, y, story.result, story.tone, BODY, weight, x=canvas.width // 3
        )
        canvas.text(_indent(), y, self._title, weight=MEDIUM, end=start - 8)
        canvas.paragraph(_indent(), lines(1.5), canvas.width - _indent() - MARGIN, self.body)

    def words(self) -> str:
        return "\n".join((self.story.headline, *self.story.lines))


@lru_cache(maxsize=512)
def story_height(body: str, width: int, look: str) -> int:
    """`look` only keeps the heights of each text size apart in the cache."""
    if not body:
        return lines(1.85)
    room = width - _indent() - MARGIN - 4  # text is a hair wider when it is painted on a scaled screen
    return lines(1.85) + wrapped_height(body, room)
