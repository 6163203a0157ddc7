from stocs_desktop.gui.look.room import room
from stocs_desktop.gui.widgets.cell_pictures import picture
from stocs_desktop.gui.widgets.cells import Heading


def picture_id(words, width=100, height=20):
    return picture(Heading(words), width, height, "base", 1).cacheKey()


def test_a_screenful_of_pictures_is_kept(referee):
    screenful = [f"Cell {n}" for n in range(room().area // (100 * 20))]
    assert [picture_id(words) for words in screenful] == [picture_id(words) for words in screenful]


def test_the_pictures_longest_unused_go_first(referee):
    seen_once = picture_id("Seen once")
    seen_often = picture_id("Seen often")
    for n in range(20):
        picture_id(f"A tenth of the window {n}", 1000, room().area // 10_000)
        assert picture_id("Seen often") == seen_often
    assert picture_id("Seen once") != seen_once
