from PySide6.QtGui import QTextDocument

from stocs_desktop.campaign.actions.dice import RollDice
from stocs_desktop.campaign.actions.roster import SaveCharacter
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.entries import Entry
from stocs_desktop.campaign.model.events import Noted
from stocs_desktop.campaign.model.store import Step
from stocs_desktop.campaign.stocs.actions.sheets import RollTask
from stocs_desktop.gui.log import export
from stocs_desktop.rules.common.time import DAY
from stocs_desktop.rules.stocs.characters.sheet import Sheet


def test_the_log_is_searched_by_the_words_that_it_shows(demo, qtbot, qtmodeltester):
    log = demo.combat.log
    everything = demo.texts(log.entries)
    demo.press("Ctrl+L")
    demo.type("PANICS sokol")
    qtbot.waitUntil(lambda: not log.searching)
    found = demo.texts(log.entries)
    assert found and all("panics" in text and "Sokol" in text for text in found)
    qtmodeltester.check(log.model)
    label = demo.live.session.store.undo_label()
    demo.press("Return")
    assert demo.live.session.store.undo_label() == label, "Enter in the search is not an attack"
    log.search.clear()
    assert demo.texts(log.entries)[:3] == everything[:3]


def test_a_search_reaches_the_oldest_of_many_entries(referee, qtbot):
    referee.live.do(RollDice(expression="d6+4242"))
    store = referee.live.session.store
    store.commit(Step("filler", {}, [Entry(0, Noted(f"Filler {n}")) for n in range(3000)], b"[]"))
    referee.fill(referee.combat.log.search, "4242")
    qtbot.waitUntil(lambda: not referee.combat.log.searching)
    assert [text.split(":")[0] for text in referee.texts(referee.combat.log.entries)] == ["Dice"]


def test_the_export_keeps_names_as_text_and_runs_oldest_first(referee, monkeypatch, tmp_path):
    name = "<b>*Bob*</b> [a](b) & _Co_ \\"
    referee.live.do(SaveCharacter(character=Character("bob", name, Sheet(), "player")))
    referee.live.do(RollTask(who="bob", what="STR"))
    referee.live.do(AdvanceTime(seconds=DAY))
    referee.live.do(RollDice(expression="d6", secret=True))
    monkeypatch.setattr(export, "ask_file_to_save", lambda *_: tmp_path / "log.md")
    referee.menu(referee.window.menus.own[0], "Export the log…")
    document = QTextDocument()
    document.setMarkdown((tmp_path / "log.md").read_text(encoding="utf-8"))
    text = document.toPlainText()
    assert text.index("Day 1") < text.index(f"{name} rolls STR") < text.index("Day 2\n") < text.index("Dice: d6")
    referee.menu(referee.window.menus.own[0], "Export the log for players")
    assert "Dice" not in (tmp_path / "log.md").read_text(encoding="utf-8")
