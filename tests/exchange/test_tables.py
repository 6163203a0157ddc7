"""Tables as people paste and save them."""

import csv
import io
from random import Random

import pytest

from stocs_desktop.campaign.house_rules.checks import checked, value_of
from stocs_desktop.campaign.house_rules.differences import differences
from stocs_desktop.campaign.house_rules.layout import layouts
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.wording import Region
from stocs_desktop.exchange.headings import Answers, Doubt
from stocs_desktop.exchange.reading import FILE_LIMIT, NotUnicode, decode_text, read_limited
from stocs_desktop.exchange.spreadsheets import dump_table, table_text
from stocs_desktop.exchange.tables import read_table
from stocs_desktop.rules.common.dice import Pool
from stocs_desktop.rules.games import GAME_TITLES, RULEBOOKS, default_rulebook
from tests.support.house import AWKWARD, EVERY_RULE, house_rulebook
from tests.support.table import RULES

STOCS = layouts("stocs")
LOCATIONS = [["d10", "Location"], ["1–2", "Head"], ["3–8", "Torso"], ["9–10", "Left arm"]]


def reading(key, text, *replies, game="stocs", merge=False, rulebook=None, columns=()):
    """Each reply must be asked for, and nothing else."""
    given, replies = {}, list(replies)
    while True:
        try:
            found = read_table(
                layouts(game)[key], rulebook or default_rulebook(game), text, Answers(given, columns), merge=merge
            )
        except Doubt as doubt:
            assert replies, f"asked: {doubt.question} {doubt.options}"
            assert replies[0] in doubt.options or not doubt.options
            given[doubt.question] = replies.pop(0)
        else:
            assert not replies, "nothing was asked"
            return found


def read(key, text, *replies, **how):
    return reading(key, text, *replies, **how).values[key]


def shown(key, text, *replies):
    return STOCS[key].grid(read(key, text, *replies))


@pytest.mark.parametrize("game", GAME_TITLES)
def test_every_rule_is_described_and_its_default_passes_the_checks(game):
    assert set(layouts(game)) == set(RULEBOOKS[game].__struct_fields__)
    for layout in layouts(game).values():
        assert checked(layout, layout.rule.value) == layout.default
        headings = [column.heading for column in layout.columns]
        assert len(set(headings)) == len(headings)
        assert not any("_" in heading or heading.startswith("Part ") for heading in headings), layout.key
        assert not set("[]{}_") & set("".join(text for line in layout.grid(layout.default) for text in line))


def test_every_rule_survives_its_own_text():
    for layout in EVERY_RULE:
        lines = (zip(layout.columns, layout.texts(cells), strict=True) for cells in layout.default_rows)
        assert value_of(layout, [tuple(column.read(text) for column, text in line) for line in lines]) == layout.default


@pytest.mark.parametrize("game", GAME_TITLES)
@pytest.mark.parametrize(("seed", "separator"), [(None, ","), (None, ";"), (1, ","), (2, ";"), (3, "\t"), (4, ",")])
def test_every_export_imports_back_equal(game, seed, separator):
    rulebook = house_rulebook(Random(seed), game) if seed else default_rulebook(game)
    for key, layout in layouts(game).items():
        text = decode_text(dump_table(layout, getattr(rulebook, key), separator))
        onto = rulebook if key == "internet_resources" else None  # it must name a row of another rule
        assert read(key, text, game=game, rulebook=onto) == getattr(rulebook, key), text


def test_2d6_prices_that_were_exported_under_a_dollar_heading_import_as_credits():
    weapons = default_rulebook("traveller").weapons
    text = table_text(layouts("traveller")["weapons"], weapons, ",")
    assert "Price (Cr)" in text
    assert read("weapons", text.replace("(Cr)", "($)"), game="traveller") == weapons


def test_every_small_table_reads_back_from_spaces_alone():
    for layout in EVERY_RULE:
        grid = layout.grid(layout.default)
        if len(grid[0]) <= 7 and layout.key not in ("skills", "skill_aliases", "archetypes", "wound_words", "items"):
            text = "\n".join(" ".join(line) for line in grid)
            assert read(layout.key, text, game=layout.game) == layout.default, text


