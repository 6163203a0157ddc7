"""The free dice roller."""

from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.model.events import DiceRolled
from stocs_desktop.campaign.text.free_dice import roll_freely


class RollDice(Action, tag="RollDice", kw_only=True):
    """Any dice at all, as typed. The app rolls them in every dice mode, since that is what was asked for."""

    expression: str
    secret: bool = False

    def apply(self, draft: Draft) -> str:
        with draft.dice.hands_off():
            roll = roll_freely(draft.dice, self.expression)
        draft.announce(DiceRolled(roll), secret=self.secret)
        return "the dice"
