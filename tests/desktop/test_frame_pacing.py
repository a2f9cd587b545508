"""The window's loop, on a simulated clock."""

import itertools
import math
from types import SimpleNamespace

import pytest
from pytest import approx

from shufflepuck.app import main_loop
from shufflepuck.desktop.frame_pacing import FramePacer

FRAMES = 200


class WindowsClock:
    """As in Python 3.11 and 3.12 on Windows, where `monotonic` ticks 64 times a second."""

    def __init__(self):
        self.now = 0.0

    def perf_counter(self):
        return self.now

    def monotonic(self):
        return int(self.now * 64) / 64

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def play(monkeypatch):
    """Given how long frames take to draw, over and over: how much play each gets, once under way."""

    def run(*costs):
        clock = WindowsClock()
        window = SimpleNamespace(
            is_closing=False, refresh_rate=144, has_vsync=False, set_fullscreen=lambda wanted: None
        )
        game = SimpleNamespace(
            navigator=SimpleNamespace(wants_to_quit=False), settings=SimpleNamespace(fullscreen=False)
        )
        next_costs = itertools.cycle(costs)
        lengths = []

        def frame(window, game, elapsed):
            lengths.append(elapsed)
            clock.now += next(next_costs)
            window.is_closing = len(lengths) == FRAMES + 3
            return clock.now

        monkeypatch.setattr(main_loop, "time", clock)
        monkeypatch.setattr(main_loop, "_run_frame", frame)
        monkeypatch.setattr(main_loop.gc, "freeze", lambda: None)
        main_loop._main_loop(window, game, main_loop.LaunchOptions())
        return lengths[3:]

    return run


def test_frames_are_even_at_144_hz_where_the_monotonic_clock_is_coarse(play):
    assert play(1 / 144) == approx([1 / 144] * FRAMES)


def test_without_vsync_quick_frames_come_at_the_screens_rate(play):
    assert play(0.001) == approx([1 / 144] * FRAMES)


@pytest.mark.parametrize("rate", [2, 5, 9.5, 10.5, 30])
def test_below_ten_frames_a_second_play_slows_in_proportion(rate, play):
    assert sum(play(1 / rate)) / (FRAMES / rate) == approx(min(1, rate / 10))


def test_frames_to_either_side_of_the_limit_lose_only_their_excess(play):
    assert sum(play(0.09, 0.11)) == approx(FRAMES * 0.095)


def test_a_stall_is_never_made_up(play):
    assert max(play(0.016, 0.016, 0.016, 3.0)) == approx(0.016)


@pytest.mark.parametrize("cost", [0.001, 0.006, 0.015])
def test_with_vsync_a_frame_begins_just_in_time_and_misses_no_refresh(cost):
    period = 1 / 60
    pacer = FramePacer(has_vsync=True)
    started = 0.0001
    for refresh in range(1, FRAMES):
        shown = math.ceil((started + cost) / period) * period
        assert shown == approx(refresh * period)
        if refresh > 40:
            assert shown - started <= cost + 0.0031
        started = max(shown, pacer.next_start(started, started + cost, shown, 60))
