import itertools
from types import SimpleNamespace

import pytest

from shufflepuck import View
from shufflepuck.bots.delay import (
    DelayedBot,
    DelayLine,
    LateViews,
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


@pytest.mark.parametrize("stride", [1, 3, 4])
def test_late_views_show_the_latest_that_was_kept_and_is_old_enough_whatever_the_delay(stride):
    views = LateViews(DelayLine(12, stride))
    for tick in range(60):
        views.keep(tick, tick)
        for delay in range(13):
            assert views.seen_at(tick, delay) == max(range(0, max(0, tick - delay) + 1, stride))


@pytest.mark.parametrize(("delay_ms", "ticks"), [(0, 0), (1, 1), (200, 50), (201, 51)])
def test_a_delayed_bot_sees_the_latest_tick_that_is_old_enough_and_its_own_paddle_now(delay_ms, ticks):
    bot = DelayedBot(SimpleNamespace(act=lambda view: view), delay_ms)
    for tick in range(200):
        seen = bot.act(View(tick, None, None, puck=tick, me=tick, opponent=tick))
        then = max(0, tick - ticks)
        assert (seen.time, seen.me, seen.puck, seen.opponent) == (tick, tick, then, then)
