"""A campaign's rulebook as a TOML file."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

import msgspec
import tomli_w
from msgspec import inspect

from stocs_desktop.campaign.house_rules.checks import checked, converted, entry_for, with_dependants
from stocs_desktop.campaign.house_rules.differences import differences
from stocs_desktop.campaign.house_rules.layout import Fault, Layout, layouts
from stocs_desktop.campaign.house_rules.notation import Throw, quoted
from stocs_desktop.campaign.model.entities import RuleEntry
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.upgrades.rules import upgraded_values, without_retired_fields
from stocs_desktop.exchange.reading import FILE_LIMIT, decode_text
from stocs_desktop.rules.common.dice import Pool
from stocs_desktop.rules.games import GAME_TITLES, Game, default_rulebook

FORMAT = 2
KIND = "rulebook"
NESTING_LIMIT = 20

_PREFACE = "# A rulebook for STOCS Desktop. Only each `value` is read; a rule that is left out takes its default.\n"
# Strings and comments, which may hold any number of brackets and dots.
_NOT_STRUCTURE = re.compile(r'''"""[\s\S]*?"""|'{3}[\s\S]*?'{3}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?|#.*''')


def _readable(value: Any) -> Any:
    """Plain data, with dice as they are spoken."""
    if isinstance(value, Pool):
        return str(value).replace("−", "-")
    if isinstance(value, msgspec.Struct):
        return {name: _readable(getattr(value, name)) for name in msgspec.to_builtins(value)}
    if isinstance(value, dict):
        return {key: _readable(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_readable(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def _storable(kind: inspect.Type, value: Any) -> Any:
    """Undoes `_readable`. A misspelt field is refused here, as msgspec would pass over it."""
    match kind, value:
        case inspect.StructType(cls=cls), str() if cls is Pool:
            return Throw().read(value)
        case inspect.StructType(fields=fields), dict():
            types = {field.name: field.type for field in fields}
            if unknown := [name for name in value if name not in types]:
                raise Refusal(f"It has no field called {quoted(unknown[0])}. Its fields are {', '.join(types)}.")
            return {name: _storable(types[name], item) for name, item in value.items()}
        case inspect.VarTupleType(item_type=item_type) | inspect.TupleType(item_types=(item_type, *_)), list():
            items = []
            for place, item in enumerate(value, 1):
                try:
                    items.append(_storable(item_type, item))
                except Refusal as refusal:
                    raise Refusal(f"Row {place}: {refusal}") from None
            return items
    if isinstance(value, str):
        return " ".join(value.split())
    return value


def dump_rulebook(view: View) -> bytes:
    rulebook = view.records.rulebook()
    rules = {
        key: {
            "title": layout.title,
            "origin": view.get(RuleEntry, key).origin,
            "value": _readable(getattr(rulebook, key)),
        }
        for key, layout in layouts(view.game).items()
    }
    return (_PREFACE + tomli_w.dumps({"kind": KIND, "format": FORMAT, "game": view.game, "rules": rules})).encode()


def _is_too_deep(text: str) -> bool:
    structure = _NOT_STRUCTURE.sub("s", text)
    if any(key.count(".") > NESTING_LIMIT for key in re.split(r"[\n,=]", structure)):
        return True
    depth = 0
    for bracket in re.finditer(r"[][{}]", structure):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > NESTING_LIMIT:
            return True
    return False


def read_toml(data: bytes) -> dict[str, Any]:
    """Within the limits of size and nesting, which are checked first: deep keys take the parser minutes."""
    if len(data) > FILE_LIMIT:
        raise Refusal(f"The file is over the limit of {FILE_LIMIT // 1_000_000} MB.")
    text = decode_text(data)
    if _is_too_deep(text):
        raise Refusal(f"The file is nested more than {NESTING_LIMIT} deep.")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise Refusal(f"The file is not readable TOML: {error}.") from error


def check_rule_names(game: Game, rules: Mapping[str, Any]) -> None:
    """Of the rules, and of the fields in their rows."""
    known = layouts(game)
    for key, value in rules.items():
        _plain_value(_layout_of(known, key), value)


def _layout_of(known: Mapping[str, Layout], key: str) -> Layout:
    if key not in known:
        raise Refusal(f"There is no rule called {quoted(key)}. It is misspelt, or from a newer STOCS Desktop.")
    return known[key]


def _plain_value(layout: Layout, value: Any) -> Any:
    try:
        return _storable(layout.type, value)
    except Refusal as refusal:
        raise Fault(layout, refusal) from None


def _game_in(document: Mapping[str, Any]) -> Game:
    for game in GAME_TITLES:
        if game == document.get("game"):
            return game
    named = quoted(str(document["game"])) if "game" in document else "not given"
    raise Refusal(f"The rulebook’s game is {named}. This app plays {' and '.join(map(quoted, GAME_TITLES))}.")


def load_rulebook(data: bytes) -> tuple[Game, dict[str, RuleEntry]]:
    """Origins are worked out again, so no file can pass a value off as the book's."""
    document = read_toml(data)
    version = document.get("format")
    rules = document.get("rules", {})
    if document.get("kind") != KIND or not isinstance(rules, dict):
        raise Refusal(f'That is not a rulebook file. One starts with the line: kind = "{KIND}"')
    if type(version) is not int or version < 1:
        raise Refusal(f"The rulebook does not give its format as a number, in a line such as: format = {FORMAT}")
    if version > FORMAT:
        raise Refusal("That rulebook is from a newer STOCS Desktop. Update the app to read it.")
    game = _game_in(document)
    known = layouts(game)
    strays = [key for key in document if key not in ("kind", "format", "game", "rules")]
    if strays:
        raise Refusal(f"{quoted(strays[0])} is out of place. Each rule is headed like [rules.called_shot].")
    values = {}
    for key, rule in rules.items():
        layout = _layout_of(known, key)
        if not isinstance(rule, dict) or "value" not in rule:
            raise Fault(layout, "It has no value.")
        value = rule["value"]
        if version == 1:
            value = without_retired_fields(game, key, value)
        values[key] = _plain_value(layout, value)
    if version == 1:
        # Before the checks, which would take a row at its old default for a house row.
        typed = {key: converted(known[key], value) for key, value in values.items()}
        values = upgraded_values(game, msgspec.json.decode(msgspec.json.encode(typed)))
    values = {key: checked(known[key], value) for key, value in values.items()}
    values = with_dependants(game, default_rulebook(game), values)
    return game, {key: entry_for(layout, values.get(key, layout.default)) for key, layout in known.items()}


def _typed_value(layout: Layout, rules: Mapping[str, Any]) -> Any:
    value = rules.get(layout.key, layout.default)
    if isinstance(value, RuleEntry):
        value = value.value
    return converted(layout, value)


def rule_differences(game: Game, ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> list[str]:
    """Lines such as `Called shot: −5 → −4`, from ours to theirs.

    Each mapping holds entries, typed values or plain ones. A rule that it lacks is at its default.
    """
    lines = []
    for layout in layouts(game).values():
        old = _typed_value(layout, ours)
        new = _typed_value(layout, theirs)
        lines += [f"{layout.title}: {difference}" for difference in differences(layout, old, new)]
    return lines
