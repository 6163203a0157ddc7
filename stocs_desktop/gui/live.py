"""The open campaign, as screens see it: actions go in, and signals come out once they are stored."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.session import Done, Session, Waiting
from stocs_desktop.campaign.engine.table_dice import DiceMode
from stocs_desktop.campaign.model.entities import Changes, Entity
from stocs_desktop.campaign.model.errors import Refusal, StoreError
from stocs_desktop.gui.widgets.forms import Form
from stocs_desktop.gui.widgets.keys import share_keys
from stocs_desktop.rules.common.dice import Roll

Outcome = Done | Waiting | Changes | None


def _changes_in(outcome: Outcome) -> Changes:
    if isinstance(outcome, Done):
        return outcome.changes
    if isinstance(outcome, dict):
        return outcome
    return {}


class LiveCampaign(QObject):
    changed = Signal()
    finished = Signal(object)  # Done
    waiting_changed = Signal()
    refused = Signal(object)  # Refusal or StoreError
    told = Signal(str)  # news that is not of an action
    stepped = Signal(str)  # what has been undone or redone, in words

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.view = session.view
        self.last_changes: Changes = {}
        self.only_logged = False  # the last action wrote in the log, and changed nothing
        self.times_changed = 0
        self.changed.connect(self._count_change)  # before anything else hears of it

    def _count_change(self) -> None:
        self.times_changed += 1

    def attempt(self, action: Action, rolls: tuple[Roll, ...] = ()) -> None:
        """For callers that show a refusal themselves."""
        self._announce(lambda: self.session.perform(action, rolls))

    def guarded(self, work: Callable[[], object]) -> None:
        """For what is not an action, such as an export, but may be refused like one."""
        try:
            work()
        except (Refusal, StoreError) as error:
            self.refused.emit(error)

    def do(self, action: Action) -> None:
        self._report(lambda: self.session.perform(action))

    def answer(self, text: str) -> None:
        self._announce(lambda: self.session.answer(text))

    def supply(self, roll: Roll) -> None:
        self._announce(lambda: self.session.supply(roll))

    def roll_the_rest(self) -> None:
        self._report(self.session.roll_the_rest)

    def toggle_luck(self) -> None:
        self._report(self.session.toggle_luck)

    def offer_luck_for_death_only(self, only: bool) -> None:
        self._report(lambda: self.session.set_luck_for_death_only(only))

    def cancel(self) -> None:
        self._report(self.session.cancel)

    def undo(self) -> None:
        """While dice are being typed, this takes back the last of them."""
        if self.session.waiting:
            self._report(self.session.take_back)
        else:
            self._step("Undid", self.session.store.undo_label, self.session.undo)

    def redo(self) -> None:
        self._step("Redid", self.session.store.redo_label, self.session.redo)

    def _step(self, verb: str, label: Callable[[], str | None], step: Callable[[], Changes]) -> None:
        try:
            what = label()
            self._announce(step)
        except (Refusal, StoreError) as error:
            self.put_back(error)
        else:
            self.stepped.emit(f"{verb} {what}" if what else "")

    def set_dice_mode(self, mode: DiceMode) -> None:
        self._report(lambda: self.session.set_dice_mode(mode))

    def _announce(self, step: Callable[[], Outcome]) -> None:
        was_waiting = self.session.waiting
        outcome = step()
        self.last_changes = _changes_in(outcome)
        self.only_logged = isinstance(outcome, Done) and bool(outcome.entries) and not outcome.changes
        if not isinstance(outcome, Waiting):
            self.changed.emit()
        if isinstance(outcome, Done):
            self.finished.emit(outcome)
        if was_waiting or self.session.waiting:
            self.waiting_changed.emit()

    def _report(self, step: Callable[[], Outcome]) -> None:
        try:
            self._announce(step)
        except (Refusal, StoreError) as error:
            self.put_back(error)

    def put_back(self, error: Refusal | StoreError) -> None:
        """Any control that ran ahead of the file shows again what the file holds."""
        self.last_changes = {}
        self.only_logged = False
        self.changed.emit()
        self.refused.emit(error)


class Panel(QFrame):
    """A form that shows part of the campaign. Out of sight, it does no work until it is shown again."""

    ignores: frozenset[type[Entity]] = frozenset()  # kinds of entity that nothing on it depends on
    ignores_log = False

    def __init__(self, live: LiveCampaign, form: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.live = live
        self.view = live.view
        self.form = Form(form, self)
        share_keys(self)
        self._stale = True
        self._changes_heard = live.times_changed
        live.changed.connect(self._follow)

    def _follow(self) -> None:
        if self._hear_change():
            self.redraw()

    def _hear_change(self) -> bool:
        """Whether a new one matters here. A panel that the change brings into view hears it early, and only once."""
        if self._changes_heard == self.live.times_changed:
            return False
        self._changes_heard = self.live.times_changed
        if self.live.only_logged and self.ignores_log:
            return False
        return self.is_affected_by({kind for kind, _ in self.live.last_changes})

    def is_affected_by(self, kinds: set[type[Entity]]) -> bool:
        """With no kinds, anything may have changed."""
        return not kinds or not kinds <= self.ignores

    def refresh(self) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        """Not by a focus proxy: Tab would go straight to that, and skip the controls before it."""
        self.setFocus()

    def redraw(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        """Qt shows children first, but a panel may read what the screen around it keeps."""
        outer = self.parentWidget()
        while outer and not isinstance(outer, Panel):
            outer = outer.parentWidget()
        if isinstance(outer, Panel):
            outer._catch_up()
        if self._hear_change() or self._stale:
            self._stale = False
            self.refresh()


class Screen(Panel):
    """A panel with a button on the rail."""

    menu: QMenu  # lent to the menu bar while the screen is in view
    sheet_wanted = Signal(str)
    hosts_changed = Signal()

    @property
    def notice_host(self) -> QWidget:
        """The part that gives up a strip at its foot to a notice."""
        return self

    @property
    def prompt_host(self) -> QWidget:
        """The part that the request for dice may cover, since the roll does not need it."""
        return self.notice_host

    def escape(self) -> None:
        """Esc was pressed, with no dice waiting."""
        self.take_focus()

    def choose(self, id: str, /) -> None:
        """Open the sheet of a character or a vehicle. Only the screens that keep sheets are asked."""
        raise NotImplementedError