def test_only_what_a_spreadsheet_would_run_is_guarded():
    layout = STOCS["difficulties"]
    names = (*AWKWARD, "'=1", "'57", "Knife*")
    value = value_of(layout, [(name, n - 1) for n, name in enumerate(names)])
    data = dump_table(layout, value)
    assert data.startswith(b"\xef\xbb\xbfName,Modifier,Origin\r\n")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1:]
    guarded = {"=1+1", "-5", "+2", "@x", "'=1", "'57"}
    assert [row[0] for row in rows] == ["'" * (name in guarded) + name for name in names]
    assert [row[1] for row in rows[:3]] == ["-1", "0", "1"]
    assert read("difficulties", decode_text(data)) == value
    assert table_text(STOCS["hit_locations"], RULES.hit_locations, ",").splitlines()[1:3] == ["1,Head", "2–6,Torso"]


def test_exported_numbers_are_numbers():
    for layout in EVERY_RULE:
        rows = csv.reader(io.StringIO(table_text(layout, layout.default, ",")))
        assert not [cell for row in rows for cell in row if cell.startswith("'")], layout.key
    pistol = next(csv.DictReader(io.StringIO(table_text(STOCS["weapons"], RULES.weapons, ","))))
    assert (pistol["ArmX"], pistol["RNG (m)"], pistol["Weight (kg)"]) == ("2", "20", "0.9")
    assert b";0,9;" in dump_table(STOCS["weapons"], RULES.weapons, ";")


def test_apostrophes_that_keep_figures_as_text_are_removed():
    assert shown("difficulties", "Name,Modifier\nHard,'−5\nEasy,'+5")[1:] == [["Hard", "−5"], ["Easy", "+5"]]
    assert shown("hit_locations", "d10,Location\n'1–2,Head\n'3–8,Torso\n'9–10,Left arm") == LOCATIONS


@pytest.mark.parametrize(
    "text",
    [
        "d10\tLocation\n1-2\tHead\n3-8\tTorso\n9-10\tLeft arm",
        "\ufeffLOCATION;D10\r\n\r\nHEAD;1–2\r\n;\r\ntorso;3 - 8\r\nL. arm;9-0\r\n",
        'Table 4: Hit location\n\nRoll,Location\n1 to 2,Head\n3-8,Torso\n9+,"Arm, left"',
        "sep=;\n;Roll (d10);Hit location;\n;9-10;Left Arm;\n;1-2;Head;\n;3-8;Torso;",
        "Hit Location Table\n1D10 Location\n1 - 2 Head\n3 – 8 Torso\n9 – 0 Left Arm",
        "1-2 Head\n3-8 Torso\n9, 10 Left arm",
        "Hit locations (d10)\nHead ........ 1-2\nTorso ....... 3-8\nLeft arm .... 9-10",
        "Head\t1-2\nTorso\t3-8\nLeft arm\t9-10",
        "From,To,Location\n1,2,Head\n3,8,Torso\n9,10,Left arm",
        "1,2,Head\n3,8,Torso\n9,0,Left arm",
        "Roll\t1-2\t3-8\t9-10\nLocation\tHead\tTorso\tLeft arm",
        "Roll Location Roll Location\n1-2 Head 9-10 Left arm\n3-8 Torso",
        "Hit location\nRoll\nLocation\n1-2\nHead\n3-8\nTorso\n9-10\nLeft arm",
        "| Roll | Location |\n|---|---|\n| 1-2 | Head |\n| 3-8 | Torso |\n| 9-10 | Left arm |",
        "Roll Location\n1-2 Head\n3-8 Torso\nRoll Location\n9-10 Left arm",
        "Roll\tWhere\r1-2\tHead\r3-8\tTorso\r9-10\tLeft arm",
    ],
)
def test_one_table_in_many_forms(text):
    assert shown("hit_locations", text) == LOCATIONS


