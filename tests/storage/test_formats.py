"""Files made by released versions open whole, and the present format cannot change unnoticed."""

import inspect
import json
import shutil
from importlib import import_module
from typing import get_args

import pytest

from stocs_desktop.campaign.actions.corrections import Correct
from stocs_desktop.campaign.corrections.amendment import Amendment
from stocs_desktop.campaign.corrections.replay import Timeline
from stocs_desktop.campaign.engine.ranges import known_range
from stocs_desktop.campaign.engine.recording import action_kinds
from stocs_desktop.campaign.engine.session import Done
from stocs_desktop.campaign.model.entities import RuleEntry
from stocs_desktop.campaign.model.entries import AnyEvent
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.hazards import ApplyDamage
from stocs_desktop.campaign.stocs.fighters import as_fighter
from stocs_desktop.campaign.stocs.lookups import condition_of, person_of, rules_of
from stocs_desktop.campaign.text.story import narrate
from stocs_desktop.campaign.traveller.actions.combat import Inflict
from stocs_desktop.campaign.upgrades.rules import defaults_of
from stocs_desktop.exchange.log import entries, log_markdown
from stocs_desktop.exchange.rulebooks import load_rulebook
from stocs_desktop.rules.common.ammunition import rounds_left
from stocs_desktop.rules.games import RULEBOOKS, default_rulebook
from stocs_desktop.rules.stocs.characters.skills import skill_value
from stocs_desktop.storage.migrations import FORMAT_VERSION
from tests.fixtures.make_fixture import FIXTURES, default_values, stored_shapes
from tests.support.table import Table, snapshot


@pytest.fixture
def opened(tmp_path):
    tables = []

    def open_fixture(name):
        tables.append(Table(shutil.copy(FIXTURES / f"{name}.stocs", tmp_path / f"{name}.stocs")))
        return tables[-1]

    yield open_fixture
    for table in tables:
        table.store.close()


def test_the_stored_shapes_are_those_of_the_present_format():
    """If this fails after a release, add a migration. Then run `python -m tests.fixtures.make_fixture`."""
    assert stored_shapes() == json.loads((FIXTURES / f"format-{FORMAT_VERSION}.json").read_text(encoding="utf-8"))


def test_the_default_rules_are_those_of_the_present_format():
    assert default_values() == defaults_of(FORMAT_VERSION)


def test_every_stored_tag_is_pinned():
    """Or renaming a class would change the file."""
    for kind in (*action_kinds().values(), *get_args(AnyEvent)):
        assert f'tag="{kind.__struct_config__.tag}"' in inspect.getsource(kind), kind


def test_every_event_has_words():
    for game in RULEBOOKS:
        import_module(f"stocs_desktop.campaign.{game}.ruleset")
    assert [kind for kind in get_args(AnyEvent) if kind not in narrate.registry] == []


@pytest.mark.parametrize("name", sorted(path.stem for path in FIXTURES.glob("*.stocs")))
def test_each_fixture_opens_whole_and_undoes_to_its_start(opened, name):
    table = opened(name)
    table.session.cancel()
    while table.store.redo_label():
        table.session.redo()
    assert len(table.stories(999)) > 5 and table.view.fight.running
    whole = snapshot(table.store)
    while table.store.undo_label():
        table.session.undo()
    rows, log = snapshot(table.store)
    assert not log and {kind for kind, _ in rows} == {"Campaign", "RuleEntry"}
    assert table.view.records.rulebook() == default_rulebook(table.view.game)
    while table.store.redo_label():
        table.session.redo()
    assert snapshot(table.store) == whole


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_the_first_demos_keep_their_wounds_and_log(opened, name):
    table = opened(name)
    assert condition_of(table.view, "brandt").total_aam == 9
    assert "Ansel Rook shoots Mara Voss" in [story.title for story in table.stories(999)]


