"""Windows, macOS, other keyboards and screen readers, put in."""

from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QSaveFile, Qt, QUrl
from PySide6.QtGui import (
    QAccessible,
    QDesktopServices,
    QDragEnterEvent,
    QDropEvent,
    QInputDevice,
    QKeySequence,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from stocs_desktop.campaign.actions.fights import OpenFight
from stocs_desktop.campaign.model.entities import Fight
from stocs_desktop.campaign.stocs.actions.hazards import ApplyDamage
from stocs_desktop.gui.map.board import Board
from stocs_desktop.gui.players import window as player_window
from stocs_desktop.gui.widgets import file_dialogs, speech, systems
from tests.support.systems import native_key

CTRL = Qt.KeyboardModifier.ControlModifier


def activate(window):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)


def item(referee, text):
    return next(action for menu in referee.window.menus.own for action in menu.actions() if action.text() == text)


# The other windows


@pytest.fixture
def television(demo, monkeypatch):
    """The only screen passes for a second one."""
    monkeypatch.setattr(demo.page, "screen", lambda: None)
    demo.page.toggle_player_screen()
    QApplication.processEvents()
    return demo.page.players


def test_the_keyboard_stays_with_the_referee_though_the_system_offers_it_to_the_tv(demo, television, qtbot):
    assert television.isFullScreen()
    television._arriving.start(10**6)
    television.activateWindow()
    qtbot.wait(20)
    assert QApplication.activeWindow() is demo.window


@pytest.mark.parametrize("key", [Qt.Key.Key_F11, Qt.Key.Key_F])
def test_the_player_screens_own_keys_work(demo, key):
    demo.press("Ctrl+Shift+P")
    players = demo.page.players
    activate(players)
    QTest.keyClick(players, key)
    assert players.isFullScreen()
    QTest.keyClick(players, Qt.Key.Key_Escape)
    assert not players.isFullScreen() and players.isVisible()


@pytest.mark.parametrize("end", ["toggle_player_screen", "close_player_screen"])
def test_the_player_screen_leaves_full_screen_before_it_goes(demo, television, monkeypatch, end):
    full_when_hidden = []
    monkeypatch.setattr(
        player_window.PlayerWindow, "hideEvent", lambda self, _: full_when_hidden.append(self.isFullScreen())
    )
    getattr(demo.page, end)()
    assert not any(full_when_hidden) and not television.isVisible() and not television.isFullScreen()


def test_unplugging_the_tv_does_not_leave_its_window_over_the_referees(television, qapp):
    television._make_way()
    assert not television.isVisible()


def test_the_other_windows_are_not_owned_by_the_main_one_but_close_with_it(demo):
    demo.press("Ctrl+Shift+P", "F1")
    others = (demo.page.players, demo.window.manual)
    assert [other.windowHandle().transientParent() for other in others] == [None, None]
    demo.window.close()
    assert not any(other.isVisible() for other in others)


def test_about_names_the_lgpl_and_leads_to_its_text(demo, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url) or True)
    item(demo, "About STOCS Desktop").trigger()
    assert "Lesser General Public License" in demo.dialog.informativeText()
    next(button for button in demo.dialog.buttons() if button.text() == "Licences").click()
    assert {"LGPL-3.0.txt", "GPL-3.0.txt"} <= {path.name for path in Path(opened[0].toLocalFile()).iterdir()}


def test_a_file_that_explorer_offers_to_move_is_only_copied(demo, tmp_path):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(tmp_path / "Yard.png")])
    offered = (Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, mime, Qt.MouseButton.LeftButton)
    for target in (demo.window, demo.combat.order.viewport()):
        entered = QDragEnterEvent(QPoint(5, 5), *offered, Qt.KeyboardModifier.ShiftModifier)
        dropped = QDropEvent(QPointF(5, 5), *offered, Qt.KeyboardModifier.ShiftModifier)
        for event in (entered, dropped):
            assert event.proposedAction() == Qt.DropAction.MoveAction
            QApplication.sendEvent(target, event)
            assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction
    demo.settle()


def test_an_export_waits_for_a_virus_scanner(tmp_path, monkeypatch):
    holds = iter(range(3))

    class Scanned(QSaveFile):
        def commit(self):
            return next(holds, None) is None and super().commit()

        def error(self):
            return QSaveFile.FileError.RenameError

    monkeypatch.setattr(systems, "SYSTEM", "win32")
    monkeypatch.setattr(file_dialogs, "QSaveFile", Scanned)
    monkeypatch.setattr(file_dialogs, "_PAUSE_SECONDS", 0)
    file_dialogs.write_file(tmp_path / "Log.md", b"whole")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"]


