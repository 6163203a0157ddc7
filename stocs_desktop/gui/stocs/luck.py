"""The check box that offers a point of experience before a roll."""

from PySide6.QtWidgets import QCheckBox

from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.stocs.lookups import rules_of, sheet_of
from stocs_desktop.campaign.stocs.luck import has_luck
from stocs_desktop.campaign.text.wording import number, signed
from stocs_desktop.rules.stocs.characters.experience import HALVES, halves_left


def offer_luck(box: QCheckBox, view: View, who: str) -> None:
    character = view.find(Character, who)
    offered = has_luck(character)
    box.setVisible(offered)
    if character and offered:
        left = number(halves_left(sheet_of(character)) / HALVES)
        box.setText(f"Spend 1 of {left} experience for {signed(rules_of(view).luck_bonus)}")
    else:
        box.setChecked(False)
