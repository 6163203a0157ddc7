import pytest
from hypothesis import given
from hypothesis import strategies as st

from stocs_desktop.campaign.actions.turns import NextTurn
from stocs_desktop.campaign.demo import play_demo
from stocs_desktop.campaign.engine.session import Done, new_campaign
from stocs_desktop.campaign.engine.table_dice import TableDice
from stocs_desktop.campaign.engine.typed_rolls import parse_roll
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.attacks import Attack
from stocs_desktop.campaign.text.typed_values import parse_span
from stocs_desktop.campaign.text.wording import span_text
from stocs_desktop.rules.common.dice import Ask, Roll, Subject
from stocs_desktop.storage.opening import create_campaign
from tests.support.table import character, snapshot

DAMAGE = Ask("damage", Subject(), "", 2, bonus=10, explodes_from=9)
KNIFE = Ask("damage", Subject(), "", 1, explodes_from=9)
D20 = Ask("task", Subject(), "", sides=20)
LIMB = Ask("limb", Subject(), "", 2)


@pytest.mark.parametrize(
    ("ask", "text", "roll"),
    [
        (DAMAGE, "3 9", Roll.of(3, 9)),
        (DAMAGE, " 3,9 + 4 ", Roll.of(3, 9, 4)),
        (DAMAGE, "0 1", Roll.of(10, 1)),
        (DAMAGE, "9", Roll(9)),
        (DAMAGE, "26", Roll(26)),
        (DAMAGE, "=24", Roll(14)),
        (KNIFE, "9", Roll.of(9)),
        (KNIFE, "13", Roll(13)),
        (D20, "20", Roll.of(20)),
    ],
)
def test_typed_dice_are_read_as_meant(ask, text, roll):
    assert parse_roll(ask, text) == roll


@pytest.mark.parametrize(
    ("ask", "text", "cause"),
    [
        (D20, "21", "no 21"),
        (D20, "0", "no 0"),
        (D20, "3 4", "2 dice"),
        (D20, "-3", "whole numbers"),
        (D20, "²", "whole numbers"),
        (DAMAGE, "3 4 5", "3 dice"),
        (DAMAGE, "3 4 9", "3 dice"),
        (DAMAGE, "1", "less than 2"),
        (DAMAGE, "=11", "less than 12"),
        (LIMB, "21", "more than 20"),
    ],
)
def test_impossible_dice_are_refused_with_the_cause(ask, text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_roll(ask, text)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("10 min", 600),
        ("1h30m", 5400),
        ("1,5 Hours", 5400),
        ("3 rounds", 9),
        ("a week", 604800),
        ("3:51", 231),
        ("2 days, 3 hrs and 1 s", 183601),
        ("1 mo", 2592000),
    ],
)
def test_typed_times(text, seconds):
    assert parse_span(text, 3) == seconds


@pytest.mark.parametrize("text", ["", "10", "-5 min", "0 s", "soon", "5 parsecs", "1,000 days", "101 years"])
def test_unclear_times_are_refused(text):
    with pytest.raises(Refusal):
        parse_span(text, 3)


@given(st.integers(1, 10**9))
def test_a_shown_time_reads_back(seconds):
    assert parse_span(span_text(seconds), 3) == seconds


@pytest.fixture
def duel(table):
    table.join(character("Player", role="player", skills={"Combat": 30}), character("Npc", skills={"Combat": 30}))
    return table


def test_mixed_mode_asks_only_for_players_rolls(duel):
    duel.session.set_dice_mode("mixed")
    duel.session.perform(Attack(attacker="Player", target="Npc"))
    assert [duel.session.answer(text).ask.purpose for text in ("5", "3")] == ["location", "damage"]
    assert isinstance(duel.session.answer("8 8"), Done)
    waiting = duel.roll(Attack(attacker="Npc", target="Player", overrule=True), 5, 3)
    assert (waiting.ask.purpose, waiting.ask.subject.name) == ("consciousness", "Player")


def test_an_exploding_die_is_asked_for_until_it_stops(duel):
    duel.do(Attack(attacker="Player", target="Npc"), 5, 7, "9 10", "9 2", "4", 1, 10, "1 1", 1)
    assert "Damage 2d10+10 (dice 9+10, exploding 9+2+4): 44" in duel.stories()[0].lines


def test_a_half_typed_action_survives_a_restart_and_cancels_without_trace(duel):
    before = snapshot(duel.store)
    duel.session.set_dice_mode("table")
    duel.session.perform(Attack(attacker="Player", target="Npc"))
    duel.session.answer("5")
    waiting = duel.session.answer("")
    duel.reopen()
    assert duel.session.waiting == waiting
    with pytest.raises(Refusal, match="Finish the roll"):
        duel.do(NextTurn())
    assert duel.session.take_back().ask.purpose == "location"
    duel.session.cancel()
    duel.reopen()
    assert duel.session.waiting is None
    assert snapshot(duel.store) == before


def test_the_app_can_roll_the_rest_and_keeps_what_was_typed(duel):
    duel.session.set_dice_mode("table")
    duel.session.perform(Attack(attacker="Player", target="Npc"))
    duel.session.answer("7")
    assert duel.session.roll_the_rest().entries[0].event.check.roll == 7


def test_the_demos_fixed_dice_are_those_that_the_rules_ask_for(tmp_path, monkeypatch):
    asked, roll = [], TableDice.roll

    def checked(dice, ask):
        assert len(dice.asks) < len(dice.rolls), f"the demo leaves {ask.label} to chance"
        asked.append(ask)
        faces = (result := roll(dice, ask)).faces
        assert len(faces) == ask.count and max(faces) <= ask.sides, ask.label
        return result

    monkeypatch.setattr(TableDice, "roll", checked)
    create_campaign(tmp_path / "demo.stocs", new_campaign("Demo"), play_demo)
    assert len(asked) > 30
