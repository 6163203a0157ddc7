import pytest
from msgspec.structs import replace

from stocs_desktop.campaign.actions.combatants import Join, SetStance
from stocs_desktop.campaign.actions.corrections import Correct
from stocs_desktop.campaign.actions.fights import SetDarkness
from stocs_desktop.campaign.actions.sheets import EditCharacter
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.corrections.amendment import Amendment
from stocs_desktop.campaign.corrections.replay import Timeline
from stocs_desktop.campaign.engine.session import Done
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.attacks import Attack
from stocs_desktop.campaign.stocs.actions.care import Stabilise
from stocs_desktop.campaign.text.story import narrate
from stocs_desktop.campaign.traveller.actions import Assail
from stocs_desktop.rules.common.dice import Roll
from stocs_desktop.rules.stocs.wounds.condition import Medic
from stocs_desktop.storage.copies import copy_file
from tests.support.table import Table, character, snapshot, spacer

VEST = Amendment(armour=("Kevlar vest", True))


def entry(table, title):
    return next(id for id, logged in table.store.log(99) if narrate(logged.event).title.startswith(title))


def titles(table):
    return [story.title for story in reversed(table.stories(99))]


@pytest.fixture
def shot(table):
    """Ana fells Fred; then Cy, whose turn came early because of it, shoots Ana, and Ana starts to treat Fred."""
    table.join(character("Ana", 14), character("Fred", 12), character("Cy", 10))
    table.turns(1)
    table.do(Attack("Ana", "Fred"), "5", "3", "7 7", "15", "2", "6")
    table.turns(1)
    table.do(Attack("Cy", "Ana"), "4", "3", "1 1")
    table.do(Stabilise("Fred", Medic("Ana")))
    assert table.view.condition("Fred").down and table.view.condition("Ana").total_aam == 2
    return table


def test_he_had_a_vest_on(shot):
    before = snapshot(shot.store)
    shot.session.set_dice_mode("table")
    done = shot.do(Correct(entry(shot, "Ana shoots Fred"), VEST))
    assert isinstance(done, Done), "no die is new, so none is asked for"
    assert not shot.view.condition("Fred").wounds and shot.view.condition("Ana").total_aam == 2
    assert shot.view.fight.actor == "Cy"
    assert titles(shot) == ["Fight 1 begins", "Ana shoots Fred", "Cy shoots Ana", "Correcting Ana’s shot"]
    assert shot.stories()[0].lines == (
        "Stabilising Fred can no longer happen: Fred has no mortal wound to stabilise.",
        "First: Fred in Kevlar vest",
        "Ana shoots Fred: −4 AAM, Class II, unconscious → No wound",
        "Fred now: −4 AAM, unconscious 6 rounds, Class II → 0 AAM",
    )
    after = snapshot(shot.store)
    shot.reopen()
    shot.session.undo()
    assert snapshot(shot.store) == before
    shot.session.redo()
    assert snapshot(shot.store) == after


def test_only_new_dice_are_asked_for_and_the_question_survives_a_restart(shot):
    shot.session.set_dice_mode("table")
    waiting = shot.do(Correct(entry(shot, "Cy shoots Ana"), Amendment(rolls={2: Roll.of(4, 4)})))
    assert waiting.ask.label == "Stay conscious"
    shot.reopen()
    for face in ("1", "9", "1"):
        outcome = shot.session.answer(face)
    assert isinstance(outcome, Done) and shot.view.condition("Ana").total_aam == 3
    assert shot.view.condition("Fred").dangers()[0][1].treatment


def test_a_struck_action_leaves_no_trace_but_the_note(shot):
    shot.do(Correct(entry(shot, "Cy shoots Ana"), Amendment(strike=True)))
    assert not shot.view.condition("Ana").wounds and not shot.view.condition("Cy").magazines.fired
    assert "Cy shoots Ana" not in titles(shot) and shot.view.condition("Fred").down


def test_someone_felled_by_the_correction_cannot_have_fired(table):
    table.join(character("Ana", 14), character("Fred", 12), character("Cy", 10))
    table.turns(1)
    table.do(Attack("Ana", "Fred"), "11")
    table.turns(1)
    table.do(Attack("Fred", "Ana"), "4", "3", "1 1")
    table.turns(1)
    table.do(Correct(entry(table, "Ana shoots Fred"), Amendment(modifier=5)), "3", "7 7", "15", "9")
    assert table.stories()[0].lines[0] == "Fred’s shot can no longer happen: Fred is unconscious."
    assert (table.view.fight.round, table.view.fight.actor) == (1, "Cy") and not table.view.condition("Ana").wounds


def test_later_edits_and_copies_keep_their_meaning(shot):
    fred = shot.view.get(Character, "Fred")
    shot.do(EditCharacter(replace(fred, name="Fred B", stats=replace(fred.sheet, cash=5)), "edit"))
    shot.do(Join(("Cy",), 2))
    names = shot.names()
    shot.do(Correct(entry(shot, "Ana shoots Fred"), VEST))
    sheet = shot.view.get(Character, "Fred").sheet
    assert ([piece.name for piece in sheet.armour], sheet.cash, shot.names()) == (["Kevlar vest"], 5, names)


def test_a_later_action_can_be_moved_first(shot):
    shot.do(SetStance(("Fred",), "prone", True))
    shot.do(SetDarkness(True))
    number = entry(shot, "Ana shoots Fred")
    shot.do(Correct(number, Amendment(first=len(Timeline(shot.view, number).played) - 1, stances={"cover": True})))
    assert next(story for story in shot.stories(9) if story.title == "Ana shoots Fred").result == "Miss"


@pytest.mark.parametrize("order", [("Ana shoots", "Cy shoots"), ("Cy shoots", "Ana shoots")])
def test_corrections_can_be_corrected_and_crossed(shot, order, tmp_path):
    for title in order:
        shot.do(Correct(entry(shot, title), VEST))
        shot.turns(1)
    assert not shot.view.condition("Fred").wounds and not shot.view.condition("Ana").wounds
    assert [title for title in titles(shot) if "shoots" in title] == ["Ana shoots Fred", "Cy shoots Ana"]
    assert sum(title.startswith("Correcting") for title in titles(shot)) == 2
    copy_file(shot.path, tmp_path / "bare.stocs", history=False)
    copy = Table(tmp_path / "bare.stocs")
    assert titles(copy) == titles(shot)
    with pytest.raises(Refusal, match="Only the last"):
        copy.do(Correct(entry(copy, "Cy shoots"), VEST))
    for _ in range(12):
        copy.do(AdvanceTime(1))
    assert titles(copy).count("Time passes: 1 s") == 12
    copy.store.close()


def test_a_correction_that_is_itself_impossible_changes_nothing(shot):
    before = snapshot(shot.store)
    with pytest.raises(Refusal, match="out of range"):
        shot.do(Correct(entry(shot, "Ana shoots Fred"), Amendment(range_m=5000)))
    assert snapshot(shot.store) == before


def test_under_the_2d6_rules_a_split_that_no_longer_adds_up_is_asked_again(deck):
    deck.join(spacer("A"), spacer("B"))
    deck.do(Assail("A", "B"), "4 5", "5 2", "3 4 4")
    waiting = deck.do(Correct(entry(deck, "A shoots"), Amendment(armour=("Ballistic vest", True))))
    assert waiting.ask.label == "Split 7 damage"
