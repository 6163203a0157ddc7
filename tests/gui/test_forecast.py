"""The forecast, from the window."""

import multiprocessing
import subprocess
import sys

import pytest

from stocs_desktop.__main__ import serve_if_a_worker
from stocs_desktop.campaign.actions.combatants import CreateAndJoin
from stocs_desktop.gui.forecast import runner
from stocs_desktop.rules.stocs.vehicles.chase_odds import chase_odds
from stocs_desktop.rules.stocs.vehicles.manoeuvres import new_chase
from tests.journeys.stocs.test_chase import garage
from tests.support.forecasts import forecast, gunfight
from tests.support.table import RULES, character, snapshot

PATIENCE_MS = 60_000


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr(runner, "FIGHTS", 10)
    monkeypatch.setattr(runner, "worker_count", lambda: 0)


@pytest.fixture(params=["referee", "captain"])
def either(request):
    return request.getfixturevalue(request.param)


def opened(referee, thugs=3):
    gunfight(referee.live.do, referee.view.game, party=2, thugs=thugs)
    referee.press("Ctrl+2", "Ctrl+Shift+F")
    return referee.combat.forecast.panel


def finish(referee):
    referee.qtbot.waitUntil(lambda: not referee.combat.forecast.panel.busy, timeout=PATIENCE_MS)


def file_bytes(referee):
    path = referee.window.file.path
    return {file.name: file.read_bytes() for file in path.parent.glob(f"{path.name}*") if "shm" not in file.name}


def test_a_forecast_is_shown_and_read_without_touching_the_campaign(either, qtmodeltester):
    gunfight(either.live.do, either.view.game, party=2, thugs=3)
    either.press("Ctrl+2")
    before = file_bytes(either), either.live.session.generator.getstate()
    either.click(either.combat.forecast.button)
    panel = either.combat.forecast.panel
    finish(either)
    assert panel.count.full_text == "10 simulated fights. Margin of error ±26 points."
    figures = forecast(either.view, 10)
    assert either.texts(panel.fates.view) == ["Ann", "Bo"]
    assert either.texts(panel.fates.view, 1) == [f"{10 * figures.down[who]}%" for who in ("Ann", "Bo")]
    assert panel.threat.full_text == "Thug ×3, Service pistol: 100% of the party’s wounds"
    either.choose(panel.assumptions.cover, "The enemies")
    either.click(panel.assumptions.more)
    finish(either)
    assert panel.runner.figures[0].outcomes == forecast(either.view, 20, cover="enemies").outcomes
    either.click(panel.read)
    reader = either.dialog
    either.qtbot.waitUntil(lambda: not reader.slices.busy, timeout=PATIENCE_MS)
    typical = either.texts(reader.entries)
    assert any("Thug 1" in line for line in typical)
    either.click(reader.bad)
    either.qtbot.waitUntil(lambda: not reader.slices.busy, timeout=PATIENCE_MS)
    assert either.texts(reader.entries) != typical
    assert "Dead: " in reader.summary.text()
    for model in (panel.fates.model, panel.changes.model, reader.model):
        qtmodeltester.check(model)
    reader.reject()
    assert (file_bytes(either), either.live.session.generator.getstate()) == before


def test_a_what_if_is_applied_with_one_click_and_undone(either):
    panel = opened(either)
    finish(either)
    titles = ["As it is", "Party in cover", "Party surprises them", "Two fewer: Thug", "Two more: Thug"]
    assert either.texts(panel.changes.view) == titles
    before = snapshot(either.live.session.store)
    for place in range(4):
        promised = panel.runner.figures[place + 1]
        either.click(panel.changes.button(place))
        finish(either)
        assert snapshot(either.live.session.store) != before
        assert forecast(either.view, 5).outcomes == promised.outcomes
        either.press("Ctrl+Z")
        finish(either)
    assert snapshot(either.live.session.store) == before


def test_it_follows_the_fight_and_does_no_work_out_of_view(referee):
    referee.press("Ctrl+2", "Ctrl+Shift+F")
    panel = referee.combat.forecast.panel
    assert panel.hint.text().startswith("Add the party")
    gunfight(referee.live.do, "stocs", party=1, thugs=1)
    finish(referee)
    assert referee.texts(panel.fates.view) == ["Ann"]
    referee.press("Ctrl+1")
    referee.live.do(CreateAndJoin(character=character("<b>Bob</b> & Co", role="player")))
    assert not panel.busy
    referee.press("Ctrl+2")
    finish(referee)
    assert referee.texts(panel.fates.view) == ["Ann", "<b>Bob</b> & Co"]
    referee.press("Space")
    assert referee.view.fight.round == 1
    assert (panel.isVisible(), referee.combat.log.isVisible(), referee.combat.attack.isVisible()) == (False, True, True)


