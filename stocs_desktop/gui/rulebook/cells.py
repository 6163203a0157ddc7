"""What the list of rules and a rule's table are painted from."""

from stocs_desktop.campaign.model.summaries import Badge, Tone
from stocs_desktop.gui.look.theme import BODY, BOLD, MEDIUM, REGULAR, SMALL, lines
from stocs_desktop.gui.widgets.canvas import Canvas
from stocs_desktop.gui.widgets.cells import MARGIN, Cell
from stocs_desktop.rules.common.values import Origin

PADDING = 12
ORIGIN_TONES: dict[Origin, Tone] = {"book": "muted", "derived": "muted", "supplied": "warning", "house": "accent"}
ORIGIN_MEANINGS: dict[Origin, str] = {
    "book": "Book: stated in the game’s rules.",
    "derived": "Derived: worked out from the book’s examples.",
    "supplied": "Supplied: our own default, not the book’s. If you have the book’s, type or paste it over ours.",
    "house": "House: changed in this campaign.",
}


class RuleLine(Cell):
    title: str
    value: str
    origin: Origin
    unsaved: bool = False

    @property
    def _tag(self) -> Badge:
        if self.unsaved:
            return Badge("unsaved", "danger")
        return Badge(self.origin, ORIGIN_TONES[self.origin])

    def paint(self, canvas: Canvas) -> None:
        y = canvas.middle
        tags = canvas.width - lines(4)
        canvas.text(tags, y, self._tag.text, self._tag.tone, SMALL)
        end = canvas.text_before(tags - PADDING, y, self.value, "text", BODY, BOLD, x=tags // 2)
        canvas.text(MARGIN, y, self.title, end=end - 8)

    def words(self) -> str:
        return f"{self.title}, {self.value}, {self._tag.text}"


class Entry(Cell):
    """One cell of a table. An icon marks a fault, so that colour is not the only sign."""

    text: str
    tone: Tone = "text"
    right: bool = False
    strong: bool = False
    icon: str = ""

    def paint(self, canvas: Canvas) -> None:
        x = PADDING
        if self.icon:
            x = canvas.icon(2, canvas.middle, self.icon, self.tone, 14) - 4
        weight = MEDIUM if self.strong else REGULAR
        if self.right:
            canvas.text_before(canvas.width - PADDING, canvas.middle, self.text, self.tone, BODY, weight, x=x)
        else:
            canvas.text(x, canvas.middle, self.text, self.tone, BODY, weight)

    def words(self) -> str:
        return self.text


class OriginChip(Cell):
    origin: Origin

    def paint(self, canvas: Canvas) -> None:
        canvas.chip(PADDING, canvas.middle, Badge(self.origin, ORIGIN_TONES[self.origin]))

    def words(self) -> str:
        return self.origin
