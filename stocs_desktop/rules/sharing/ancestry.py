"""What two campaigns' copies of a character have in common.

A campaign remembers the last version that it took from each other one, and its files carry that memory. So a file
brings its own ancestor, sending one changes nothing, and undoing an import forgets exactly what it takes back.
"""

from typing import NamedTuple

from msgspec import field

from stocs_desktop.rules.common.values import Value
from stocs_desktop.rules.sharing.parts import Copy, Tallies, Values, net, outline, tallies_of, values_of

VERSION_LIMIT = 4
CHANGE_LIMIT = 200


class Stamp(Value):
    """Which campaign made a file. Its later files have higher serials."""

    campaign: str
    serial: int


class Version(Value):
    """A file that was taken. `seen` is the serial of the taker's latest file that its maker had then."""

    serial: int
    outline: Copy
    seen: int = 0
    changed: dict[str, int] = field(default_factory=dict)  # the serial at which its maker last changed each value
    unanswered: Copy | None = None  # its maker's last outline from before it had seen any file


class Share(Value):
    """What one campaign had added to the tallies, or taken from them, by that serial."""

    serial: int
    tallies: Tallies = field(default_factory=dict)


class Lineage(Value):
    """Both tables are by campaign, and leave out the holder: its own share is whatever the others do not explain."""

    root: str  # shares compare only between copies with the same one
    versions: dict[str, Version] = field(default_factory=dict)
    shares: dict[str, Share] = field(default_factory=dict)


class Holding(NamedTuple):
    """One campaign's copy. An older file does not say which campaign, and has no lineage."""

    copy: Copy
    stamp: Stamp = Stamp("", 0)
    lineage: Lineage = Lineage("")


def _is_from_elsewhere(ours: Holding, theirs: Holding) -> bool:
    return theirs.stamp.campaign not in ("", ours.stamp.campaign)


def _are_related(ours: Holding, theirs: Holding) -> bool:
    return _is_from_elsewhere(ours, theirs) and ours.lineage.root == theirs.lineage.root


def is_stale(ours: Holding, theirs: Holding) -> bool:
    """That file, or a later one from the same campaign, has been taken already."""
    share = ours.lineage.shares.get(theirs.stamp.campaign)
    return share is not None and theirs.stamp.serial <= share.serial


def _overlaid(under: Version, over: Version) -> Values:
    """`under`, with the changes in `over` that it had not seen."""
    values = values_of(under.outline)
    later = values_of(over.outline)
    for key, serial in over.changed.items():
        if serial > under.seen:
            values[key] = later.get(key)
    return values


def _without_answers(version: Version) -> Values | None:
    """Any file that it had seen is now forgotten, so it holds changes that its maker no longer has."""
    if not version.seen:
        return values_of(version.outline)
    if version.unanswered:
        return _overlaid(Version(serial=0, outline=version.unanswered), version)
    return None


def common_values(ours: Holding, theirs: Holding) -> Values | None:
    """The values of the latest outline that both sides know, if there is one."""
    if not _are_related(ours, theirs):
        return None
    taken = ours.lineage.versions.get(theirs.stamp.campaign)
    sent = theirs.lineage.versions.get(ours.stamp.campaign)
    if not (taken and sent):
        only = taken or sent
        return _without_answers(only) if only else None
    if sent.seen == taken.serial:
        return values_of(sent.outline)
    if taken.seen == sent.serial:
        return values_of(taken.outline)
    if sent.seen > taken.serial:  # an import was undone here
        return _overlaid(taken, sent)
    return _overlaid(sent, taken)  # the files crossed, or an import was undone there


def _shares_in(theirs: Holding, taker: str) -> dict[str, Share]:
    others = theirs.lineage.shares
    own = net([tallies_of(theirs.copy)], [share.tallies for share in others.values()])
    shares = others | {theirs.stamp.campaign: Share(theirs.stamp.serial, own)}
    return {campaign: share for campaign, share in shares.items() if campaign != taker}


def _newer_shares(ours: Holding, theirs: Holding) -> dict[str, Share]:
    known = ours.lineage.shares
    return {
        campaign: share
        for campaign, share in _shares_in(theirs, ours.stamp.campaign).items()
        if campaign not in known or share.serial > known[campaign].serial
    }


def tallied_since(ours: Holding, theirs: Holding) -> Tallies | None:
    """What was added and taken elsewhere that has not yet been counted here, if that can be known."""
    if not _are_related(ours, theirs):
        return None
    newer = _newer_shares(ours, theirs)
    counted = [share.tallies for campaign, share in ours.lineage.shares.items() if campaign in newer]
    return net([share.tallies for share in newer.values()], counted)


def _version_of(ours: Holding, theirs: Holding, earlier: Version | None) -> Version:
    sketch = outline(theirs.copy)
    values = values_of(sketch)
    common = common_values(ours, theirs)
    changed = dict(earlier.changed) if earlier else {}
    if common is not None:
        changed |= {key: theirs.stamp.serial for key in common | values if common.get(key) != values.get(key)}
    latest = sorted(changed.items(), key=lambda change: change[1])[-CHANGE_LIMIT:]
    sent = theirs.lineage.versions.get(ours.stamp.campaign)
    if not sent:
        return Version(theirs.stamp.serial, sketch, changed=dict(latest))
    unanswered = None
    if earlier:
        unanswered = earlier.unanswered if earlier.seen else earlier.outline
    return Version(theirs.stamp.serial, sketch, seen=sent.serial, changed=dict(latest), unanswered=unanswered)


def lineage_after(ours: Holding, theirs: Holding) -> Lineage:
    """Once the file is taken. A change that was turned down then counts as undone here, and goes back as such."""
    if not _is_from_elsewhere(ours, theirs) or is_stale(ours, theirs):
        return ours.lineage
    if _are_related(ours, theirs):
        versions = dict(ours.lineage.versions)
        shares = ours.lineage.shares | _newer_shares(ours, theirs)
    else:
        versions = {}
        shares = _shares_in(theirs, ours.stamp.campaign)
    sender = theirs.stamp.campaign
    versions[sender] = _version_of(ours, theirs, versions.get(sender))
    latest = sorted(versions.items(), key=lambda version: version[1].serial)[-VERSION_LIMIT:]
    return Lineage(theirs.lineage.root, dict(latest), shares)
