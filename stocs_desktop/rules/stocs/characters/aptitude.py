"""Giving an NPC one number in place of attributes, and taking it away."""

from msgspec.structs import replace

from stocs_desktop.rules.stocs.characters.attributes import first_score
from stocs_desktop.rules.stocs.characters.sheet import ATTRIBUTES, Sheet


def with_aptitude(sheet: Sheet, aptitude: int) -> Sheet:
    """Without an Aptitude, the attributes that it stood for need scores of their own."""
    if aptitude:
        return replace(sheet, aptitude=aptitude)
    return replace(sheet, aptitude=0, scores={name: first_score(sheet, name) for name in ATTRIBUTES})