@pytest.mark.parametrize(
    ("key", "text", "rows"),
    [
        ("difficulties", "Very Hard - 10\nHard −5\nNot so bad + 2", "Very Hard −10|Hard −5|Not so bad +2"),
        ("difficulties", "Difficulty,Mod\nVERY EASY,+10\nNormal,±0", "Very Easy +10|Normal 0"),
        ("job_categories", "Menial 1,000\nSpy 5,500", "Menial $1,000 Yes|Spy $5,500 Yes"),
        (
            "job_categories",
            'Job;Salary;Taxed\nA;28.269;n\nB;$1 000;Y\nC;"2,000.00";',
            "A $28,269 No|B $1,000 Yes|C $2,000 Yes",
        ),
        ("point_costs", "Score 3 4 5\nCost 1 2 4", "3 1|4 2|5 4"),
        ("point_costs", "Score\tCost\t\tScore\tCost\n3\t1\t\t5\t4\n4\t2", "3 1|4 2|5 4"),
        ("location_factors", "Head x2\nTorso 1\nArm x½\nLeg 0,25", "×2 ×1 ×½ ×0.25"),
        ("location_factors", "Head;Arm\n1½;1/4", "×1.5 ×1 ×0.25 ×½"),
        ("charge", "To damage\t+ 12\nTo hit\t- 4", "−4 +12"),
        (
            "chase_bands",
            "Range Modifier Metres\n2 0 20\n1 +5 5 m\n4 -9 1 km\n3 -5 90",
            "1 +5 5 m|2 0 20 m|3 −5 90 m|4 −9 1000 m",
        ),
        (
            "shields",
            "Name;Defence;AV;Weight\nLid;2;5;0,5\nDoor;6;9;12,250",
            "Lid +2 5 0.5 kg $0 Any|Door +6 9 12.25 kg $0 Any",
        ),
        ("task_periods", "Watch 4 h\nSeason 3 months", "Watch 4 hours|Season 90 days"),
    ],
)
def test_figures_are_read_as_they_are_meant(key, text, rows):
    assert "|".join(map(" ".join, shown(key, text)[1:])) == rows


def test_a_books_weapons_are_merged_into_the_catalogue():
    text = "Table 3: Handguns\nWeapon Damage ArmX RNG\nColt 45 2D10 + 20 x½ 25\nSERVICE PISTOL 2D10 - 1 x2 30"
    weapons = read("weapons", text, "Firearm", "Combat (Firearms)", merge=True)
    pistol, colt = weapons[0], weapons[-1]
    assert (colt.name, colt.kind, colt.damage, colt.armx, colt.range_m) == ("Colt 45", "firearm", Pool(2, 20), 0.5, 25)
    assert (pistol.name, pistol.damage, pistol.magazine, pistol.origin) == ("Service pistol", Pool(2, -1), 15, "house")
    assert weapons[1:-1] == RULES.weapons[1:]


def test_a_skill_is_spelt_as_the_rules_know_it():
    text = "name,kind,skill\nA,melee,combat(melee)\nB,bow,ARCHAIC WEAPONS\nC,melee,Juggling"
    assert [weapon.skill for weapon in read("weapons", text)] == [
        "Combat (Melee)",
        "Combat (Archaic Weapons)",
        "Juggling",
    ]


def test_an_s_after_av_is_special_armour():
    text = "Vehicle,Type,Speed,Agility,DL,AV,Size,Special\nT-72,Military,60,- 2,40,40S,+10,\nCar,civilian,1,1,1,6,5,"
    assert [(m.chassis.av, m.chassis.special) for m in read("vehicles", text)] == [(40, True), (6, False)]


def test_two_cells_in_one_are_read_from_spaced_text_too():
    [tank] = read("vehicles", "Vehicle Type Speed Agility DL AV Size\nOld tank Military 60 -2 40 40S +10")
    assert (tank.chassis.av, tank.chassis.special) == (40, True)
    text = "Weapon Damage Range\nCarbine 3D + 1 100\nService pistol 3D 20"
    weapons = read("weapons", text, game="traveller")
    assert [(weapon.dice, weapon.bonus, weapon.range_m) for weapon in weapons] == [(3, 1, 100), (3, 0, 20)]


