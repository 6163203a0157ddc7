"""Log entries, from campaign format 2 to 3. They knew people by name alone, and much was ready-made prose."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping

from stocs_desktop.campaign.upgrades.rules import Json, with_protection_row

_NOBODY = ["", ""]
_NAME_FIELDS = {"name": "who", "attacker": "attacker", "target": "target", "medic": "medic", "patient": "patient"}
_CAUSES = {"is in the collision": "collision", "is in the crash": "crash"}
_EFFECTS = {"engine": "engine", "steering": "steering", "fuel": "fuel", "on": "fire"}  # by the first word
_CURES = {"wakes": "unconscious", "out of shock": "shock", "bleeding stops": "bleeding"}
_SECONDS = {"w": 604800, "d": 86400, "h": 3600, "m": 60}


def _figures(text: str) -> list[int]:
    return [int(figure.replace("−", "-")) for figure in re.findall(r"−?[0-9]+", text)]


def _penetration(line: str) -> Json:
    opening, _, told = line.partition(": ")
    face = _figures(opening)[-1]
    first_word = told.split()[0]
    if told.startswith(("driver hit: ", "passenger hit: ")):
        name = told.partition(": ")[2]
        return {"face": face, "effect": first_word, "name": "" if name == "nobody is there" else name}
    if told.endswith(" lost"):
        return {"face": face, "effect": "cargo", "name": "" if told == "cargo lost" else told.removesuffix(" lost")}
    effect = _EFFECTS[first_word]
    amount = _figures(told)[0]
    if effect == "fuel":
        amount = sum(int(count) * _SECONDS[unit] for count, unit in re.findall(r"([0-9]+) ([wdhm])", told))
    return {"face": face, "effect": effect, "amount": abs(amount) if effect == "fire" else amount}


def _strike(strike: Json) -> Json:
    if "inside" in strike:
        strike["penetrations"] = [_penetration(line) for line in strike.pop("inside")]
    return strike


class LogUpgrade:
    """A name leads to an id only if one person has it. Where that leaves a secret in doubt, players are not told."""

    def __init__(self, names: Mapping[str, str], secretive: Container[str]) -> None:
        """`names` are by id. `secretive` are the ids of all who have been hidden or given an alias."""
        self._ids: dict[str, list[str]] = defaultdict(list)
        for id, name in names.items():
            self._ids[name].append(id)
        self._secretive = secretive
        self._by_first_word: dict[str, list[str]] = defaultdict(list)
        for name in self._ids:
            self._by_first_word["".join(re.findall(r"\w+", name)[:1])].append(name)
        self._in_doubt = False

    def _who(self, name: str) -> list[str]:
        ids = self._ids.get(name, [])
        if len(ids) == 1:
            return [ids[0], name]
        self._in_doubt |= any(id in self._secretive for id in ids)
        return ["", name]

    def _named_in(self, text: str) -> list[list[str]]:
        words = dict.fromkeys(["", *re.findall(r"\w+", text)])
        names = (name for word in words for name in self._by_first_word.get(word, ()) if name in text)
        return [self._who(name) for name in names if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)]

    def _drive_roll(self, event: Json) -> Json:
        doing = event["doing"]
        figures = _figures(event["result"]) or [0]
        roll = {"driver": self._who(event["driver"]), "check": event["check"]}
        if doing.startswith("drives "):
            return roll | {"type": "Drove", "vehicle": self._who(doing.removeprefix("drives ")), "metres": figures[0]}
        if doing.startswith("rams "):
            target = self._who(doing.removeprefix("rams "))
            return roll | {"type": "Rammed", "vehicle": _NOBODY, "target": target, "dice": figures[0]}
        if doing.startswith("fights to hold "):
            vehicle = self._who(doing.removeprefix("fights to hold "))
            return roll | {"type": "CrashChecked", "vehicle": vehicle, "skid_vam": -figures[0]}
        change = {"Opens": 1, "Closes": -1}.get(event["result"].split()[0], 0)
        escaped = event["result"] == "The quarry escapes"
        return roll | {"type": "Jockeyed", "before": figures[0] - change, "after": figures[0], "escaped": escaped}

    def _throw(self, event: Json) -> Json:
        if "result" not in event:
            name, _, what = event["title"].rpartition(" rolls ")
            return {"type": "Threw", "who": self._who(name), "what": what, "thrown": event["thrown"]}
        medic, _, patient = event["title"].partition(" treats ")
        cured = [state for words, state in _CURES.items() if words in event["result"].lower()]
        people = {"medic": self._who(medic), "patient": self._who(patient)}
        return people | {"type": "Tended", "thrown": event["thrown"], "cured": cured}

    def _event(self, event: Json) -> Json:
        match event["type"]:
            case "Noted":
                return event | {"about": self._named_in(f"{event['title']}\n{event.get('result', '')}")}
            case "Drove":
                return self._drive_roll(event)
            case "Threw":
                return self._throw(event)
            case "Progressed":
                return event
            case "Exposed":
                rolls = event.pop("rolls")
                return event | {"group": [self._who(name) for name, _ in rolls], "exposures": [day for _, day in rolls]}
            case "Rolled":
                event["team"] = event["name"].endswith("’s team")
                event["name"] = event["name"].removesuffix("’s team")
                event["what"], _, opponent = event["what"].partition(" against ")
                if opponent:
                    event["opponent"] = self._who(opponent)
            case "Engulfed":
                event["caught"] = with_protection_row(event["caught"])
            case "Damaged":
                why = event.pop("why", "")
                event["cause"] = _CAUSES.get(why, "")
                if why.startswith("is hit in "):
                    event |= {"cause": "penetration", "vehicle": self._who(why.removeprefix("is hit in "))}
        for old, new in _NAME_FIELDS.items():
            if old in event:
                event[new] = self._who(event.pop(old))
        if "strikes" in event:
            event["strikes"] = [_strike(strike) for strike in event["strikes"]]
        return event

    def entry(self, entry: Json) -> Json:
        if entry["event"]["type"] == "TimePassed":
            entry["event"]["entries"] = [self.entry(inner) for inner in entry["event"].get("entries", [])]
            return entry
        self._in_doubt = False
        entry["event"] = self._event(entry["event"])
        masked = [(self._who(name)[0], alias) for name, alias in entry.pop("masks", [])]
        if masked:
            entry["aliases"] = masked
        if self._in_doubt or any(not id for id, _ in masked):
            entry["shown"] = ""
        return entry
