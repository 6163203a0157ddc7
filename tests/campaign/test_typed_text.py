"""Typed dice, numbers, times, stat lines and names are read as meant, or refused."""

import pytest

from stocs_desktop.campaign.actions.dice import RollDice
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.free_dice import free_roll_text, parse_dice, roll_freely
from stocs_desktop.campaign.text.search import fold, natural
from stocs_desktop.campaign.text.time_of_day import wait_until
from stocs_desktop.campaign.text.typed_numbers import read_decimal, read_money, read_whole
from stocs_desktop.campaign.text.typed_values import parse_pool
from stocs_desktop.campaign.text.wording import time_text
from stocs_desktop.campaign.traveller.stat_lines import parse_profile, parse_skills
from stocs_desktop.rules.common.dice import Pool, Roll
from stocs_desktop.rules.common.time import HOUR
from stocs_desktop.rules.traveller.profile import Profile


class Faces:
    def __init__(self, *faces):
        self.faces = iter(faces)

    def roll(self, ask):
        return Roll.of(*(next(self.faces) for _ in range(ask.count)))


@pytest.mark.parametrize(
    ("text", "total", "told"),
    [
        ("D66", 35, "2d6 as digits: 3 5"),
        ("d666", 352, "3d6 as digits: 3 5 2"),
        ("2Dx10", 80, "2d6 × 10: 3 5"),
        ("2d6 * 10 + 4", 84, "2d6 × 10: 3 5; +4"),
        ("2 d6 − d4×3", 2, "2d6: 3 5; −1d4 × 3: 2"),
    ],
)
def test_free_dice_are_rolled_as_meant(text, total, told):
    roll = roll_freely(Faces(3, 5, 2), text)
    assert (roll.total, free_roll_text(roll)) == (total, told)


def test_d66_is_logged_as_two_digits(table):
    for _ in range(20):
        table.do(RollDice(expression="D66"))
        assert set(table.stories()[0].result) <= set("123456") and len(table.stories()[0].result) == 2


@pytest.mark.parametrize(
    "text",
    ["2d6 3", "2d 6", "1 2d6", "d6 d6", "2d6+1 0", "2d6+3x10", "3x2d6", "2d66", "2d6x0", "2d6--1", "0d6", "d1.5"],
)
def test_unclear_dice_are_refused(text):
    with pytest.raises(Refusal):
        parse_dice(text)


@pytest.mark.parametrize(
    ("text", "pool"), [("", Pool(0)), ("7", Pool(0, 7)), ("2D − 1", Pool(2, -1)), ("d10 + 2d10 + 3 + 4", Pool(3, 7))]
)
def test_a_pool_is_read_as_meant(text, pool):
    assert parse_pool(text) == pool


@pytest.mark.parametrize("text", ["2d10+1 0", "1 2d10", "2d1 0", "1 2", "2d6", "2d10x2", "d66", "5-d10", "2d10!"])
def test_what_is_not_plain_d10s_is_no_pool(text):
    with pytest.raises(Refusal):
        parse_pool(text)


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (read_money, "900-200", 700),
        (read_money, "1,500 + $20.50", 1521),
        (read_money, "12,34,567", 1234567),
        (read_whole, "10 + 5 − 1", 14),
        (read_whole, "1.500", 1500),
        (read_decimal, "0,5+1.25", 1.75),
    ],
)
def test_sums(read, text, value):
    assert read(text) == value


@pytest.mark.parametrize("read", [read_money, read_whole, read_decimal])
@pytest.mark.parametrize("text", ["1 2", "900 20", "10+", "3*4", "2d6", "1/2", "1.2.3", "5--2", "", "1e3"])
def test_no_two_numbers_are_run_together(read, text):
    with pytest.raises(Refusal):
        read(text)


@pytest.mark.parametrize(
    ("text", "then"),
    [
        ("22:00", "Day 1, 22:00:00"),
        ("10 PM", "Day 1, 22:00:00"),
        ("until 6:30", "Day 2, 06:30:00"),
        ("12am", "Day 2, 00:00:00"),
        ("noon", "Day 1, 12:00:00"),
        ("8:00", "Day 2, 08:00:00"),
    ],
)
def test_a_time_of_day_is_the_next_one(text, then):
    assert time_text(8 * HOUR + wait_until(text, 8 * HOUR)) == then


@pytest.mark.parametrize("text", ["25:00", "10:75", "13pm", "until later", "6:3"])
def test_impossible_times_of_day_are_refused(text):
    with pytest.raises(Refusal):
        wait_until(text, 0)


@pytest.mark.parametrize(
    "text",
    [
        "STR 7 INT 10 DEX 8 EDU 9 END 6 SOC 11",
        "Str: 7 (+0), Int: 10 (+1), Dex: 8 (0), Edu: 9 (+1), End: 6 (−1), Soc: B, Age 34",
        "11 SOC 7 STR 10 INT 8 DEX 9 EDU 6 END",
        "STR\tINT\tDEX\tEDU\tEND\tSOC\n7\t10\t8\t9\t6\t11",
        "Strength 7 Intellect 10 Dexterity 8 Education 9 Endurance 6 Social Standing 11",
        "Guard1 Facade 786A9B",
        "7 8 6 10 9 11, age 34",
    ],
)
def test_characteristics(text):
    assert Profile(parse_profile(text)).code == "786A9B"


@pytest.mark.parametrize(
    "text",
    [
        "STR 7 STR 8 END 6 INT 9 EDU 9 SOC 5",
        "INT 9 7 8 6 9 5",
        "786A9B 777777",
        "7 8 6 9 5 Pilot 2",
        "Guard1",
        "7.5 8 6 9 5",
    ],
)
def test_unclear_characteristics_are_refused(text):
    with pytest.raises(Refusal):
        parse_profile(text)


@pytest.mark.parametrize(
    "text",
    [
        "Gun Combat (slug)-2 Zero-G-1",
        "Gun Combat (slug) 2 Zero-G 1",
        "Gun Combat (slug)\t2\tZero-G\t1",
        "Skills: Gun Combat-2 (slug), Zero-G 1.",
        "Gun Combat [slug] 2 and Zero-G (1), zero-g 1",
    ],
)
def test_skills(text):
    assert parse_skills(text) == {"Gun Combat (slug)": 2, "Zero-G": 1}


@pytest.mark.parametrize(
    "text",
    [
        "Medic 1, medic 2",
        "Medic 1 2",
        "2 Medic",
        "Medic 1.5",
        "Pilot (small 1",
        "Melee (blade 2, club 1)",
        "Gear: Knife",
    ],
)
def test_unclear_skills_are_refused(text):
    with pytest.raises(Refusal):
        parse_skills(text)


@pytest.mark.parametrize("pattern", ["Guard #{}", "K{}", "Guard {} (radio)", "{}th Lancer", "Squad 3, man {}"])
def test_numbers_sort_by_value(pattern):
    names = [pattern.format(number) for number in (2, "09", 10, 1234567)]
    assert sorted(names[1:] + names[:1], key=natural) == names


def test_plain_letters_stand_for_their_cousins():
    assert fold("Sæter Cœur Yıldız İpek Þóra Strauß Guðrún Ǿre") == "saeter coeur yildiz ipek thora strauss gudrun ore"