def test_a_d6_table_of_the_other_game():
    assert [(r.low, r.high, r.part) for r in read("hit_locations", "1-3 Legs\n4+ head", game="traveller")] == [
        (1, 3, "leg"),
        (4, 6, "head"),
    ]
    with pytest.raises(Refusal, match="row 2, column d6: 4–0 is not a face or a rising range of a d6"):
        read("hit_locations", "1-3 Legs\n4-0 head", game="traveller")


@pytest.mark.parametrize(
    ("key", "text", "reply", "row"),
    [
        ("shields", "Name;Defence;AV;Weight\nLid;2;5;1,250", "1.25", "Lid +2 5 1.25 kg $0 Any"),
        ("shields", "Name;Defence;AV;Weight\nLid;2;5;1,250", "1250", "Lid +2 5 1250 kg $0 Any"),
        ("shields", "Name,Defence,Price\nLid,2,3", "7", "Lid +2 7 0 kg $3 Any"),
        ("shields", "Name,Defence,AV,Weight (stone)\nLid,2,5,2", "14 lb", "Lid +2 5 12.7 kg $0 Any"),
        ("shields", "Name,Defence,AV\nLid,2,8/4", "The last", "Lid +2 4 0 kg $0 Any"),
        ("shields", "Name,Defence,AV,Weight\nLid,2,5,n/a\nTotal,2,5,", "Leave out", "Lid +2 5 0 kg $0 Any"),
        ("job_categories", "Job Salary\nGrade 1 500", "Grade 1 | 500", "Grade 1 $500 Yes"),
        ("job_categories", "Job Salary\nGrade 1 500", "Grade | 1 500", "Grade $1,500 Yes"),
    ],
)
def test_what_is_ambiguous_is_asked(key, text, reply, row):
    assert list(map(" ".join, shown(key, text, reply)[1:])) == [row]


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        ("hit_locations", "1 Head\n3-10 Torso", "row 2, column d10: No row covers a roll of 2."),
        ("hit_locations", "1-3 Head\n3-10 Torso", "row 2, column d10: Row 1 already covers a roll of 3."),
        ("hit_locations", "1 Head\n2-8 Torso", "row 2, column d10: No row covers a roll of 9–10."),
        ("hit_locations", "1 Head\n2-11 Torso", "row 2, column d10: 2–11 is not a face"),
        ("hit_locations", "1 Head\n2-10 Spleen", "row 2, column Location: “Spleen” is not one of Head"),
        ("hit_locations", "1,Head\n02-Oct,Torso", "row 2, column d10: “02-Oct” looks like a range that a spreadsheet"),
        ("hit_locations", "Roll,Location", "There are headings, but no rows"),
        ("vehicle_levels", "Mass,DL\n0,2\n50,0", "row 2 (Mass from 50 kg), column DL: It must be from 1 to 9999."),
        ("difficulties", "Hard -5\nHARD -6", "row 2 (Hard), column Name: Row 1 has the same."),
        ("difficulties", "Name,Modifier\nHard,\nEasy,5", "row 1 (Hard), column Modifier: It needs a whole number"),
        ("difficulties", "Hard -5.5\nEasy 5\nOdd 2", "row 1 (Hard), column Modifier: “-5.5” is not a whole number"),
        ("barriers", "Name,AV\nWall,1,000", "row 1: “000” is under no heading."),
        ("barriers", "Name,AV\nWall,40S", "row 1 (Wall), column AV: “40S” is not a whole number"),
        ("range_bands", "Name,Modifier\nOnly,0", "The rules need at least 2 rows"),
        (
            "range_bands",
            "Name,Modifier,Times RNG\nFar,0,5\nNear,0,1",
            "row 2 (Near), column Times RNG: It must reach further",
        ),
        (
            "chase_bands",
            "5,2\n0,20",
            "Terrain, row 2 (City streets), column Escape range: It is 3, but Chase ranges has",
        ),
        ("wound_classes", "Class,Patients\nI,1\nIII,2", "column Class: There is no row for II."),
        ("weapons", "Name,Damage\nKnife,2d6", "row 1 (Knife), column Damage: “2d6” is not a roll of d10s."),
        ("weapons", "Name,Damage\nKnife,2d10 1 5", "column Damage: “2d10 1 5” is not a roll"),
        ("weapons", "Name,Damage\nKnife,1001d10", "at most 1000 dice"),
        ("explodes_from", "1", "It must be from 6 to 11."),
        ("attribute_dice", "12d10", "It can come to 120, and must never be over 99."),
        ("barriers", "Name,AV\n" + "".join(f"Wall {n},1\n" for n in range(2001)), "at most 2,000 rows"),
        ("barriers", "a,1\n" * 300_000, "at most 1,000,000 characters"),
        ("barriers", "Name,AV" + ",x" * 300, "at most 200 columns"),
        ("barriers", 'Name,AV\n"Wall,1\n' + f"{'x' * 100},1\n" * 300, "Is a closing quote missing?"),
        ("barriers", "Brick wall 40\n" * 2000 + "a b c d e f g h i j k 1\n" * 400, "at most 10,000 words"),
        ("shields", "Defence,AV\n1,2", "There is no Name column"),
        ("barriers", " \n\t\n", "There is no table in that."),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_table_is_refused_with_its_place_and_cause(key, text, message):
    with pytest.raises(Refusal) as refusal:
        read(key, text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "columns", "row"),
    [
        ("Name,Defence,AV,Price\nLid,2,5,3", (), "Lid +2 5 0 kg $3 Any"),
        ("Name,Defence,AV,Price\nLid,2,5,3", ("Name", "Defence", "AV", "Weight"), "Lid +2 5 3 kg $0 Any"),
        ("Name,Defence,AV,av\nLid,2,5,6", ("Name", "Defence", "Leave out", "AV"), "Lid +2 6 0 kg $0 Any"),
        ("Wt,Defense,Armor,Shield\n3,2,5,Lid", (), "Lid +2 5 3 kg $0 Any"),
        ("2,5,Lid", (), "Lid +2 5 0 kg $0 Any"),
        ("2,5,Lid", ("AV", "Defence", "Name"), "Lid +5 2 0 kg $0 Any"),
        ("Schild;Abwehr;Preis;Schutz\nLid;2;40;5", ("Name", "Defence", "Leave out", "AV"), "Lid +2 5 0 kg $0 Any"),
        (
            "Old lid 3 2 40 5 7",
            ("Name", "Leave out", "Defence", "Leave out", "AV", "Weight"),
            "Old lid +2 5 7 kg $0 Any",
        ),
    ],
)
def test_columns_are_guessed_until_they_are_chosen(text, columns, row):
    assert " ".join(STOCS["shields"].grid(read("shields", text, columns=columns))[1]) == row


