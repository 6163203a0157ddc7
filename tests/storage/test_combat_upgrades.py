"""Cabins, gas protection and aims, from campaign format 2."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from stocs_desktop.campaign.model.entities import RuleEntry
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.upgrades.rules import defaults_of
from stocs_desktop.rules.stocs.combat.attack import Aim
from tests.fixtures.make_fixture import FIXTURES
from tests.support.table import RULES, Table

OLD_RULES = defaults_of(2)["stocs"]
OLD_MODELS = {model["name"]: model for model in OLD_RULES["vehicles"]["value"]}


@pytest.fixture
def upgraded(tmp_path):
    """Opens the format 2 campaign, with these fields changed in the row of each kind and id."""
    tables = []

    def open_changed(*changes):
        path = shutil.copy(FIXTURES / "format-2-stocs.stocs", tmp_path / "old.stocs")
        with closing(sqlite3.connect(path)) as file, file:
            for kind, id, fields in changes:
                [body] = file.execute("SELECT body FROM entities WHERE kind = ? AND id = ?", (kind, id)).fetchone()
                changed = json.dumps(json.loads(body) | fields)
                file.execute("UPDATE entities SET body = ? WHERE kind = ? AND id = ?", (changed, kind, id))
        tables.append(Table(path))
        return tables[-1].view

    yield open_changed
    for table in tables:
        table.store.close()


@pytest.mark.parametrize(
    ("model", "edits", "cabin"),
    [
        ("Armoured limousine", {}, "armoured glass"),
        ("Armoured limousine", {"av": 40}, "armoured glass"),
        ("Jet ski", {"kmh": 77}, "open"),
        ("Main battle tank", {}, "enclosed"),
        ("Main battle tank", {"enclosed": False}, "glazed"),
        ("Van", {"enclosed": True}, "enclosed"),
    ],
)
def test_a_vehicle_gets_its_cabin_and_keeps_its_edits(upgraded, model, edits, cabin):
    old = OLD_MODELS[model]["chassis"] | edits
    chassis = upgraded(("Vehicle", "sedan", {"chassis": old, "seats": []})).get(Vehicle, "sedan").chassis
    assert (chassis.cabin, chassis.av, chassis.kmh) == (cabin, old["av"], old["kmh"])


def test_a_house_catalogue_gets_cabins(upgraded):
    tank = OLD_MODELS["Main battle tank"]
    rows = [OLD_MODELS["Scooter"], tank | {"name": "Landship", "chassis": tank["chassis"] | {"av": 99}}]
    view = upgraded(("RuleEntry", "vehicles", {"value": rows, "origin": "house"}))
    assert [(row.chassis.cabin, row.chassis.av) for row in rules_of(view).vehicles] == [("open", 1), ("enclosed", 99)]


def test_old_defaults_take_the_new_values(upgraded):
    view = upgraded()
    assert (rules_of(view).chemical_protection, rules_of(view).vehicles) == (RULES.chemical_protection, RULES.vehicles)
    assert [view.get(RuleEntry, key).origin for key in ("weak_spot", "crash_locations")] == ["book", "supplied"]


def test_house_values_stay(upgraded):
    masks = [{"name": "Gas mask", "modifier": 12}, {"name": "Scarf", "modifier": 2}]
    view = upgraded(
        ("RuleEntry", "called_shot", {"value": -3, "origin": "house"}),
        ("RuleEntry", "chemical_protection", {"value": masks, "origin": "house"}),
    )
    assert (rules_of(view).called_shot, rules_of(view).weak_spot) == (-3, -3)
    rows = rules_of(view).chemical_protection
    assert [(row.modifier, row.stops) for row in rows] == [(12, "incapacitating"), (2, "nothing")]


def test_an_aim_and_a_mask_come_along(upgraded):
    old = {"stance": {"aiming": True, "protection": 10}, "target": "rook", "aimed": 4}
    voss = upgraded(("Combatant", "pier/voss", old)).combatant("voss")
    assert (voss.tactics.aim, voss.tactics.stance.protection) == (Aim("rook", 4), RULES.chemical_protection[2])