def test_the_demo_says_what_is_left_out_and_fits_a_small_window(demo):
    demo.window.resize(1280, 650)
    demo.press("Ctrl+2", "Ctrl+Shift+F")
    panel = demo.combat.forecast.panel
    assert "grenade" in panel.left_out.text()
    assert "Land Rover" in panel.left_out.text()
    assert panel.assumptions.range.text() == "On the map"
    demo.fill(panel.assumptions.range, "30")
    demo.press("Return")
    assert panel.left_out.text().endswith("the map.")
    demo.click(panel.assumptions.reset)
    assert panel.assumptions.range.text() == "On the map"
    demo.combat.show_attack()
    demo.settle()
    assert not panel.assumptions.isVisible()
    demo.click(panel.show_assumptions)
    assert panel.assumptions.isVisible()
    assert (demo.window.width(), demo.window.height()) == (1280, 650)


@pytest.mark.parametrize("map_first", [True, False])
def test_a_map_keeps_its_room_until_more_figures_are_asked_for(demo, map_first):
    demo.window.resize(1280, 650)
    demo.press("Ctrl+2", *(("Shift+M", "Ctrl+Shift+F") if map_first else ("Ctrl+Shift+F", "Shift+M")))
    panel = demo.combat.forecast.panel
    canvas = demo.combat.views.map.canvas
    assert canvas.height() > 200
    assert (panel.bar.isVisible(), panel.fates.view.isVisible()) == (True, False)
    demo.click(panel.show_tables)
    assert panel.fates.view.isVisible()
    demo.click(panel.show_tables)
    assert canvas.height() > 200
    demo.press("Shift+M")
    assert (panel.fates.view.isVisible(), panel.show_tables.isVisible()) == (True, False)


def test_the_log_comes_back_beside_a_map(demo):
    demo.press("Ctrl+2")
    demo.combat.views.choose(on_map=True)
    demo.press("Ctrl+Shift+F")
    demo.click(demo.combat.views.map.show_all)
    assert not demo.combat.forecast.panel.isVisible()
    assert demo.combat.log.isVisible()
    assert demo.combat.log.height() > 150


def test_workers_give_the_same_figures_drop_a_changed_fight_and_end_out_of_view(referee, monkeypatch):
    monkeypatch.setattr(runner, "worker_count", lambda: 1)
    monkeypatch.setattr(runner, "FIGHTS", 10_000)
    panel = opened(referee, thugs=2)
    referee.qtbot.waitUntil(lambda: panel.runner.played_by_workers > 0, timeout=PATIENCE_MS)
    (worker,) = panel.runner.workers
    monkeypatch.setattr(runner, "FIGHTS", 20)
    referee.choose(panel.assumptions.surprise, "The party")
    finish(referee)
    assert panel.runner.workers == [worker]
    assert panel.runner.figures[0].wounds == forecast(referee.view, 20, surprise="party").wounds
    referee.press("Ctrl+1")
    referee.qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE_MS)


def test_no_fight_is_lost_with_a_worker_that_dies(referee, monkeypatch):
    monkeypatch.setattr(runner, "worker_count", lambda: 1)
    panel = opened(referee)
    finish(referee)
    panel.runner.workers[0].process.kill()
    panel.runner.workers[0].process.join()
    referee.click(panel.assumptions.more)
    finish(referee)
    assert not panel.runner.workers
    assert panel.runner.figures[0].fights == 20


def test_it_still_runs_if_no_worker_can_start(referee, monkeypatch):
    def refuse(process):
        raise OSError("No more processes")

    monkeypatch.setattr(runner, "worker_count", lambda: 2)
    monkeypatch.setattr(multiprocessing.get_context("spawn").Process, "start", refuse)
    panel = opened(referee)
    finish(referee)
    assert panel.runner.figures[0].fights == 10


def test_a_worker_ends_when_the_app_is_killed():
    """The worker shares the app's output, which closes only when both have gone."""
    app = """
import os, time
from stocs_desktop.campaign.forecast.workers import Worker
worker = Worker()
while not worker.has_started:
    worker.collect()
    time.sleep(0.02)
os._exit(0)
"""
    ended = subprocess.run([sys.executable, "-c", app], capture_output=True, timeout=PATIENCE_MS / 1000)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_frozen_worker_whose_app_was_killed_as_it_started_ends_quietly(monkeypatch):
    def find_no_parent():
        raise OSError(87, "The parameter is incorrect")

    monkeypatch.setattr(multiprocessing, "freeze_support", find_no_parent)
    with pytest.raises(SystemExit):
        serve_if_a_worker()


def test_a_chase_gives_its_odds_before_it_starts(referee):
    garage(referee)
    referee.press("Ctrl+Z", "Ctrl+2", "Shift+C")
    dialog = referee.dialog
    odds = chase_odds(RULES, new_chase(dialog.terrain.value, 2), pursuers_win=0.2)
    assert dialog.odds.text().startswith(f"The quarry escapes {odds.escape:.1%} of the time")
    assert f"{odds.rounds:.1f} rounds" in dialog.odds.text()
    referee.fill(dialog.band, "4")
    referee.press("Tab")
    assert dialog.odds.text().startswith("The odds appear here")