def told(game, key, text, *replies, headings):
    """The cells under those headings, a line to a row."""
    names, *rows = layouts(game)[key].grid(read(key, text, *replies, game=game))
    return [" | ".join(row[names.index(heading)] for heading in headings.split(", ")) for row in rows]


SIDEARMS = """Table 12: Ranged weapons
| **Weapon** | **Cost** | **Damage** | **Range (ft)** | **Wt.** | **Shots** | **Notes** |
|:--|--:|---|---|---|---|---|
| *Pistols* | | | | | | |
| Deck pistol† | $300 | 2d10+4 P | 60/240 | 2 lb. | 12 rounds | Loud, small |
| Pepperbox | $90 | 2d10 (piercing) | 30/90 | 1½ lb | 6² | — |
| *Long arms* | | | | | | |
| Whale gun [1] | $1,200 | 4D10 + 2P | 300/1,200 | 5kg | 1 Standard | Two hands |
† Banned in port, and aboard.
"""
SPACERS_ARMS = """Weapon\tTL\tRange\tDamage\tKg\tCost\tMagazine\tTraits
Boarding axe\t3\tMelee\t2D+2\t2\tCr60\t-\t-
Slug guns\tTL\tRange\tDamage\tKg\tCost\tMagazine\tTraits
Hull pistol\t7\t10m\t3D-3\t1\tCr200\t15\tAuto 2
Survey gun\t9\t1.2km\t4D6*\t6\tKCr3\t40 (cell)\tScope, Bulky
"""
COATS = """Armor  Locations  DR  Cost  Weight
Oilskin coat  Body, arms  2*  $40  4 lbs
Diving dress  All  6  $900  40 lbs
Greaves  Legs  3  $60  12 oz
"""
LAUNCHES = """Vehicle,Type,Max speed,Handling,Armor,Mass,Price
,,(knots),,,(t),
Harbour launch,Boat,20,-1,2,3.5,"$9,000"
Staff car,Civilian,60 mph,+1,4,900 kg,"$2,000"
"""


