import tomllib
from random import Random

import pytest
from msgspec.structs import asdict, replace

from stocs_desktop.campaign.actions.rules import SetRule, SetRules
from stocs_desktop.campaign.model.entities import RuleEntry
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.exchange.rulebooks import dump_rulebook, load_rulebook, rule_differences
from stocs_desktop.rules.games import build_rulebook
from tests.support.house import house_rulebook
from tests.support.table import RULES, snapshot

HEAD = 'kind = "rulebook"\nformat = 1\ngame = "stocs"\n'


@pytest.mark.parametrize("campaign", ["table", "deck"])
@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_a_rulebook_imports_back_equal(request, campaign, share):
    table = request.getfixturevalue(campaign)
    view = table.view
    table.do(SetRules(values=asdict(house_rulebook(Random(1), view.game, share))))
    game, entries = load_rulebook(dump_rulebook(view))
    assert game == view.game
    assert entries == {entry.id: entry for entry in view.in_group(RuleEntry, "")}
    assert build_rulebook(game, ((key, entry.value) for key, entry in entries.items())) == view.records.rulebook()


def test_the_file_is_readable(table):
    table.do(SetRule(key="fragment", value=[3, -1]))
    rules = tomllib.loads(dump_rulebook(table.view).decode())["rules"]
    assert rules["fragment"] == {"title": "Fragments", "origin": "house", "value": "3d10-1"}
    assert rules["weapons"]["value"][0]["damage"] == "2d10+10"


def test_missing_rules_take_their_defaults_and_no_file_can_claim_the_book():
    text = """[rules.called_shot]\norigin = "book"\nvalue = -4\n[rules.facilities]
        value = [{ name = "Clinic", modifier = 5 }, { name = "Vet", modifier = 1, origin = "book" }]"""
    game, entries = load_rulebook((HEAD + text).replace("\n", "\r\n").encode("utf-8-sig"))
    assert entries["called_shot"] == RuleEntry("called_shot", -4, "house")
    assert entries["hip_fire"] == RuleEntry("hip_fire", -5, "book")
    assert [row.get("origin") for row in entries["facilities"].value] == [None, "house"]
    assert rule_differences(game, asdict(RULES), entries)[:3] == [
        "Called shot: −5 → −4",
        "A vehicle's weak spot: −5 → −4",
        "Medical facilities: Vet is added (Modifier +1)",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a rulebook file"),
        ("Name,AV\nWall,3", "not readable TOML"),
        (HEAD.replace("1", "3"), "from a newer STOCS Desktop"),
        (HEAD.replace("stocs", "gurps"), "game is “gurps”. This app plays “stocs” and “traveller”."),
        (HEAD.replace("1", '"1"'), "does not give its format as a number"),
        (HEAD + "called_shot = 3", "“called_shot” is out of place"),
        (HEAD + "rules.caled_shot.value = 3", "no rule called “caled_shot”"),
        (HEAD + "rules.called_shot = 3", "Called shot: It has no value."),
        (HEAD + "rules.called_shot.value = 1.5", "Called shot: It must be a whole number from −999 to +999."),
        (HEAD + "rules.called_shot.value = 1979-05-27", "It must be a whole number"),
        (HEAD + "rules.called_shot.value = " + "9" * 5000, "not readable TOML"),
        (HEAD + "rules.apds_armx.value = nan", "APDS: It must be a number"),
        (HEAD + "rules.explodes_from.value = 1", "It must be from 6 to 11."),
        (HEAD + 'rules.fragment.value = "5000d10"', "at most 1000 dice"),
        (HEAD + "rules.mount_recoil.value = { bipod = 1 }", "Mounts, column No mount: It needs a whole number"),
        (HEAD + "rules.chemical_agents.value = { tickly = 1 }", "no place for “tickly”"),
        (HEAD + "rules.archaic_penalties.value = { chain = { head = 1 } }", "row 1 (Material Leather), column Head"),
        (HEAD + "rules.point_costs.value = []", "at least 1 row"),
        (HEAD + "rules.point_costs.value = 3", "It is not laid out as this rule is"),
        (HEAD + 'rules.barriers.value = [{ name = "A" }]', "Barriers, row 1, column AV: It needs a whole number"),
        (HEAD + 'rules.barriers.value = [{ name = "A", av = 1, kg = 2 }]', "Row 1: It has no field called “kg”"),
        (HEAD + "rules.vehicle_levels.value = [{ kg = 0, disability_level = 0 }]", "row 1, column DL: It must be"),
        (HEAD + 'rules.penetrations.value = [{ low = 2, high = 10, effect = "fire" }]', "No row covers a roll of 1."),
        (HEAD + 'rules.internet_resources.value = "Splendid"', "It must be a task resource: Poor,"),
        (HEAD + "a = " + "[" * 100_000, "nested more than 20 deep"),
        (HEAD + "a." * 100_000 + "b = 1", "nested more than 20 deep"),
        (HEAD + "#" * 5_000_000, "over the limit of 5 MB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused(text, message):
    with pytest.raises(Refusal) as refusal:
        load_rulebook(text.encode())
    assert message in str(refusal.value)


def test_several_rules_are_one_step_and_are_refused_together(table):
    start = snapshot(table.store)
    with pytest.raises(Refusal, match="DL divisor"):
        table.do(SetRules(values={"called_shot": -4, "dl_divisor": 0}))
    assert snapshot(table.store) == start
    table.do(SetRules(values={"called_shot": -4, "dl_divisor": 4}))
    assert (rules_of(table.view).called_shot, rules_of(table.view).dl_divisor) == (-4, 4)
    table.session.undo()
    assert snapshot(table.store) == start


def test_a_renamed_task_resource_takes_the_internet_with_it(table):
    table.do(SetRule(key="resources", value=[replace(row, name=f"Grade {n}") for n, row in enumerate(RULES.resources)]))
    assert rules_of(table.view).internet_resources == "Grade 3"
