"""The chances of exploding dice."""

import pytest

from stocs_desktop.rules.stocs.combat.odds import EXACT_DICE, pool_chances


def test_one_die_goes_on_after_a_9_or_a_10():
    chances = pool_chances(1, 9)
    assert [chances.get(points, 0) for points in (1, 8, 9, 10, 11, 18)] == pytest.approx(
        [0.1, 0.1, 0, 0.01, 0.02, 0.01]
    )


@pytest.mark.parametrize("explodes_from", range(6, 12))
@pytest.mark.parametrize("count", [0, 1, 2, 7, EXACT_DICE])
def test_the_chances_add_up_and_give_the_known_mean(count, explodes_from):
    chances = pool_chances(count, explodes_from)
    stops = (explodes_from - 1) / 10
    assert sum(chances.values()) == pytest.approx(1, abs=1e-5)
    assert sum(points * p for points, p in chances.items()) == pytest.approx(count * 5.5 / stops, rel=1e-5)
