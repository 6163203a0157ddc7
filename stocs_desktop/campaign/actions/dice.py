"""The free dice roller."""

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.events import Noted
from stocs_desktop.campaign.free_dice import free_roll_text, roll_freely
from stocs_desktop.campaign.wording import number


class RollDice(Action):
    """Any dice at all, as typed. The app rolls them in every dice mode, since that is what was asked for."""

    expression: str
    secret: bool = False

    def apply(self, draft: Draft) -> str:
        with draft.dice.hands_off():
            roll = roll_freely(draft.dice, self.expression)
        draft.announce(Noted(f"Dice: {roll.typed}", number(roll.total), (free_roll_text(roll),)), secret=self.secret)
        return "the dice"