@pytest.mark.parametrize(
    ("game", "key", "text", "replies", "headings", "rows"),
    [
        (
            "stocs",
            "weapons",
            SIDEARMS,
            ("The first", "Firearm", "Combat (Firearms)"),
            "Name, Damage, RNG, Weight, Magazine",
            [
                "Deck pistol | 2d10+4 | 18 m | 0.907 kg | 12",
                "Pepperbox | 2d10 | 9 m | 0.68 kg | 6",
                "Whale gun | 4d10+2 | 91 m | 5 kg | 1",
            ],
        ),
        (
            "traveller",
            "weapons",
            SPACERS_ARMS,
            ("Gun Combat",),
            "Name, Dice, Bonus, RNG, Magazine",
            [
                "Boarding axe | 2d6 | +2 | 0 m | 0",
                "Hull pistol | 3d6 | −3 | 10 m | 15",
                "Survey gun | 4d6 | 0 | 1200 m | 40",
            ],
        ),
        (
            "stocs",
            "armour",
            COATS,
            (),
            "Name, AV, Covers, Weight",
            [
                "Oilskin coat | 2 | Torso, Left arm, Right arm | 1.81 kg",
                "Diving dress | 6 | Head, Left arm, Left leg, Right arm, Right leg, Torso | 18.14 kg",
                "Greaves | 3 | Left leg, Right leg | 0.34 kg",
            ],
        ),
        (
            "stocs",
            "vehicles",
            LAUNCHES,
            ("Water", "12", "+5"),
            "Name, Kind, Top speed, Agility, DL, AV, Size, Weight",
            [
                "Harbour launch | Water | 37 km/h | −1 | 12 | 2 | +5 | 3500 kg",
                "Staff car | Civilian | 97 km/h | +1 | 12 | 4 | +5 | 900 kg",
            ],
        ),
        (
            "traveller",
            "armour",
            "Armor TL AR Cost Wgt\nLIGHT ARMOR\nQuilted coat 4 2 Cr40 2 kg\nMesh shirt 7 5 Cr1,200 1kg\n* Not at sea",
            (),
            "Name, Protection",
            ["Quilted coat | 2", "Mesh shirt | 5"],
        ),
        (
            "traveller",
            "armour",
            "Rüstung;Preis;Schutz\nSteppjacke;40 Mark;+2\nKettenhemd;1,50 €;+5 (+8 gegen Laser)",
            (),
            "Name, Protection",
            ["Steppjacke | 2", "Kettenhemd | 5"],
        ),
        (
            "traveller",
            "weapons",
            "Arme\tPrix\tDégâts\tPortée\nArbalète\t75\t2D6+1\t50 yd",
            ("Gun Combat",),
            "Name, Dice, Bonus, RNG",
            ["Arbalète | 2d6 | +1 | 46 m"],
        ),
        (
            "traveller",
            "weapons",
            "Weapon\tRange\tDamage\nCosh\tPistol\t1D6\nBoathook\tThrown\t3D6",
            ("Gun Combat",),
            "Name, Dice, RNG",
            ["Cosh | 1d6 | 0 m", "Boathook | 3d6 | 0 m"],
        ),
        (
            "stocs",
            "hit_locations",
            "(1-2) Head\n(3-6) Chest\n(7) Abdomen\n(8-0) Left Leg",
            (),
            "d10, Location",
            ["1–2 | Head", "3–6 | Torso", "7 | Torso", "8–10 | Left leg"],
        ),
        (
            "traveller",
            "hit_locations",
            "1D\tArea hit\tEffect\n1\tHead*\tDouble damage\n2-4\tBody\t\n5\tRight arm\tDrop it\n6\tLeft leg\tFall",
            (),
            "d6, Part",
            ["1 | Head", "2–4 | Torso", "5 | Arm", "6 | Leg"],
        ),
    ],
    ids=lambda value: value[:16] if isinstance(value, str) else "",
)
def test_tables_in_the_shapes_that_games_publish(game, key, text, replies, headings, rows):
    assert told(game, key, text, *replies, headings=headings) == rows


