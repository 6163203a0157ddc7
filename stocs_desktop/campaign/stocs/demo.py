"""The demo campaign: a script of ordinary actions with fixed dice, so that its log and history are real."""

from random import Random
from typing import Any

import msgspec

from stocs_desktop.bundle import RESOURCES
from stocs_desktop.campaign.engine.recording import decode_action
from stocs_desktop.campaign.engine.session import Session
from stocs_desktop.campaign.model.store import Store
from stocs_desktop.rules.common.dice import Roll
from stocs_desktop.rules.games import Game
from stocs_desktop.rules.stocs.vehicles.garage import build

DEMO_NAMES: dict[Game, str] = {"stocs": "Cold Harbour", "traveller": "Free Trader Marigold"}


def play_demo(store: Store) -> None:
    session = Session(store, Random(0))
    view, rulebook = session.view, session.view.records.rulebook()
    script: dict[str, Any] = msgspec.toml.decode((RESOURCES / "demos" / f"{session.view.game}.toml").read_bytes())
    for step in script["steps"]:
        # The script names its gear; a character holds copies.
        sheet = step.get("character", {}).get("sheet", {})
        sheet["type"] = view.game
        for key, catalogue in (("weapons", rulebook.weapons), ("armour", rulebook.armour)):
            by_name = {item.name: item for item in catalogue}
            sheet[key] = [by_name[name] for name in sheet.get(key, ())]
        if "model" in step:
            model = next(model for model in view.rulebook.vehicles if model.name == step["model"])
            step["vehicle"]["chassis"] = build(view.rulebook, model)
        if "terrain" in step:
            step["terrain"] = next(terrain for terrain in view.rulebook.terrains if terrain.name == step["terrain"])
        rolls = tuple(Roll.of(*faces) for faces in step.pop("dice", ()))
        for _ in range(step.pop("times", 1)):
            session.perform(decode_action(msgspec.json.encode(step)), rolls)