@pytest.mark.parametrize("game", ["stocs", "traveller"])
def test_the_log_reads_as_it_did(opened, game):
    """The record is what the release that made the file showed."""
    recorded = json.loads((FIXTURES / f"format-2-{game}.log.json").read_text(encoding="utf-8"))
    assert [[story.headline, *story.lines] for story in opened(f"format-2-{game}").stories(999)] == recorded


@pytest.mark.parametrize(("game", "question"), [("stocs", "Hit location"), ("traveller", "Damage")])
def test_a_waiting_roll_still_waits(opened, game, question):
    table = opened(f"format-2-{game}")
    assert table.session.waiting.ask.label.startswith(question)
    assert isinstance(table.session.roll_the_rest(), Done)


def test_notes_aliases_ranges_and_ammunition_come_along(opened):
    table = opened("format-2-stocs")
    table.session.cancel()
    view = table.view
    notes = [view.note("voss", topic) for topic in ("traits", "notes", "referee")]
    assert notes == ["Stubborn", "Keeps the manifest.", "Owes Rook a favour."]
    assert view.note("pier", "referee") == "The police are close."
    assert known_range(view, "voss", "rook") == 17
    gunner = as_fighter(view, "s.1")
    assert gunner.ride.gun and rounds_left(gunner.magazines, gunner.weapon) == gunner.weapon.magazine - 1
    assert as_fighter(view, "sokol").weapon.kind == "unarmed"
    assert (view.alias("rook"), view.alias("kessler")) == ("Man in grey", "")
    table.session.redo()
    assert view.alias("kessler") == "Big man"
    while view.note("pier", "referee") == "The police are close.":
        table.session.undo()
    assert view.note("pier", "referee").startswith("Rook wants the case")


@pytest.mark.parametrize(
    ("game", "secret", "alias"), [("stocs", "Rook", "Man in grey"), ("traveller", "Sarre", "Masked captain")]
)
def test_an_old_log_keeps_a_disguise(opened, game, secret, alias):
    table = opened(f"format-2-{game}")
    told = log_markdown(table.view, entries(table.store), for_players=True).decode()
    assert alias in told and secret not in told


def test_house_values_stay(opened):
    view = opened("format-2-stocs").view
    assert (rules_of(view).hip_fire, view.get(RuleEntry, "hip_fire").origin) == (-4, "house")
    assert rules_of(view).shields[-1].av == 33
    assert skill_value(rules_of(view), person_of(view, "voss").sheet, "Arts") == rules_of(view).skill_base + 8
    assert opened("format-2-traveller").view.records.rulebook().unskilled == -2


@pytest.mark.parametrize("game", ["stocs", "traveller"])
def test_an_older_action_is_corrected_or_plainly_refused(opened, game):
    table = opened(f"format-2-{game}")
    table.session.cancel()
    whole = snapshot(table.store)
    refusals = set()
    for number, _ in table.store.log(999):
        try:
            Timeline(table.view, number)
        except Refusal as refusal:
            refusals.add(str(refusal))
    assert any("earlier version" in refusal for refusal in refusals)
    assert all("earlier version" in refusal or "Only the last" in refusal for refusal in refusals)
    assert snapshot(table.store) == whole
    table.session.set_dice_mode("app")
    victim = table.view.party()[0]
    table.do(
        ApplyDamage(ids=(victim,), damage=1, location="torso") if game == "stocs" else Inflict(ids=(victim,), damage=0)
    )
    assert isinstance(table.do(Correct(entry=table.store.newest_entry(), change=Amendment(strike=True))), Done)


@pytest.mark.parametrize(("game", "key", "value"), [("stocs", "hip_fire", -4), ("traveller", "unskilled", -2)])
def test_a_rulebook_file_keeps_its_house_rules_and_takes_the_new_defaults(game, key, value):
    _, rules = load_rulebook((FIXTURES / f"rulebook-1-{game}.toml").read_bytes())
    assert rules[key].value == value
    house = {key for key, rule in rules.items() if rule.origin == "house"}
    assert house == ({"hip_fire", "shields", "skill_levels"} if game == "stocs" else {"unskilled"})