def test_whatever_is_reworded_converted_or_left_out_is_noted():
    notes = "\n".join(reading("weapons", SIDEARMS, "The last", "1200", "Firearm", "Combat (Firearms)").notes)
    for words in (
        "Left out: “**Notes**”.",
        "(3 lines): “*Pistols*”, “*Long arms*”, “† Banned",
        "“2d10+4 P” is read as “2d10+4”, with 2 more cells like it.",
        "“60/240” is read as “240”",
        "converted from ft, at 0.3048 m each",
        "converted from lb",
    ):
        assert words in notes
    assert "“x10” is passed over" in reading("weapons", "Name,Magazine (x10)\nCarbine,3").notes[0]


@pytest.mark.parametrize(
    ("key", "heading", "cell", "meant"),
    [
        ("weapons", "Weight (g)", "250", "0.25 kg"),
        ("weapons", "Weight in lbs", "10", "4.54 kg"),
        ("weapons", "Weight (loaded, lb)", "2", "0.907 kg"),
        ("weapons", "Weight（lb）", "1.0E+01", "4.54 kg"),
        ("weapons", "Wt/oz", "16", "0.454 kg"),
        ("weapons", "Weight (lb)", "3 kg", "3 kg"),
        ("weapons", "Weight (loaded)", "3", "3 kg"),
        ("weapons", "Range [km]", "1.5", "1500 m"),
        ("weapons", "Range, yds", "100", "91 m"),
        ("weapons", "Range", "30'", "9 m"),
        ("weapons", "Range", "30 (ft)", "9 m"),
        ("vehicles", "MPH", "110", "177 km/h"),
        ("vehicles", "Speed (m/s)", "10", "36 km/h"),
        ("vehicles", "Speed m/s", "10", "36 km/h"),
        ("vehicles", "Weight (tonnes)", "2", "2000 kg"),
        ("job_categories", "Salary", "Cr40", "$40"),
        ("job_categories", "Salary (KCr)", "2", "$2,000"),
        ("task_periods", "Length (hours)", "4", "4 hours"),
    ],
)
def test_a_unit_is_converted(key, heading, cell, meant):
    name = STOCS[key].default[0].name
    assert meant in shown(key, f"Name\t{heading}\n{name}\t{cell}")[1]


@pytest.mark.parametrize(
    ("game", "heading", "cell"),
    [
        ("stocs", "Weight", "2 stone"),
        ("stocs", "Weight", "2 m"),
        ("stocs", "Range", "12 hexes"),
        ("stocs", "Reload", "2 minutes"),
        ("stocs", "Magazine", "2 dozen"),
        ("stocs", "Magazine", "2 k"),
        ("stocs", "Magazine", "30+1"),
        ("stocs", "Damage", "2d10 x2"),
        ("stocs", "Damage", "2d10+STR"),
        ("traveller", "Damage", "2DD"),
        ("traveller", "Damage", "2d10"),
    ],
)
def test_a_word_that_may_change_the_figure_is_never_dropped(game, heading, cell):
    with pytest.raises(Refusal, match="row 1"):
        read("weapons", f"Name\t{heading}\nService pistol\t{cell}", game=game)


