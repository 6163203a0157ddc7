"""Where the cards go: a notice into a strip that the screen gives up, and the prompt over a part that can be spared."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtWidgets import QWidget

from stocs_desktop.gui.live import Screen
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.shell.overlays import Card, Notice

_GAP = 6
_MOVES = (QEvent.Type.Resize, QEvent.Type.Move)

# In lines.
_WIDEST_PROMPT = 39
_SLIM_PROMPT = 21
_SLIMMEST_PROMPT = 16.5


class CardPlaces(QObject):
    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        self._screen: Screen | None = None
        self._notice: Card | None = None
        self._prompt: Card | None = None
        self._lender: QWidget | None = None  # the part whose foot the notice has
        self._is_placing = False

    def add(self, card: Card) -> None:
        if isinstance(card, Notice):
            self._notice = card
            # Queued, since another notice often follows at once, and the screen would be laid out twice.
            card.dismissed.connect(self.place, Qt.ConnectionType.QueuedConnection)
        else:
            self._prompt = card
        card.grown.connect(self.place)

    def follow(self, screen: Screen) -> None:
        if self._screen:
            self._screen.hosts_changed.disconnect(self.place)
        self._screen = screen
        screen.hosts_changed.connect(self.place)
        self.place()

    def _box_of(self, host: QWidget) -> QRect:
        host.installEventFilter(self)
        return QRect(host.mapTo(self._page, QPoint()), host.size())

    def place(self) -> None:
        if not self._screen or self._is_placing:
            return
        self._is_placing = True
        taken = self._place_notice(self._screen.notice_host)
        if self._prompt and not self._prompt.isHidden():
            self._place_prompt(self._prompt, self._screen.prompt_host, taken)
        self._is_placing = False

    def _place_notice(self, host: QWidget) -> QRect:
        """Returns the room that it takes."""
        notice = self._notice if self._notice and not self._notice.isHidden() else None
        if self._lender and (self._lender is not host or not notice):
            self._lender.setContentsMargins(0, 0, 0, 0)
            self._lender = None
        if not notice:
            return QRect()
        box = self._box_of(host)
        notice.place(box.x() + _GAP, box.y() + box.height() - _GAP, box.width() - 2 * _GAP)
        host.setContentsMargins(0, 0, 0, notice.height() + 2 * _GAP)
        self._lender = host
        return notice.geometry()

    def _place_prompt(self, prompt: Card, host: QWidget, taken: QRect) -> None:
        """From a slim host it spreads to the left, which is the rail or a list."""
        box = self._box_of(host)
        right = box.x() + min(box.width() - _GAP, lines(_WIDEST_PROMPT))
        left = box.x() + _GAP
        if left < lines(_SLIMMEST_PROMPT):
            left = max(_GAP, min(left, right - lines(_SLIM_PROMPT)))
        bottom = box.y() + box.height() if taken.isNull() else taken.y()
        prompt.place(left, bottom - _GAP, max(right - left, lines(_SLIMMEST_PROMPT)))

    def eventFilter(self, host: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES:
            self.place()
        return False
