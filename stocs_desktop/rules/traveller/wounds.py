"""What damage does to a 2D6 character, and what each round's end then brings."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from stocs_desktop.rules.common.dice import Dice
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.traveller.profile import PHYSICALS, Physical
from stocs_desktop.rules.traveller.rulebook import TravellerRulebook
from stocs_desktop.rules.traveller.throws import EndRoll, end_chance, roll_end
from stocs_desktop.rules.traveller.vitals import BLOOD_LIMIT, STATES, Body, Injury, Place, Vitals

Aimed = dict[Physical, int]  # the points aimed at each characteristic, which may be more than it has


class Course(Value):
    """What came of a hit or of a round's end, with the rolls behind it."""

    before: Vitals
    body: Body
    rolls: tuple[EndRoll, ...] = ()

    @property
    def vitals(self) -> Vitals:
        return self.body.vitals

    def became(self, vitals: Vitals) -> "Course":
        return replace(self, body=replace(self.body, vitals=vitals))

    def changed(self, **changes: Any) -> "Course":
        return replace(self, body=self.body.changed(**changes))

    def roll(self, dice: Dice, purpose: str, label: str, count: int) -> tuple["Course", bool]:
        rolled = roll_end(dice, self.body, purpose, label, count)
        return replace(self, rolls=(*self.rolls, rolled)), rolled.success


def along(body: Body, damage: int, order: Iterable[Physical]) -> Aimed:
    """A critical aims all that is left of its damage at each characteristic in turn, skipping any at 0."""
    aimed: Aimed = {}
    for name in order:
        if damage > 0 and body.score(name):
            aimed[name] = damage
            damage -= body.score(name)
    return aimed


def new_injuries(body: Body, aimed: Aimed) -> tuple[tuple[Physical, bool], ...]:
    """Each characteristic newly at 0, and whether that is serious: lost in one hit, or with another already at 0."""
    found: list[tuple[Physical, bool]] = []
    for name in PHYSICALS:
        if 0 < body.score(name) <= aimed.get(name, 0):
            found.append((name, aimed[name] >= body.baseline(name) or bool(body.zeros or found)))
    return tuple(found)


def consciousness_dice(rulebook: TravellerRulebook, body: Body) -> int:
    return rulebook.grave_end_dice if len(body.zeros) > 1 else rulebook.end_dice


def _lose_blood(course: Course, points: int) -> Course:
    return course.changed(blood_loss=min(BLOOD_LIMIT, course.vitals.blood_loss + points))


def _weigh_blood(dice: Dice, rulebook: TravellerRulebook, course: Course) -> Course:
    """Only when blood loss has risen: above END is shock, and from STR + END it takes a roll to live."""
    blood = course.vitals.blood_loss
    body = course.body
    if course.vitals.dead or blood <= course.before.blood_loss:
        return course
    if blood > body.shock_above:
        course = course.became(course.vitals.entering("shock"))
    if blood >= body.deadly_at:
        course, lives = course.roll(dice, "blood", "Survive the blood loss", rulebook.end_dice)
        course = course.changed(dead=not lives)
    return course


def _stay_up(dice: Dice, rulebook: TravellerRulebook, course: Course, *, injured: bool) -> Course:
    """One roll, however many characteristics the hit took. Passing it wakes nobody."""
    conscious = "unconscious" not in course.vitals.states
    if len(course.body.zeros) == len(PHYSICALS):
        course, passed = course.roll(dice, "death", "Survive with all three at 0", rulebook.grave_end_dice)
        course = course.changed(dead=not passed)
    elif injured and conscious:
        course, passed = course.roll(dice, "consciousness", "Stay conscious", consciousness_dice(rulebook, course.body))
        course = course if passed else course.became(course.vitals.entering("unconscious"))
    else:
        return course
    return course.changed(reset_due=passed and conscious)


