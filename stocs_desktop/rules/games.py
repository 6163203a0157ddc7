"""The games, each one's stored types, and the default rules that a new campaign copies.

This is the only file in `rules` that names more than one game.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from stocs_desktop.bundle import RESOURCES
from stocs_desktop.rules.common.rule_files import Rule
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.stocs.combat import tactics as stocs
from stocs_desktop.rules.stocs.rulebook import Rulebook
from stocs_desktop.rules.stocs.wounds.condition import Condition
from stocs_desktop.rules.traveller import tactics as traveller
from stocs_desktop.rules.traveller.profile import Profile
from stocs_desktop.rules.traveller.rulebook import TravellerRulebook
from stocs_desktop.rules.traveller.vitals import Vitals

Game = Literal["stocs", "traveller"]
AnyRulebook = Rulebook | TravellerRulebook
AnySheet = Sheet | Profile
AnyState = Condition | Vitals
AnyTactics = stocs.Tactics | traveller.Tactics
AnySetting = stocs.Setting  # a 2D6 fight has none


class GameNames(NamedTuple):
    title: str
    demo: str  # its demo campaign's
    workbench: str  # that of a player's own file of characters


GAME_NAMES: dict[Game, GameNames] = {
    "stocs": GameNames(title="STOCS lite", demo="Cold Harbour", workbench="My characters"),
    "traveller": GameNames(
        title="2D6 wounds (Traveller-style)", demo="Free Trader Marigold", workbench="My 2D6 characters"
    ),
}
GAME_TITLES = {game: names.title for game, names in GAME_NAMES.items()}
RULEBOOKS: dict[Game, type[AnyRulebook]] = {"stocs": Rulebook, "traveller": TravellerRulebook}


@cache
def default_rules(game: Game) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for file in sorted((RESOURCES / "rulebook" / game).glob("*.toml")):
        chapter = file.stem.partition("-")[2]
        listed = msgspec.toml.decode(file.read_bytes(), type=dict[str, Rule])
        rules |= {key: replace(rule, chapter=chapter) for key, rule in listed.items()}
    return rules


def build_rulebook(game: Game, values: Iterable[tuple[str, Any]]) -> AnyRulebook:
    return msgspec.convert(dict(values), RULEBOOKS[game])


@cache
def default_rulebook(game: Game) -> AnyRulebook:
    return build_rulebook(game, ((key, rule.value) for key, rule in default_rules(game).items()))


def game_of(rulebook: AnyRulebook) -> Game:
    return next(game for game, kind in RULEBOOKS.items() if isinstance(rulebook, kind))
