"""Landing damage on a 2D6 character: the victim's split or a critical's path, and all that follows."""

from msgspec.structs import replace

from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.traveller.bodies import body_of, keep, rules_of, upshot
from stocs_desktop.campaign.traveller.events import Harmed
from stocs_desktop.campaign.traveller.words import risks_text
from stocs_desktop.rules.common.dice import Ask, Offer, Subject
from stocs_desktop.rules.traveller.attack import called_order, random_order, read_place
from stocs_desktop.rules.traveller.profile import PHYSICALS
from stocs_desktop.rules.traveller.splits import Victim
from stocs_desktop.rules.traveller.throws import SIDES
from stocs_desktop.rules.traveller.vitals import Body, Place
from stocs_desktop.rules.traveller.wounds import Aimed, along, new_injuries, take_hit


def _offer(victim: Victim, aimed: Aimed, *, notable: bool) -> Offer:
    title = "   ".join(f"{name} {left} → {left - aimed[name]}" for name, left in victim.left.items() if aimed[name])
    risks = risks_text(new_injuries(victim.body, aimed), victim.risks(aimed))
    return Offer(tuple(aimed.values()), title, risks, notable)


def _split(draft: Draft, body: Body, points: int) -> Aimed:
    """Asked only when there is more than one way to take it."""
    victim = Victim(rules_of(draft), body)
    notable = victim.notable_splits(points)
    every = victim.all_splits(points)
    if len(every) < 2 or not (body.subject.player or rules_of(draft).ask_npc_splits):
        return notable[0]
    offers = [_offer(victim, aimed, notable=True) for aimed in notable]
    offers += [_offer(victim, aimed, notable=False) for aimed in every if aimed not in notable]
    limits = ", ".join(f"{name} {left}" for name, left in victim.left.items())
    hint = f"Type three numbers that add up to {points}, at most {limits}."
    ask = Ask("split", body.subject, f"Split {points} damage", offers=tuple(offers), hint=hint)
    return dict(zip(PHYSICALS, draft.dice.choose(ask), strict=True))


def roll_place(draft: Draft, roller: Subject, faces: tuple[int, ...] = ()) -> Place:
    """From the first two dice; any that are lacking are rolled."""
    if len(faces) < 2:
        label = "Side: 1–3 left, 4–6 right" if faces else "Location die, then side die"
        faces += draft.dice.roll(Ask("location", roller, label, 2 - len(faces), SIDES, by_face=True)).faces
    return read_place(rules_of(draft), *faces[:2])


def land_blow(draft: Draft, who: str, blow: Harmed, roller: Subject, *, called: bool) -> Harmed:
    """`blow` comes with its points, place and cause of a critical, and goes back with what they did."""
    rulebook = rules_of(draft)
    body = body_of(draft, who)
    if not blow.points or body.vitals.dead:
        return blow
    if not blow.critical:
        aimed = _split(draft, body, blow.points)
    elif called:
        aimed = along(body, blow.points, called_order(rulebook, blow.place.part))
    else:
        aimed = along(body, blow.points, random_order(draft.dice, roller, body, blow.points))
    course = take_hit(draft.dice, rulebook, body, aimed, blow.place)
    keep(draft, course.body)
    return replace(blow, order=tuple(aimed) if blow.critical else (), upshot=upshot(course))
