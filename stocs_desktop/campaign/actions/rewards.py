"""Money and experience."""

from msgspec import field
from msgspec.structs import replace

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.actions.roster import names_text
from stocs_desktop.campaign.actions.sheets import put_sheet
from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.entities import Character, Reminder, new_id
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.events import Noted
from stocs_desktop.campaign.wording import check_text, money, number, signed, span_text
from stocs_desktop.rules.characters.experience import HALVES, halves_left, raises, with_award, with_raise
from stocs_desktop.rules.characters.person import task_terms
from stocs_desktop.rules.characters.sheet import Award
from stocs_desktop.rules.characters.wealth import CASH, Asset, means, sale_terms, spending_limit
from stocs_desktop.rules.dice import Pool, roll_pool
from stocs_desktop.rules.tasks import roll_task


class AwardExperience(Action):
    ids: tuple[str, ...]
    halves: int
    reason: str = ""

    def apply(self, draft: Draft) -> str:
        names = names_text(draft, self.ids)
        if not self.halves:
            raise Refusal("Award at least half a point.")
        award = Award(draft.now, self.halves, self.reason or "Award")
        for who in self.ids:
            put_sheet(draft, who, with_award(draft.get(Character, who).sheet, award))
        draft.log(
            Noted(f"Experience for {names}", signed(self.halves / HALVES), (self.reason,) * bool(self.reason)), self.ids
        )
        return f"experience for {names}"


class Improve(Action):
    """Buy a level, or with none a single point, in a skill or attribute."""

    who: str
    what: str
    level: str = ""

    def apply(self, draft: Draft) -> str:
        character = draft.get(Character, self.who)
        offers = raises(draft.rulebook, character.sheet, self.what)
        if not (offer := next((offer for offer in offers if offer.level == self.level), None)):
            raise Refusal(f"{self.what} cannot be raised that way.")
        if offer.points * HALVES > (left := halves_left(character.sheet)):
            raise Refusal(f"That costs {offer.points} experience; {character.name} has {number(left / HALVES)}.")
        put_sheet(draft, self.who, with_raise(character.sheet, offer, draft.now))
        told = f"{offer.before} to {offer.after} for {offer.points} experience"
        draft.log(Noted(f"{character.name} improves {self.what}", told), [self.who])
        return f"raising {self.what}"


class Spend(Action):
    """Spending from Wealth. Beyond the Cash sum it takes a roll, and a failure costs a level."""

    who: str
    amount: int

    def apply(self, draft: Draft) -> str:
        person, rulebook = draft.person(self.who), draft.rulebook
        name, limit = person.subject.name, spending_limit(rulebook, person.sheet)
        if not 0 < self.amount <= limit:
            raise Refusal(f"{name} can spend from {money(1)} to {money(limit)}.")
        title, within = f"{name} spends {money(self.amount)}", means(rulebook, person.sheet, CASH)
        if self.amount <= within:
            draft.announce(Noted(title, "Within their means", (f"Up to {money(within)} needs no roll",)), [self.who])
            return f"{name}’s spending"
        terms = task_terms(rulebook, person, CASH)
        check = roll_task(draft.dice, "wealth", person.subject, f"Spend {money(self.amount)}", terms)
        if not check.success:
            sheet = draft.get(Character, self.who).sheet
            put_sheet(draft, self.who, replace(sheet, wealth_lost=sheet.wealth_lost + 1))
        result = "Wealth holds" if check.success else "Wealth drops by 1"
        draft.announce(Noted(title, result, (check_text(check),)), [self.who])
        return f"{name}’s spending"


class Sell(Action):
    """The money arrives as cash in hand when its timer ends."""

    who: str
    asset: Asset
    id: str = field(default_factory=new_id)

    def apply(self, draft: Draft) -> str:
        character = draft.get(Character, self.who)
        name = f"Sale of {self.asset}"
        if any(sale.name == name for sale in draft.in_group(Reminder, self.who)):
            raise Refusal(f"{character.name} is already waiting for that sale.")
        amount, seconds = sale_terms(draft.rulebook, character.sheet, self.asset)
        line = money(amount)
        if self.asset == "Stocks & Bonds":
            times = roll_pool(draft.dice, "stocks", character.subject, "The market", Pool(1))
            line, amount = f"{line} × d10 rolled {times} = {money(amount * times)}", amount * times
        draft.put(Reminder(self.id, name, draft.now + seconds, self.who, amount))
        result = f"{money(amount)} in {span_text(seconds)}"
        draft.announce(Noted(f"{character.name} sells {self.asset}", result, (line,)), [self.who])
        return f"{character.name}’s sale"
