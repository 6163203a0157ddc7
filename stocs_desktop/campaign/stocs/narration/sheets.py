"""Building a character, and their money and experience, in words."""

from stocs_desktop.campaign.stocs.check_words import check_text
from stocs_desktop.campaign.stocs.events.sheets import Awarded, Improved, Paid, RolledAge, RolledAttributes, Sold, Spent
from stocs_desktop.campaign.stocs.narration.checks import outcome_text
from stocs_desktop.campaign.text.story import Story, group_text, narrate
from stocs_desktop.campaign.text.wording import money, signed, span_text
from stocs_desktop.rules.stocs.characters.dealings import sale_price
from stocs_desktop.rules.stocs.characters.experience import HALVES


@narrate.register
def _rolled_attributes(event: RolledAttributes) -> Story:
    scores = ", ".join(f"{name} {value}" for name, value in event.scores)
    return Story(f"{event.who.name} rolls attributes", "", (f"{event.pool} each: {scores}",))


@narrate.register
def _rolled_age(event: RolledAge) -> Story:
    lines = [f"Base age {event.pool}: {event.base}"] if event.base else []
    lines += [outcome_text(check, "no loss", "loses a point") for check in event.checks]
    return Story(f"{event.who.name} rolls for age", f"Aged {event.years}", tuple(lines))


@narrate.register
def _awarded(event: Awarded) -> Story:
    lines = (event.reason,) if event.reason else ()
    return Story(f"Experience for {group_text(event.group)}", signed(event.halves / HALVES), lines)


@narrate.register
def _improved(event: Improved) -> Story:
    result = f"{event.before} to {event.after} for {event.points} experience"
    return Story(f"{event.who.name} improves {event.what}", result)


@narrate.register
def _spent(event: Spent) -> Story:
    title = f"{event.who.name} spends {money(event.amount)}"
    if not event.check:
        return Story(title, "Within their means", (f"Up to {money(event.means)} needs no roll",))
    return Story(title, "Wealth holds" if event.check.success else "Wealth drops by 1", (check_text(event.check),))


@narrate.register
def _sold(event: Sold) -> Story:
    amount = sale_price(event.value, event.market)
    line = money(event.value)
    if event.market is not None:
        line += f" × d10 rolled {event.market} = {money(amount)}"
    return Story(f"{event.who.name} sells {event.asset}", f"{money(amount)} in {span_text(event.seconds)}", (line,))


@narrate.register
def _paid(event: Paid) -> Story:
    return Story(event.timer, f"{event.who.name} receives {money(event.amount)}")
