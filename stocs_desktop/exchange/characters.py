"""One character as a small TOML file, to send between a player and the referee."""

from typing import Annotated, Any

import msgspec
import tomli_w
from msgspec import Meta, field
from msgspec.structs import replace

from stocs_desktop.campaign.entities import AnySheet, Character, Portrait, Role, RuleEntry
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.view import View
from stocs_desktop.exchange.rulebooks import read_toml, rule_differences
from stocs_desktop.rules.books import Game, default_rules
from stocs_desktop.rules.characters.sheet import MONEY_LIMIT
from stocs_desktop.rules.values import Name, Value

FORMAT = 1
KIND = "character"
SUFFIX = ".stocschar"
LIST_LIMIT = 2000
_PREFACE = "# A character for STOCS Desktop. Drop this file on the app's window to import it.\n"


class Parcel(Value, forbid_unknown_fields=True):
    """All that the file holds. It has no place for wounds, the referee's notes, the log or history."""

    kind: str
    format: int
    game: Game
    id: Annotated[str, Meta(pattern=r"^[^/\n]{1,80}$")]
    name: Name
    role: Role
    sheet: AnySheet
    portrait: bytes = b""
    rules: dict[str, Any] = field(default_factory=dict)  # those that it was built under, where not the defaults


def dump_character(view: View, who: str) -> bytes:
    character, portrait, defaults = view.get(Character, who), view.find(Portrait, who), default_rules(view.game)
    house = {rule.id: rule.value for rule in view.in_group(RuleEntry, "") if rule.value != defaults[rule.id].value}
    # Catalogues stay behind: the character carries copies of their gear, and the rest may be the referee's secret.
    house = {key: value for key, value in house.items() if defaults[key].chapter in ("tasks", "characters")}
    jpeg = portrait.jpeg if portrait else b""
    parcel = Parcel(KIND, FORMAT, view.game, who, character.name, character.role, character.stats, jpeg, house)
    return (_PREFACE + tomli_w.dumps(msgspec.to_builtins(parcel, str_keys=True))).encode()


def _check_sizes(value: object, key: str) -> None:
    """Fields that the window fills from spin boxes have no limits of their own."""
    if isinstance(value, dict | list):
        if len(value) > LIST_LIMIT:
            raise Refusal(f"Its {key} has more than {LIST_LIMIT} entries.")
        for name, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            _check_sizes(item, name)
    elif isinstance(value, int | float) and not abs(value) <= (10**12 if key == "experience" else MONEY_LIMIT):
        raise Refusal(f"Its {key} is too large a number.")


def load_character(data: bytes) -> Parcel:
    document = read_toml(data)
    if document.get("kind") == "rulebook":
        raise Refusal("That is a rulebook, not a character. Import it on the Rules screen.")
    if document.get("kind") != KIND or type(document.get("format")) is not int:
        raise Refusal("That is not a character file.")
    if document["format"] > FORMAT:
        raise Refusal("That character is from a newer STOCS Desktop. Update the app to read it.")
    _check_sizes(document, "file")
    try:
        parcel = msgspec.convert(document, Parcel, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal(f"The character file is damaged: {error}.") from error
    if parcel.game != parcel.sheet.__struct_config__.tag or not parcel.name.strip():
        raise Refusal("The character file is damaged: it has no name, or its sheet is of another game.")
    return replace(parcel, name=" ".join(parcel.name.split()))


def rules_differing(view: View, parcel: Parcel) -> list[str]:
    """From this campaign's to the file's, among the rules that building a character uses."""
    keys = [key for key, rule in default_rules(view.game).items() if rule.chapter in ("tasks", "characters")]
    ours = {key: view.get(RuleEntry, key) for key in keys}
    return rule_differences(view.game, ours, {key: value for key, value in parcel.rules.items() if key in keys})


def already_here(view: View, parcel: Parcel) -> Character | None:
    """The same character, by id or, for one who was built again, by name."""
    namesakes = (row for row in view.records.named(Character, parcel.name) if row.name == parcel.name)
    return view.find(Character, parcel.id) or next(
        (view.get(Character, row.id) for row in namesakes if row.shelf == parcel.role), None
    )