# A Mac


def test_a_sheet_says_who_is_meant(mac, demo):
    demo.select("Teo")
    demo.press("D")
    assert "Teo" in demo.dialog.windowTitle()
    assert demo.dialog.windowTitle() in [
        label.text() for label in demo.dialog.findChildren(QLabel) if label.isVisible()
    ]


def test_tab_reaches_buttons_on_a_mac(mac, demo):
    reached = []
    while (focus := demo.window.focusWidget()) not in reached:
        reached.append(focus)
        demo.window.focusNextChild()
    assert demo.combat.next in reached


def test_keys_have_their_mac_names(mac, demo):
    demo.press("Ctrl+/")
    assert "Player screen, View, ⇧⌘P" in demo.texts(demo.dialog.found)
    demo.press("Esc", "Ctrl+J")
    assert any("⌘Enter keeps it secret" in label.text() for label in demo.dialog.findChildren(QLabel))
    demo.press("Esc", "F1")
    assert "⌘" in demo.window.manual.text.toPlainText() and "Ctrl+" not in demo.window.manual.text.toPlainText()


def test_the_one_menu_bar_closes_the_manual_and_not_the_campaign(mac, demo):
    demo.press("F1")
    activate(demo.window.manual)
    item(demo, "Close campaign").trigger()
    assert demo.page and not demo.window.manual.isVisible()
    demo.settle()
    item(demo, "Close campaign").trigger()
    assert not demo.page


def test_the_edit_menu_cuts_and_pastes_where_the_focus_is(demo):
    demo.press("Ctrl+L")
    demo.type("rifle")
    for text in ("Select All", "Cut", "Paste", "Paste"):
        item(demo, text).trigger()
    assert demo.combat.log.search.text() == "riflerifle"


def test_the_edit_menu_and_the_key_both_paste_on_the_map(demo):
    QApplication.clipboard().clear()
    demo.combat.views.choose(on_map=True)
    for paste in (item(demo, "Paste").trigger, lambda: demo.press("Ctrl+V")):
        demo.page.cards.tell("", "accent")
        demo.combat.views.map.canvas.setFocus()
        paste()
        assert "no picture on the clipboard" in demo.page.cards.notice.message.text()


def test_nothing_in_the_fights_menu_could_be_read_as_a_key(demo):
    menu = demo.combat.commands.fights_menu
    menu.aboutToShow.emit()
    texts = [action.text() for action in menu.actions()]
    assert any("running" in text for text in texts) and not any("\t" in text for text in texts)


@pytest.mark.parametrize("keys", ["Menu", "Shift+F10", "Meta+Return"])
def test_the_maps_menu_has_a_key_on_every_keyboard(demo, keys):
    demo.combat.views.choose(on_map=True)
    demo.combat.views.map.canvas.setFocus()
    demo.press(keys)
    assert QApplication.activePopupWidget().close()


# Trackpads


def turn(board, eighths, at_ms, device=None):
    nothing = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    source = (Qt.MouseEventSource.MouseEventNotSynthesized, device or QPointingDevice.primaryPointingDevice())
    event = QWheelEvent(QPointF(50, 50), QPointF(50, 50), QPoint(), QPoint(0, eighths), *nothing, *source)
    event.setTimestamp(at_ms)
    before = board.camera
    QApplication.sendEvent(board, event)
    assert board.camera != before
    return "pans" if board.camera.scale == before.scale else "zooms"


@pytest.fixture
def board(qtbot):
    qtbot.addWidget(board := Board())
    board.resize(400, 300)
    board.set_ground(40, 30, 1, None)
    return board


def test_two_fingers_pan_on_windows_which_calls_them_a_wheel(board, monkeypatch):
    monkeypatch.setattr(systems, "SYSTEM", "win32")
    steps = [(14, 1000), (120, 1020), (37, 1040), (120, 2000)]
    assert [turn(board, *step) for step in steps] == ["pans", "pans", "pans", "zooms"]


def test_a_wheel_zooms_though_qt_calls_it_a_trackpad(board):
    kind = (QInputDevice.DeviceType.TouchPad, QPointingDevice.PointerType.Finger, QInputDevice.Capability.Scroll)
    trackpad = QPointingDevice("trackpad", 1, *kind, 1, 3)
    assert [turn(board, 120, 1000, trackpad), turn(board, 15, 2000, trackpad)] == ["zooms", "pans"]