@pytest.mark.parametrize("typed", ["12²", "100/50", "8/4"])
def test_two_figures_are_never_typed_in_as_one(typed):
    with pytest.raises(Refusal):
        STOCS["barriers"].columns[1].read(typed)


def test_mangled_text_is_read_asked_about_or_refused_but_never_crashes():
    random, outcomes = Random(1), set()
    for layout in EVERY_RULE * 3:
        lines = table_text(layout, layout.default, random.choice(",;\t ")).splitlines()[random.randrange(2) : 6]
        text = list("\n".join(lines))
        for _ in range(random.randrange(4)):
            place = random.randrange(len(text) + 1)
            text[place : place + random.randrange(9)] = random.choice(
                ("", *'\n\t ,;:"(-½²0', "9" * 5000, "1/0", "\x00")
            )
        try:
            read_table(layout, default_rulebook(layout.game), "".join(text), Answers({}), merge=random.random() < 0.3)
            outcomes.add("read")
        except (Refusal, Doubt) as error:
            outcomes.add(isinstance(error, Doubt))
    assert outcomes == {"read", True, False}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ["Name;ArmX\r\nÉpée;×½\r\nKöln’s wall;2–6\r\n", "1–2\tHead\r\n", "Name,AV\r\nMür,5\r\n", "x½;1", "−5", ""]
)
def test_unicode_is_decoded_however_short(encoding, text):
    assert decode_text(text.encode(encoding)) == text


def test_unreadable_and_oversize_files_are_refused(tmp_path):
    (tmp_path / "big.csv").write_bytes(b" " * (FILE_LIMIT + 1))
    for name, message in (
        ("big.csv", "over the limit of 5 MB"),
        ("gone.csv", "Cannot read gone.csv"),
        (".", "not a file"),
    ):
        with pytest.raises(Refusal, match=message):
            read_limited(tmp_path / name)
    with pytest.raises(NotUnicode):
        decode_text("Name,AV\r\nMür,5".encode("cp1252"))
    with pytest.raises(Refusal, match="not a text file"):
        decode_text(b"PK\x03\x04\x14\x00\x00\x00\x08\x00\x81\x8d\x00\x00\x00")


def test_differences_name_what_is_added_removed_changed_and_moved():
    new = read("facilities", "Trauma theatre +10\nClinic +4\nVet −2")
    assert list(map(str, differences(STOCS["facilities"], RULES.facilities, new))) == [
        "Clinic: Modifier +5 → +4",
        "Vet is added (Modifier −2)",
        "In the field is removed (Modifier 0)",
        "Trauma theatre is moved (the order of rows differs)",
    ]


@pytest.mark.parametrize(("game", "currency"), [("stocs", "$"), ("traveller", "Cr")])
@pytest.mark.parametrize("mark", [",", ".", "\u202f", "’"])
def test_money_is_written_as_on_a_sheet_and_reads_back(monkeypatch, game, currency, mark):
    monkeypatch.setattr(Region, "thousands_mark", lambda: mark)
    columns = [column for layout in layouts(game).values() for column in layout.columns]
    sums = [column for column in columns if getattr(column.notation, "unit", "") == "money"]
    assert {column.notation.whole for column in sums} == {True, False}
    for column in sums:
        assert column.write(1400) == f"{currency}1{mark}400"
        for value in (1400, 28269) if column.notation.whole else (1400, 0.25, 1.125, 1400.5):
            assert column.read(column.write(value)) == value


def test_a_sum_that_is_not_as_the_app_writes_it_still_reads_two_ways():
    column = STOCS["weapons"].column("round_price")
    for text in ("1,250", "$1.250"):
        with pytest.raises(Refusal, match=r"could be 1250 or 1\.25"):
            column.read(text)
    assert column.read("$1,250", decimal_mark=",") == 1.25
