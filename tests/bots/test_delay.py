import itertools
import random

import pytest

from shufflepuck.bots.delay import (
    DelayedViews,
    DelayLine,
    slot_count,
    slot_to_fill,
    slot_to_read,
    will_be_read,
)


def test_a_delay_line_gives_the_sight_of_that_long_ago_at_any_stride():
    for delay, stride in itertools.product(range(30), range(1, 12)):
        line = DelayLine(delay, stride)
        slots = [None] * slot_count(line)
        for tick in range(100):
            if tick == 0 or will_be_read(line, tick, delay):
                slots[slot_to_fill(line, tick)] = tick
            if tick % stride == 0:
                assert slots[slot_to_read(line, tick, delay)] == max(0, tick - delay)


@pytest.mark.parametrize(("shortest_ms", "longest_ms"), [(0, 0), (1, 900), (10_000, 10_000)])
def test_a_varying_delay_shows_the_latest_tick_that_is_old_enough_and_never_goes_back(
    shortest_ms, longest_ms
):
    rng, views, expected = random.Random(0), DelayedViews(), 0
    for tick in range(6000):
        if tick % 100 == 0:
            delay_ms = rng.randint(shortest_ms, longest_ms)
        expected = max(expected, (4 * tick - delay_ms) // 4)
        assert views.see(tick, delay_ms / 1000) == expected
