"""Each game's rulebook: its type, and the defaults that a new campaign copies."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from stocs_desktop.bundle import RESOURCES
from stocs_desktop.rules.rulebook import Rulebook
from stocs_desktop.rules.traveller.rulebook import TravellerRulebook
from stocs_desktop.rules.values import Origin, Value

Game = Literal["stocs", "traveller"]
AnyRulebook = Rulebook | TravellerRulebook
GAME_TITLES: dict[Game, str] = {"stocs": "STOCS lite", "traveller": "2D6 wounds (Traveller-style)"}
RULEBOOKS: dict[Game, type[AnyRulebook]] = {"stocs": Rulebook, "traveller": TravellerRulebook}


class Rule(Value):
    """One entry of a default rulebook, as its file describes it. The file's name gives the chapter."""

    title: str
    about: str
    origin: Origin
    value: Any
    chapter: str = ""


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
