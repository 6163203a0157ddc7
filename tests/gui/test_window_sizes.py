"""Every screen and dialog in the smallest window, and the cards that come over them."""

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QFileDialog,
    QGraphicsView,
    QLabel,
    QWidget,
)

from stocs_desktop.campaign.actions.kit import ChangeCash
from stocs_desktop.campaign.text.story import Story
from stocs_desktop.gui.log.cells import StoryCell
from stocs_desktop.gui.look.room import SMALLEST_SCREEN, room
from stocs_desktop.gui.look.theme import lines, theme
from stocs_desktop.gui.widgets.canvas import Canvas
from stocs_desktop.gui.widgets.cell_pictures import picture
from tests.support.maps import MapHand
from tests.support.referee import Referee
from tests.support.tour import box_of, cut_off, dialogs, is_in_view, settle, stops

GAMES = ("stocs", "traveller")
ROLL_PARTS = ("needed", "terms", "attack")
ROLLS = {
    "stocs": {"Combat Attack", "Combat map", "Combat volley", "Chase under way Chase", "Tasks Task"},
    "traveller": {"Combat Attack", "Combat volley"},
}


@pytest.fixture
def open_small(qtbot, tmp_path):
    referee = Referee(qtbot, tmp_path)
    referee.start()

    def open_demo(game, text_size):
        referee.window.set_text_size(text_size)
        referee.window.open_demo(game)
        referee.window.resize(SMALLEST_SCREEN)
        settle(referee)
        return referee

    yield open_demo
    referee.quit()
    theme().resize_text(100)


def roll_parts(referee):
    """The number to roll, its modifiers and its button, if the screen shows a roll."""
    found = [part for name in ROLL_PARTS for part in referee.page.current.findChildren(QWidget, name)]
    shown = [part for part in found if part.isVisible()]
    return shown if any(part.objectName() == "needed" for part in shown) else []


def faults_at(referee):
    window = referee.window
    faults = cut_off(window)
    needed = window.minimumSizeHint().expandedTo(window.size())
    if needed != SMALLEST_SCREEN:
        faults.append(f"needs {needed.toTuple()}")
    return faults + [f"{part.objectName()} is out of view" for part in roll_parts(referee) if not is_in_view(part)]


@pytest.mark.parametrize(("game", "text_size"), [("stocs", 150), ("traveller", 150), ("stocs", 100)])
def test_every_screen_fits(open_small, game, text_size):
    referee = open_small(game, text_size)
    faults = {}
    rolls = set()
    for name in stops(referee):
        faults[name] = faults_at(referee)
        if roll_parts(referee):
            rolls.add(name)
    referee.window.show_welcome()
    settle(referee)
    faults["Welcome"] = cut_off(referee.window)
    assert {name: found for name, found in faults.items() if found} == {}
    assert rolls >= ROLLS[game]


@pytest.mark.qt_log_ignore("This plugin does not support", extend=True)
@pytest.mark.parametrize("game", GAMES)
def test_every_dialog_fits(open_small, game, monkeypatch):
    monkeypatch.setattr(QFileDialog, "exec", lambda chooser: 0)
    for asks in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, asks, lambda *given, **named: ("", ""))
    referee = open_small(game, 150)
    seen = set()
    faults = {}
    for _ in stops(referee):
        for dialog in dialogs(referee, seen):
            found = cut_off(dialog)
            if dialog.size().expandedTo(SMALLEST_SCREEN) != SMALLEST_SCREEN:
                found.append(f"is {dialog.size().toTuple()}")
            faults[dialog.windowTitle()] = found
    assert {"End fight", "Advance time", "Add combatant", "Print"} <= set(faults)
    assert {title: found for title, found in faults.items() if found} == {}


@pytest.mark.parametrize("game", GAMES)
def test_a_large_window_stretches_no_field_and_strands_no_button(open_small, game):
    referee = open_small(game, 100)
    referee.window.resize(1920, 1080)
    for name in stops(referee):
        fields = [part for kind in (QAbstractSpinBox, QComboBox) for part in referee.page.current.findChildren(kind)]
        assert [part.objectName() for part in fields if part.isVisible() and part.width() > lines(42)] == [], name
        tops = [box_of(part).top() for part in roll_parts(referee)]
        assert not tops or max(tops) - min(tops) < lines(46), name


def test_a_drafts_summary_takes_the_rosters_place(open_small):
    referee = open_small("stocs", 150)
    referee.page.show_sheet("farrant")
    screen = referee.page.characters
    for tab in screen.tabs.values():
        tab.open()
        settle(referee)
        assert faults_at(referee) == [] and is_in_view(screen.bar.finish)
    referee.click(screen.show_summary)
    settle(referee)
    assert faults_at(referee) == [] and is_in_view(screen.summary.finish) and not screen.roster.isVisible()
    assert not screen.name.hasFocus()


