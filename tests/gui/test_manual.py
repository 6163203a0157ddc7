"""Following the manual's links in the app."""

import re

import pytest
from PySide6.QtCore import QPoint, QUrl

from stocs_desktop.bundle import DOCS


@pytest.fixture
def manual(referee):
    referee.press("F1")
    return referee.window.manual


def headings_in_view(manual):
    text = manual.text
    first = text.cursorForPosition(QPoint(30, 5)).blockNumber()
    last = text.cursorForPosition(QPoint(30, text.viewport().height())).blockNumber()
    blocks = (text.document().findBlockByNumber(number) for number in range(first, last + 1))
    return [block.text() for block in blocks if block.blockFormat().headingLevel()]


@pytest.mark.parametrize(
    ("start", "link", "page", "heading"),
    [
        ("map.md", "combat.md#keys", "combat.md", "Keys"),
        ("map.md", "getting-started.md#the-clock", "getting-started.md", "The clock"),
        ("players.md", "#the-players-map", "players.md", "The players' map"),
    ],
)
def test_a_link_opens_at_its_section(manual, qtbot, start, link, page, heading):
    manual.show_page(start)
    manual.text.anchorClicked.emit(QUrl(link))
    qtbot.wait(20)
    assert (manual.page, headings_in_view(manual)[0]) == (page, heading)


def test_every_link_to_a_section_names_a_heading():
    for page in DOCS.glob("*.md"):
        for name, anchor in re.findall(r"\]\(([\w.-]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
            text = (DOCS / (name or page.name)).read_text(encoding="utf-8")
            headings = re.findall(r"^#+ (.+)", text.lower(), re.MULTILINE)
            anchors = [re.sub(r"[^\w\- ]", "", heading).replace(" ", "-") for heading in headings]
            assert anchor in anchors, f"{page.name}: {name}#{anchor}"


def test_another_page_opens_at_its_top(manual, qtbot):
    manual.text.anchorClicked.emit(QUrl("combat.md#keys"))
    manual.show_page("characters.md")
    qtbot.wait(20)
    assert headings_in_view(manual)[0] == "Characters"


def test_no_link_leads_out_of_the_manual(manual):
    for name in manual.titles:
        linked = re.findall(r"\]\(([\w-]+\.md)", (DOCS / name).read_text(encoding="utf-8"))
        assert set(linked) <= set(manual.titles), name


def test_a_wide_table_breaks_no_word(manual):
    manual.show_page("rules.md")
    document = manual.text.document()
    document.documentLayout().documentSize()
    line_ends = []
    for block in map(document.findBlockByNumber, range(document.blockCount())):
        layout = block.layout()
        starts = [layout.lineAt(line).textStart() for line in range(1, layout.lineCount())]
        line_ends += [block.text()[start - 1 : start + 1] for start in starts]
    assert line_ends
    assert [letters for letters in line_ends if letters.isalnum()] == []
