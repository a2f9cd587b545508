"""What the results call a shot."""

import numpy as np
import pytest
from pytest import approx

from shufflepuck import Command, Match, load_table
from shufflepuck.runner.statistics import Statistics


def strike(puck_speed, paddle_speed, side="near", offset=0.0, overrides=None):
    """The puck and the paddle meet in mid-half. Returns the statistics, and the puck's speed afterwards."""
    match = Match(load_table("classic", {"surface.friction": 0, "surface.drag": 0, **(overrides or {})}))
    statistics = Statistics(match)
    to_table = 1 if side == "near" else -1

    def tick(y):
        commands = [Command((0, y)), Command((9, -9))]
        events = match.tick(*commands[::to_table])
        statistics.on_tick(*commands[::to_table], events)
        return any(event.kind == "strike" for event in events)

    match.place_puck((0.5, 0))
    for _ in range(100):
        tick(-1.1)
    match.place_puck(
        (to_table * offset, to_table * (-1.0 + 0.1 * (paddle_speed + puck_speed))),
        (0, -to_table * puck_speed),
    )
    assert any(tick(-1.1 + paddle_speed * 0.004 * ticks) for ticks in range(1, 100))
    return statistics, np.hypot(*match.view(side).puck.velocity)


@pytest.mark.parametrize("side", ["near", "far"])
@pytest.mark.parametrize("offset", [0, 0.04, 0.08])
@pytest.mark.parametrize("paddle_speed", [0, 0.5])
def test_a_block_is_no_shot_however_fast_the_puck_rebounds(side, offset, paddle_speed):
    statistics, rebound = strike(9, paddle_speed, side, offset)
    assert rebound > 5
    assert (statistics.fastest_shot, statistics.last_shot) == ([0, 0], 0)
    assert statistics.longest_rally == 1


@pytest.mark.parametrize("side", ["near", "far"])
@pytest.mark.parametrize(
    ("puck_speed", "paddle_speed", "paddle_mass"), [(0, 0.5, 0.5), (0, 3, 0.5), (4, 3, 0.5), (0, 2, 0.03)]
)
def test_a_shot_has_the_speed_that_the_impact_gives(side, puck_speed, paddle_speed, paddle_mass):
    statistics, _ = strike(puck_speed, paddle_speed, side, overrides={"paddle.mass": paddle_mass})
    gain = (1 + 0.8) * paddle_mass / (paddle_mass + 0.03)
    expected = approx(gain * (paddle_speed + puck_speed) - puck_speed, rel=0.05)
    assert statistics.fastest_shot == ([expected, 0] if side == "near" else [0, expected])
    assert statistics.last_shot == expected
