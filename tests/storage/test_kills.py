from contextlib import closing

import pytest

from stocs_desktop.campaign.actions.time import AdvanceTime
from stocs_desktop.storage.opening import open_campaign
from tests import kills


def test_kills_lose_no_confirmed_action(tmp_path):
    tally = kills.run(4, 1, tmp_path)
    assert tally["kills"] == 4 and tally["confirmed actions"] >= 4


@pytest.mark.parametrize("under_way", [[], [["tries", "do"]]])
def test_the_check_notices_a_lost_action(table, tmp_path, under_way):
    table.do(AdvanceTime(seconds=60))
    table.do(AdvanceTime(seconds=60))
    lines = [["shows", kills.digest(table.store)], *under_way]
    with closing(open_campaign(table.path)) as thief:
        thief.undo()
    with pytest.raises(AssertionError, match="lost"):
        kills.verify(table.path, lines, tmp_path / "scratch.stocs")
