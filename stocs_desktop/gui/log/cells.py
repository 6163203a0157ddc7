"""An entry of the log, as it is drawn."""

from stocs_desktop.campaign.text.story import Story
from stocs_desktop.gui.look.theme import BODY, BOLD, MEDIUM, REGULAR, TINY, lines, metrics
from stocs_desktop.gui.widgets.canvas import Canvas, wrapped_height
from stocs_desktop.gui.widgets.cells import MARGIN, Cell

FOLDED_LINES = 8
OPEN_LINES = 300  # a taller picture than this would not fit in a pixmap; Copy gives every line
_SLIM = 22  # lines
_GAP = 8
_SLACK = 4  # text is a hair wider when it is painted on a scaled screen


def _indent() -> int:
    return MARGIN + lines(3.7)


def _text_width(width: int) -> int:
    return width - _indent() - MARGIN - _SLACK


def _body_indent(width: int) -> int:
    """A slim log cannot spare the column under the stamps."""
    return MARGIN if width < lines(_SLIM) else _indent()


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

    @property
    def _result_weight(self) -> int:
        return REGULAR if self.story.tone == "muted" else BOLD

    def _is_one_line(self, width: int) -> bool:
        """Whether the title and the result fit side by side."""
        title = metrics(BODY, MEDIUM).horizontalAdvance(self._title)
        result = metrics(BODY, self._result_weight).horizontalAdvance(self.story.result)
        return title + _GAP + result <= _text_width(width)

    def _heading_heights(self, width: int) -> tuple[int, int]:
        """Of the title, and of a result that has to go under it."""
        if self._is_one_line(width):
            return lines(1), 0
        room = _text_width(width)
        title = wrapped_height(self._title, room, BODY, MEDIUM)
        if not self.story.result:
            return title, 0
        return title, wrapped_height(self.story.result, room, BODY, self._result_weight)

    def height(self, width: int) -> int:
        body = wrapped_height(self.body, width - _body_indent(width) - MARGIN - _SLACK) if self.body else 0
        return lines(0.85) + sum(self._heading_heights(width)) + body

    def paint(self, canvas: Canvas) -> None:
        story = self.story
        x = _indent()
        y = lines(0.9)
        room = _text_width(canvas.width)
        title, result = self._heading_heights(canvas.width)
        canvas.text(MARGIN, y, self.stamp, "muted", TINY, MEDIUM, end=x)
        if self._is_one_line(canvas.width):
            canvas.text_before(canvas.width - MARGIN, y, story.result, story.tone, BODY, self._result_weight)
            canvas.text(x, y, self._title, weight=MEDIUM)
        else:
            canvas.paragraph(x, lines(0.4), room + _SLACK, self._title, "text", BODY, MEDIUM)
            canvas.paragraph(x, lines(0.4) + title, room + _SLACK, story.result, story.tone, BODY, self._result_weight)
        left = _body_indent(canvas.width)
        canvas.paragraph(left, lines(0.5) + title + result, canvas.width - left - MARGIN, self.body)

    def words(self) -> str:
        return "\n".join((self.story.headline, *self.story.lines))
