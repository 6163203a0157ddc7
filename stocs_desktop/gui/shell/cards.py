"""When the notice and the request for dice appear over a campaign's screens."""

from functools import cached_property

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QWidget
from shiboken6 import isValid

from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.engine.session import Done
from stocs_desktop.campaign.model.entities import Character, Fight
from stocs_desktop.campaign.model.errors import StoreError
from stocs_desktop.campaign.model.pages import Page
from stocs_desktop.campaign.text.story import narrate
from stocs_desktop.campaign.text.wording import span_text
from stocs_desktop.gui.game_ui import game_ui_of
from stocs_desktop.gui.live import LiveCampaign, Screen
from stocs_desktop.gui.shell.card_places import CardPlaces
from stocs_desktop.gui.shell.overlays import DicePrompt, FollowUp, Notice
from stocs_desktop.gui.widgets.entry import complaints
from stocs_desktop.gui.widgets.keys import command
from stocs_desktop.gui.widgets.speech import announce, is_heard

_NOTICE_LINES = 6
_ALERTS_TOLD = 4


def _alert_text(done: Done) -> str:
    """The latest alerts share the notice's lines."""
    stories = [narrate(entry.event) for entry in done.alerts[-_ALERTS_TOLD:]]
    told: list[str] = []
    for story in stories:
        share = _NOTICE_LINES // len(stories)
        told += [story.headline, *story.lines][:share]
    return "\n".join(told)


class Cards(QObject):
    def __init__(self, live: LiveCampaign, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        self._live = live
        self._places = CardPlaces(page)
        self._notice: Notice | None = None
        self._focus_before_prompt: QWidget | None = None
        command(page, "", self._escape, "Esc")
        self._live.changed.connect(self._clear_notice)
        self._live.finished.connect(self._speak)
        self._live.stepped.connect(lambda words: announce(page, words))
        self._live.finished.connect(self._alert)
        self._live.refused.connect(self._refuse)
        self._live.waiting_changed.connect(self.ask)
        self._live.told.connect(self._mention)
        complaints().made.connect(self._show_complaint)

    @property
    def notice(self) -> Notice:
        if not self._notice:
            self._notice = Notice(self._page)
            self._places.add(self._notice)
        return self._notice

    @cached_property
    def prompt(self) -> DicePrompt:
        prompt = DicePrompt(self._live, self._page)
        self._places.add(prompt)
        return prompt

    @property
    def _standing_offer(self) -> FollowUp | None:
        return self._notice.offer if self._notice and not self._notice.isHidden() else None

    def _show_complaint(self, control: QWidget, complaint: str) -> None:
        if self._page.isAncestorOf(control):
            self.tell(complaint, "warning")

    def _mention(self, text: str) -> None:
        self.tell(text, "accent", self._standing_offer)

    def follow_screen(self, screen: Screen) -> None:
        """An offer to continue goes along. Other news belongs to the screen that it was told on."""
        self._screen = screen
        if not self._standing_offer:
            self._clear_notice()
        self._places.follow(screen)

    def _clear_notice(self) -> None:
        if self._notice:
            self._notice.hide()

    def tell(self, text: str, tone: str, offer: FollowUp | None = None) -> None:
        self.notice.tell(text, tone, offer)
        self.place()
        announce(self._page, text)

    def _speak(self, done: Done) -> None:
        if is_heard():
            from stocs_desktop.gui.shell.spoken import spoken

            announce(self._page, spoken(self._live.view, done))

    def _alert(self, done: Done) -> None:
        told = _alert_text(done)
        if done.interrupted_until is not None:
            rest = done.interrupted_until - self._live.view.now
            carry_on = done.resume or AdvanceTime(seconds=rest)
            verb = f"Continue {span_text(rest)}" if rest else "Continue"
            self.tell(told, "accent", (verb, lambda: self._live.do(carry_on)))
        elif self._deleted_something(done):
            self.tell(f"Done {done.label}.\n{told}".strip(), "warning", ("Undo", self._live.undo))
        elif told:
            self.tell(told, "accent")

    def _deleted_something(self, done: Done) -> bool:
        valued = (Character, Fight, Page, *game_ui_of(self._live.view).valued_kinds)
        return any(kind in valued and entity is None for (kind, _), entity in done.changes.items())

    def _refuse(self, error: Exception) -> None:
        if isinstance(error, StoreError):
            self.tell("The action was not carried out. The bar above says why.", "danger")
        else:
            self.tell(str(error), "warning")
        if self._live.session.waiting:
            self.prompt.setFocus()

    def ask(self) -> None:
        if self._live.session.waiting:
            self._clear_notice()  # its news is old, and any offer in it would now be refused
        if self.prompt.isHidden():
            self._focus_before_prompt = QApplication.focusWidget()
        before = self._focus_before_prompt
        if not self._live.session.waiting:
            self._screen.take_focus()
            # A number field has served its action, and would swallow the letter of the next command.
            served = isinstance(before, QAbstractSpinBox)
            if before and not served and isValid(before) and self._screen.isAncestorOf(before) and before.isVisible():
                before.setFocus()
        self.prompt.refresh()
        self.place()
        if self._live.session.waiting:
            self.prompt.setFocus()

    def _escape(self) -> None:
        if self._live.session.waiting:
            self._live.cancel()
        else:
            self.notice.hide()
            self._screen.escape()

    def place(self) -> None:
        self._places.place()