def _describe(rulebook: TravellerRulebook, characteristic: Physical, serious: bool, place: Place) -> Injury:
    rows = (row for row in rulebook.wound_words if (row.characteristic, row.part) == (characteristic, place.part))
    return Injury(characteristic, serious, place, next((row.serious if serious else row.light for row in rows), ""))


def take_hit(dice: Dice, rulebook: TravellerRulebook, body: Body, aimed: Aimed, place: Place) -> Course:
    """Wounds and their blood loss, then the rolls for bleeding, for consciousness or life, and for blood."""
    course = Course(body.vitals, body)
    injuries = new_injuries(body, aimed)
    if body.vitals.dead:
        return course
    hurt = body.with_scores({name: max(0, body.score(name) - points) for name, points in aimed.items()})
    described = tuple(_describe(rulebook, name, serious, place) for name, serious in injuries)
    course = replace(course, body=hurt.changed(injuries=body.vitals.injuries + described))
    course = _lose_blood(course, rulebook.blood_per_wound * sum(serious or name == "END" for name, serious in injuries))
    if ("END", True) in injuries and "bleeding" not in body.vitals.states:
        course, holds = course.roll(dice, "bleed", "Avoid bleeding out", rulebook.end_dice)
        course = course if holds else course.became(course.vitals.entering("bleeding"))
    return _weigh_blood(dice, rulebook, _stay_up(dice, rulebook, course, injured=bool(injuries)))


def _reset(body: Body) -> Body:
    """Each 0 becomes half its unwounded score, rounded up, which is then its baseline."""
    halves = {name: -(-body.profile.score(name) // 2) for name in body.zeros}
    return body.with_scores(halves).changed(baselines=body.vitals.baselines | halves, reset_due=False)


def end_round(dice: Dice, rulebook: TravellerRulebook, body: Body) -> Course:
    """Bleeding, shock and waking, each only if it began in an earlier round. Then the next round's resets."""
    course = Course(body.vitals, body)
    earlier = body.vitals.states - body.vitals.fresh
    if "bleeding" in earlier and not body.vitals.dead:
        course = _weigh_blood(dice, rulebook, _lose_blood(course, rulebook.blood_per_round))
    if course.vitals.dead:
        return course
    if "shock" in earlier:
        course, passed = course.roll(dice, "shock", "Come out of shock", rulebook.end_dice)
        course = course.became(course.vitals.leaving("shock")) if passed else course
    if "unconscious" in earlier:
        course, passed = course.roll(dice, "wake", "Wake", consciousness_dice(rulebook, body))
        course = course.became(course.vitals.leaving("unconscious")).changed(reset_due=True) if passed else course
    if course.vitals.reset_due:
        course = replace(course, body=_reset(course.body))
    return course.changed(fresh=frozenset())


def treated(body: Body) -> Body:
    """A treatment that succeeded ends bleeding and shock, and wakes the patient with a reset due."""
    return replace(body, vitals=body.vitals.leaving(*STATES)).changed(reset_due=True)


def is_restless(rulebook: TravellerRulebook, body: Body) -> bool:
    """Whether a round's end can change anything. A roll that cannot be passed is not worth making."""
    vitals = body.vitals
    return not vitals.dead and bool(
        vitals.reset_due
        or vitals.medic
        or vitals.fresh
        or ("bleeding" in vitals.states and vitals.blood_loss < BLOOD_LIMIT)
        or ("shock" in vitals.states and end_chance(body, rulebook.end_dice))
        or ("unconscious" in vitals.states and end_chance(body, consciousness_dice(rulebook, body)))
    )


def rounds_until(rulebook: TravellerRulebook, body: Body, blood_loss: int) -> int:
    """The round ends that must pass before bleeding has reached that loss. The present round's is the first."""
    ticks = max(1, -(-(blood_loss - body.vitals.blood_loss) // rulebook.blood_per_round))
    return ticks + ("bleeding" in body.vitals.fresh)