def test_a_window_that_grows_again_gets_everything_back(open_small):
    referee = open_small("stocs", 150)
    assert referee.combat.add.text() == "Add" and referee.combat.order.isColumnHidden(2)
    referee.window.resize(2100, 1200)
    settle(referee)
    assert not room().is_narrow and not room().is_low
    assert referee.combat.add.text() == "Add combatant" and not referee.combat.order.isColumnHidden(2)


def covered_by(card, screen):
    kinds = (QAbstractButton, QAbstractItemView, QGraphicsView)
    parts = [part for kind in kinds for part in screen.findChildren(kind) if not part.visibleRegion().isEmpty()]
    boxes = {part: part.visibleRegion().boundingRect().translated(box_of(part).topLeft()) for part in parts}
    return [part.objectName() for part, box in boxes.items() if box.intersects(box_of(card))]


@pytest.mark.parametrize("text_size", [100, 150])
def test_a_notice_covers_nothing_and_gives_its_room_back(open_small, text_size):
    referee = open_small("stocs", text_size)
    cards = referee.page.cards
    for name in stops(referee):
        host = referee.page.current.notice_host
        cards.tell("Teo Brandt makes a death check.\nCON 12 − 9 wounds = 3", "accent", ("Continue 5 h 59 min", print))
        settle(referee)
        assert is_in_view(cards.notice) and cut_off(cards.notice) == [], name
        assert covered_by(cards.notice, referee.page.current) == [], name
        assert all(map(is_in_view, roll_parts(referee))), name
        cards.notice.hide()
        settle(referee)
        assert host.contentsMargins().isNull()


def answer_each_prompt(referee, kept_clear):
    """With the app's dice, one at a time, so that the story in the prompt grows."""
    prompt = referee.page.cards.prompt
    asked = 0
    while referee.live.session.waiting:
        settle(referee)
        asked += 1
        assert is_in_view(prompt) and cut_off(prompt) == [], prompt.question.full_text
        assert [part.objectName() for part in kept_clear if box_of(part).intersects(box_of(prompt))] == []
        referee.press("Return")
    return asked


@pytest.mark.parametrize("text_size", [100, 150])
@pytest.mark.parametrize("game", GAMES)
def test_the_dice_prompt_hides_neither_the_roll_nor_the_map(open_small, game, text_size):
    referee = open_small(game, text_size)
    combat = referee.combat
    referee.live.set_dice_mode("table")
    combat.views.choose(on_map=True)
    combat.show_attack()
    settle(referee)
    kept_clear = [*roll_parts(referee), combat.views.map.canvas]
    referee.live.session.generator.seed(1)
    referee.click(combat.attack.button)
    assert answer_each_prompt(referee, kept_clear) > 2


def test_a_grenades_roll_stays_in_view(open_small, qtbot):
    referee = open_small("stocs", 150)
    panel = referee.combat.attack
    hand = MapHand(referee).open()
    referee.choose(panel.attacker, "Dario Kessler")
    referee.press("Z")
    hand.click("Lev Sokol")
    qtbot.waitUntil(lambda: len(panel.blast.caught.rows) > 1)
    settle(referee)
    assert faults_at(referee) == [] and len(roll_parts(referee)) == len(ROLL_PARTS)


def test_money_and_weights_are_written_one_way(demo):
    demo.page.show_sheet("calloway")
    screen = demo.page.characters
    gear = screen.tabs["Gear"].open()
    demo.live.do(ChangeCash(who="calloway", amount=28269 - screen.character.sheet.cash, reason="Pay"))
    load = gear.owned.form.child(QLabel, "load").text()
    assert gear.purse.sum.text() == "$28,269"
    assert screen.tabs["Wealth"].open().form.child(QAbstractSpinBox, "cash").text() == "$28,269"
    assert load in screen.tabs["Sheet"].open().load.accessibleName()
    demo.page.show_screen("Tasks")
    assert "$28,269" in demo.texts(demo.page.current.log.entries)[0]


def test_a_log_heading_wraps_and_keeps_who_was_hit(qapp, monkeypatch):
    theme().choose("light")
    title = "Warehouse security guard 12 shoots Bartholomew Featherstonehaugh"
    cell = StoryCell("Round 2", Story(title, "−6 AAM, Class I, unconscious"), unfolded=False)
    wrapped = []
    monkeypatch.setattr(Canvas, "paragraph", lambda canvas, x, top, width, text, *style: wrapped.append(text))
    picture(cell, lines(20), cell.height(lines(20)), "base", 1)
    assert wrapped[:2] == [title, "−6 AAM, Class I, unconscious"]
    assert cell.height(lines(20)) >= cell.height(lines(60)) + lines(2)
