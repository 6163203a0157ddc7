"""This campaign's side of an exchange of character files. Its name and serial are settings, out of undo's reach."""

import time
from typing import cast

from stocs_desktop.campaign.engine.session import WORKBENCH
from stocs_desktop.campaign.model.entities import Character, Exchange, Portrait, new_id
from stocs_desktop.campaign.model.store import Store
from stocs_desktop.campaign.model.view import View
from stocs_desktop.rules.sharing.ancestry import Holding, Lineage, Stamp
from stocs_desktop.rules.sharing.parts import Copy, digest

_SENDER = "sender"
_SERIAL = "serial"


def _store(view: View) -> Store:
    """Files are made and read outside any action, where a view reads straight from the store."""
    return cast(Store, view.records)


def is_home(view: View) -> bool:
    return bool(_store(view).setting(WORKBENCH))


def own_stamp(view: View) -> Stamp:
    store = _store(view)
    if not store.setting(_SENDER):
        store.set_setting(_SENDER, new_id())
    return Stamp(store.setting(_SENDER), int(store.setting(_SERIAL) or 0))


def next_stamp(view: View) -> Stamp:
    """The clock keeps serials rising after a backup is restored, and the count does when the clock is put back."""
    last = own_stamp(view)
    serial = max(last.serial + 1, int(time.time()))
    _store(view).set_setting(_SERIAL, str(serial))
    return Stamp(last.campaign, serial)


def portrait_of(view: View, who: str) -> bytes:
    portrait = view.find(Portrait, who)
    return portrait.jpeg if portrait else b""


def holding_of(view: View, who: str) -> Holding:
    character = view.get(Character, who)
    portrait = digest(portrait_of(view, who))
    copy = Copy(character.name, character.sheet, view.note(who, "traits"), view.note(who, "notes"), portrait)
    stamp = own_stamp(view)
    exchange = view.find(Exchange, who)
    if exchange:
        return Holding(copy, stamp, exchange.lineage)
    return Holding(copy, stamp, Lineage(root=f"{stamp.campaign}/{who}"))
