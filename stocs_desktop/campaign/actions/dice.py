"""The free dice roller."""

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.events import Noted
from stocs_desktop.campaign.free_dice import FACES_SHOWN, parse_dice
from stocs_desktop.campaign.wording import number, signed
from stocs_desktop.rules.dice import Ask, Subject, roll_exploding


class RollDice(Action, tag="RollDice"):
    """Any dice at all, as typed. The app rolls them in every dice mode, since that is what was asked for."""

    expression: str
    secret: bool = False

    def apply(self, draft: Draft) -> str:
        handfuls, bonus = parse_dice(self.expression)
        lines, result = [], bonus
        with draft.dice.hands_off():
            for handful in handfuls:
                ask = Ask("free", Subject(), "", handful.count, handful.sides, explodes_from=handful.explodes_from)
                roll = roll_exploding(draft.dice, ask)
                result += roll.total * handful.sign
                faces = " ".join(map(str, roll.faces[:FACES_SHOWN])) + " …" * (len(roll.faces) > FACES_SHOWN)
                lines.append(f"{'−' * (handful.sign < 0)}{handful.count}d{handful.sides}: {faces}")
        told = "; ".join(lines + [signed(bonus)] * bool(bonus))
        draft.announce(Noted(f"Dice: {' '.join(self.expression.split())}", number(result), (told,)), secret=self.secret)
        return "the dice"