def test_a_pinch_zooms_about_the_fingers(board):
    place = QPointF(50, 70)
    before = board.camera
    device = QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, device, 2, place, place, place, 0.5, QPointF())
    QApplication.sendEvent(board, pinch)
    assert board.camera.scale == pytest.approx(1.5 * before.scale)
    assert board.camera.on_map(place) == pytest.approx(before.on_map(place))


# Other keyboards


@pytest.mark.parametrize(("system", "codes"), [("linux", (10, 15, 11)), ("win32", (2, 7, 3)), ("darwin", (18, 22, 19))])
def test_a_french_keyboard_reaches_the_screens_without_shift(demo, monkeypatch, system, codes):
    monkeypatch.setattr(systems, "SYSTEM", system)
    for text, code, screen in zip("&-é", codes, ("Characters", "Rules", "Combat"), strict=True):
        assert native_key(QEvent.Type.ShortcutOverride, text, code, CTRL).isAccepted()
        demo.settle()
        assert demo.page.screen_name == screen
    assert QKeySequence("Ctrl+)") in item(demo, "Smaller text").shortcuts()


@pytest.mark.parametrize(("system", "code"), [("linux", 27), ("win32", 19), ("darwin", 15)])
def test_a_russian_keyboard_has_r_at_the_dice_prompt(demo, monkeypatch, system, code):
    monkeypatch.setattr(systems, "SYSTEM", system)
    demo.live.set_dice_mode("table")
    demo.press("Return")
    assert demo.live.session.waiting
    native_key(QEvent.Type.KeyPress, "к", code)
    assert not demo.live.session.waiting


# A screen reader


@pytest.fixture
def heard(monkeypatch):
    said = []

    class Reader:
        isActive = staticmethod(lambda: True)
        updateAccessibility = staticmethod(lambda event: said.append(event.message()))

    monkeypatch.setattr(speech, "QAccessible", Reader)
    return said


def description(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Description)


def test_results_turns_deaths_and_refusals_are_announced(demo, heard):
    demo.press("Space")
    assert f"{demo.view.participant(demo.view.fight.actor).name} is acting" in heard[-1]
    demo.press("Return")
    assert heard[1].startswith("Dario Kessler shoots Ines Calloway: ")
    heard.clear()
    demo.live.do(ApplyDamage(ids=(demo.who("Dario Kessler"),), damage=500))
    if demo.live.session.waiting:
        demo.live.roll_the_rest()
    assert heard[0].startswith("Dario Kessler takes damage") and heard[0].endswith("dead")
    demo.live.roll_the_rest()
    assert heard[-1] == "No roll is waiting."


def test_undo_and_redo_are_announced(demo, heard):
    demo.press("Space")
    heard.clear()
    demo.press("Ctrl+Z")
    demo.click(demo.page.redo)
    demo.live.redo()
    assert heard == ["Undid next turn", "Redid next turn"]


def test_a_dialogs_refusal_is_announced(demo, heard):
    demo.press("Ctrl+R")
    demo.type("nonsense")
    demo.press("Return")
    assert heard == [demo.dialog.error.text()]


def test_the_dice_field_bears_its_question(demo, heard):
    demo.live.set_dice_mode("table")
    demo.press("Return")
    prompt = demo.page.cards.prompt
    name = QAccessible.queryAccessibleInterface(prompt.answer).text(QAccessible.Text.Name)
    assert prompt.question.full_text in name and "d20" in name and "At or under" in description(prompt.answer)
    demo.type("2")
    demo.press("Return")
    assert prompt.question.full_text in heard[-1]


def test_the_map_says_where_everyone_is(demo, heard):
    demo.combat.views.choose(on_map=True)
    canvas = demo.combat.views.map.canvas
    at = canvas.placed[demo.who("Teo Brandt")].mark.at
    teo = next(words for words in description(canvas).split(". ") if words.startswith("Teo Brandt"))
    assert "Class I" in teo and teo.endswith(f"{round(at.x)} m across and {round(at.y)} m down")


def test_the_player_screen_has_its_text(demo):
    demo.press("Ctrl+Shift+P")
    display = demo.page.players.display
    assert display.shown.order and all(seen.name in description(display) for seen in display.shown.order)
    assert ", acting" in description(display)


def test_the_chase_board_has_the_text_of_every_card(demo, heard):
    for row in demo.view.records.listings(Fight):
        demo.live.do(OpenFight(id=row.id))
        if demo.page.screen_name == "Chase":
            break
    demo.settle()
    board = demo.page.current.board
    cards = [board.cells[id].words() for column in board.columns for id in column]
    assert len(cards) > 1 and all(words in description(board) for words in cards)
    board.setFocus()
    demo.press("Left", "Right")
    assert heard[-1] == board.cells[board.selected].words()
