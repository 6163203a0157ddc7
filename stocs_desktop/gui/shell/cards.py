"""When the notice and the request for dice appear over a campaign's screens, and where."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QWidget

from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.engine.session import Done
from stocs_desktop.campaign.model.entities import Character, Fight
from stocs_desktop.campaign.model.errors import StoreError
from stocs_desktop.campaign.stocs.entities import Project, Vehicle
from stocs_desktop.campaign.text.story import narrate
from stocs_desktop.campaign.text.wording import span_text
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.shell.overlays import DicePrompt, Notice
from stocs_desktop.gui.widgets.entry import complaints
from stocs_desktop.gui.widgets.keys import command

if TYPE_CHECKING:
    from stocs_desktop.gui.shell.campaign_page import CampaignPage

_NOTICE_LINES = 6


class Cards(QObject):
    def __init__(self, page: CampaignPage) -> None:
        super().__init__(page)
        self._page = page
        self._live = page.live
        self._cards: list[Notice | DicePrompt] = []
        self._focus_before_prompt: QWidget | None = None
        command(page, "", self._escape, "Esc")
        self._live.changed.connect(self._clear_notice)
        self._live.finished.connect(self._alert)
        self._live.refused.connect(self._refuse)
        self._live.waiting_changed.connect(self.ask)
        self._live.told.connect(self._mention)
        complaints().made.connect(self._show_complaint)
        page.screen_changed.connect(self._follow_screen)

    @cached_property
    def notice(self) -> Notice:
        self._cards.append(notice := Notice(self._page))
        return notice

    @cached_property
    def prompt(self) -> DicePrompt:
        self._cards.insert(0, prompt := DicePrompt(self._live, self._page))
        return prompt

    @property
    def _standing_offer(self) -> tuple[str, Callable[[], object]] | None:
        return next((card.offer for card in self._cards if isinstance(card, Notice) and not card.isHidden()), None)

    def _show_complaint(self, control: QWidget, complaint: str) -> None:
        if self._page.isAncestorOf(control):
            self.tell(complaint, "warning")

    def _mention(self, text: str) -> None:
        self.tell(text, "accent", self._standing_offer)

    def _follow_screen(self) -> None:
        """An offer to continue goes along. Other news belongs to the screen that it was told on."""
        if not self._standing_offer:
            self._clear_notice()
        self.place()

    def _clear_notice(self) -> None:
        for card in self._cards:
            if isinstance(card, Notice):
                card.hide()

    def tell(self, text: str, tone: str, offer: tuple[str, Callable[[], object]] | None = None) -> None:
        self.notice.tell(text, tone, offer)
        self.place()

    def _alert(self, done: Done) -> None:
        stories = [narrate(entry.event) for entry in done.alerts[-4:]]

        told = "\n".join(
            line for story in stories for line in (story.headline, *story.lines[: _NOTICE_LINES // len(stories) - 1])
        )
        if done.interrupted_until is not None:
            rest = done.interrupted_until - self._live.view.now
            self.tell(
                told,
                "accent",
                (f"Continue {span_text(rest)}", lambda: self._live.do(done.resume or AdvanceTime(seconds=rest))),
            )
        elif any(
            kind in (Character, Fight, Vehicle, Project) and entity is None
            for (kind, _), entity in done.changes.items()
        ):
            self.tell(f"Done {done.label}.\n{told}".strip(), "warning", ("Undo", self._live.undo))
        elif told:
            self.tell(told, "accent")

    def _refuse(self, error: Exception) -> None:
        if isinstance(error, StoreError):
            self._page.saved.setText("Last action not saved")
            self.tell("The action was not carried out. The bar above says why.", "danger")
        else:
            self.tell(str(error), "warning")
        if self._live.session.waiting:
            self._page.take_focus()

    def ask(self) -> None:
        if self.prompt.isHidden():
            self._focus_before_prompt = QApplication.focusWidget()
        before = self._focus_before_prompt
        if not self._live.session.waiting:
            self._page.current.take_focus()
            # A number field has served its action, and would swallow the letter of the next command.
            served = isinstance(before, QAbstractSpinBox)
            if before and not served and before in self._page.current.findChildren(QWidget) and before.isVisible():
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
            self._page.current.take_focus()

    def place(self) -> None:
        bottom = self._page.height() - 16
        for card in self._cards:
            if not card.isHidden():
                # Each screen has a corner where a card covers nothing that is about to be pressed.
                beside_log = self._page.screen_name == "Tasks"
                width = min(
                    self._page.width() - 32,
                    lines(25.5 if beside_log and isinstance(card, Notice) and not card.offer else 39),
                )
                left = (
                    self._page.width()
                    if beside_log
                    else lines(5.75 if self._page.screen_name in ("Combat", "Chase") else 19.75)
                )
                card.place(min(left, self._page.width() - width - 12), bottom, width)
                bottom = card.y() - 8
