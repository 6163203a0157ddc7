"""How many rounds of a burst strike home, once it has hit."""

from msgspec.structs import replace

from stocs_desktop.rules.common.dice import Ask, Dice, Subject
from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.stocs.gear import Mount
from stocs_desktop.rules.stocs.rulebook import RangeBand, Rulebook


class Spread(Value, array_like=True):
    """One target's share of a burst's dice."""

    faces: tuple[int, ...]
    size: int
    recoil: int
    hits: int


def effective_recoil(rulebook: Rulebook, recoil: int, mount: Mount, band: RangeBand) -> int:
    """The mount comes off first; then range multiplies what is left."""
    return max(0, recoil - rulebook.mount_recoil[mount]) * band.recoil_factor


def roll_burst(
    dice: Dice, rulebook: Rulebook, subject: Subject, rounds: int, recoil: int, sizes: list[int]
) -> list[Spread]:
    """The dice are dealt round the targets, the main one first. It takes the one hit that a burst always scores."""
    count = rounds // rulebook.rounds_per_die
    ask = Ask("burst", subject, f"Burst: each die over {recoil - sizes[0]} hits", count, by_face=True)
    faces = dice.roll(ask).faces if count else ()
    spreads = []
    for place, size in enumerate(sizes):
        share = faces[place :: len(sizes)]
        hits = sum(1 for face in share if face + size > recoil)
        spreads.append(Spread(share, size, recoil, hits))
    if not any(spread.hits for spread in spreads):
        spreads[0] = replace(spreads[0], hits=1)
    return spreads
