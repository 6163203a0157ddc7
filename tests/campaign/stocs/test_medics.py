"""Who can give care, and what counts as rest."""

import pytest

from stocs_desktop.campaign.actions.combatants import Leave
from stocs_desktop.campaign.actions.marks import SetStance
from stocs_desktop.campaign.actions.roster import Delete, SetArchived
from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.campaign.engine.medics import medics_for
from stocs_desktop.campaign.engine.ruleset import ruleset_of
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.stocs.actions.care import FirstAid, Stabilise
from stocs_desktop.campaign.stocs.actions.downtime import Convalesce
from stocs_desktop.campaign.stocs.actions.garage import Travel
from stocs_desktop.campaign.stocs.actions.overrides import SetState, SetWound
from stocs_desktop.campaign.stocs.lookups import condition_of, person_of
from stocs_desktop.rules.common.medic import Medic
from stocs_desktop.rules.common.time import DAY, HOUR, WEEK
from stocs_desktop.rules.stocs.characters.npcs import beast_sheet
from stocs_desktop.rules.stocs.characters.person import task_terms
from stocs_desktop.rules.stocs.wounds.condition import Danger, Wound
from tests.support.table import RULES, character, stories_of


@pytest.fixture
def ward(table):
    table.join(character("Doc", role="player", skills={"Medicine": 19}), *(character(n, role="player") for n in "AB"))
    return table


def wound(table, who, aam, wound_class=None, hours=9):
    danger = Danger(wound_class, table.view.now, table.view.now + hours * HOUR) if wound_class else None
    table.do(
        SetWound(who=who, wound=Wound(condition_of(table.view, who).next_wound_number(), "torso", aam, aam, danger))
    )


def test_one_doctor_sees_to_two_patients_in_turn_the_more_urgent_first(ward):
    wound(ward, "A", 4, 2, hours=9)
    wound(ward, "B", 4, 2, hours=5)
    done = ward.do(Convalesce(ids=("A", "B"), seconds=3 * HOUR, medic=Medic("Doc")), 3, 9, 3, 9)
    assert [story.title for story in stories_of(done)][1:] == ["Doc treats B", "Doc treats A"]


@pytest.mark.parametrize(
    "mishap",
    [
        SetState(who="Doc", state="dead", on=True),
        SetArchived(ids=("Doc",), archived=True),
        Delete(ids=("Doc",)),
        Travel(ids=("Doc",), transport=RULES.transports[0], km=1),
    ],
)
def test_a_dead_or_absent_medic_speeds_no_healing(ward, mishap):
    wound(ward, "A", 9)
    ward.do(Convalesce(ids=("A",), seconds=WEEK, medic=Medic("Doc")))
    ward.do(mishap)
    ward.do(AdvanceTime(seconds=2 * WEEK))
    assert condition_of(ward.view, "A").total_aam == 9 - 2 - 1 - 1


def test_a_day_in_the_saddle_is_not_a_day_of_rest(ward):
    wound(ward, "A", 1, 3, hours=200)
    ward.do(Stabilise(patient="A", medic=Medic("Doc")))
    ward.do(Travel(ids=("A", "Doc"), transport=next(row for row in RULES.transports if row.horse), km=150))
    assert condition_of(ward.view, "A").dangers()[0][1].treatment.ends == ward.view.now + DAY


def test_first_aid_takes_a_minute_and_each_medic_has_one_try(ward):
    wound(ward, "A", 3)
    start = ward.view.now
    ward.do(FirstAid(patient="A", medic=Medic("Doc")), 20)
    with pytest.raises(Refusal, match="no wound that this medic"):
        ward.do(FirstAid(patient="A", medic=Medic("Doc")))
    ward.do(FirstAid(patient="A", medic=Medic("B")), 2)
    assert (ward.view.now - start, condition_of(ward.view, "A").total_aam) == (120, 2)


def test_first_aid_in_a_fight_keeps_the_medic_busy_until_they_leave(ward):
    for who in "AB":
        wound(ward, who, 3)
    ward.turns(1)
    ward.do(FirstAid(patient="A", medic=Medic("Doc"), wait=False))
    assert ruleset_of(ward.view).busy(ward.view) == {"Doc": "treating A"}
    with pytest.raises(Refusal, match="Doc is busy treating A"):
        ward.do(FirstAid(patient="B", medic=Medic("Doc"), wait=False))
    ward.do(Leave(ids=("Doc",)))
    assert not condition_of(ward.view, "A").wounds[0].first_aid


def test_an_animal_is_never_the_medic(ward):
    dog = Character("Rex", "Rex", beast_sheet(RULES.bestiary[0]), group="Crew")
    ward.join(dog)
    assert [medic.id for medic in medics_for(ward.view, "A", lambda who: 99 if who == "Rex" else 1)] == [
        "B",
        "Doc",
        "A",
    ]


def test_armour_hinders_neither_streetwise_nor_a_riders_legs(table):
    table.join(character("Knight", armour=("Full plate armour",)), character("Squire", armour=("Plate greaves",)))

    def hindered(who, skill):
        return "Armour" in [term.name for term in task_terms(RULES, person_of(table.view, who), skill)]

    assert hindered("Knight", "Criminal (Stealth)") and not hindered("Knight", "Criminal (Streetwise)")
    assert hindered("Squire", "Physical (Ride)")
    table.do(SetStance(ids=("Squire",), part="mounted", on=True))
    assert not hindered("Squire", "Physical (Ride)")
