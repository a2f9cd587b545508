"""The clock and the hand, at several frame rates."""

import random

import pytest
from pytest import approx

from shufflepuck.app.session import Session
from shufflepuck.desktop.frame_pacing import frame_length
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.desktop.mouse import MOUSE_UNIT, Mouse
from shufflepuck.match import Match
from shufflepuck.physics import Vector
from shufflepuck.runner.human import MOUSE_REACH
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.players import Parked
from shufflepuck.runner.runner import MatchRunner
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.table import load_table
from tests.app.driving import holding, pad

RATES = [30, 60, 144]


def mouse(metres):
    return Inputs(motion=metres / (MOUSE_REACH * 2.4))


def two_players():
    session = Session(MatchSetup(Mode.TWO_PLAYERS, "classic", "pip", seed=1))
    session.match.place_puck(Vector(0.4, 0.1), Vector(0, 0))
    return session


def idle_runner():
    return MatchRunner(Match(load_table("classic")), Parked(), Parked())


@pytest.mark.parametrize("rate", [*RATES, 1000])
def test_a_real_second_is_1000_cycles_at_any_frame_rate(rate):
    runner, rng = idle_runner(), random.Random(rate)
    frames = [rng.uniform(0.5, 1.5) / rate for _ in range(10 * rate)]
    for elapsed in frames:
        runner.advance(elapsed)
        assert 0 <= runner.blend < 1
    assert 0 <= sum(frames) * 1000 - round(runner.match.time * 1000) < 4


def test_lost_time_stays_lost_and_lockstep_is_16_cycles():
    assert (frame_length(5.0, False), frame_length(0.09, False)) == (0.016, 0.09)
    runner, ticks = idle_runner(), []
    runner.tick = lambda: ticks.append(None) or []
    for frame in range(1, 100_001):
        runner.advance(frame_length(0.003, True))
        assert len(ticks) == 4 * frame


@pytest.mark.parametrize("rate", RATES)
def test_the_paddle_keeps_up_with_a_flick_of_the_mouse(rate):
    session = two_players()
    start, path = session.match.view("near").me.position.y, {}
    for frame in range(rate):
        session.advance(mouse(0.3j * (frame == 0)), 1, 1 / rate if frame == 0 else 0.004)
        path[round(session.match.time, 3)] = session.match.view("near").me.position.y - start
    assert path[0.1] == approx(0.3, abs=0.002)
    assert max(path.values()) < 0.302


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("gap", [0.2, 0.2013, 0.2171, 0.2266])
def test_a_steady_hand_strikes_at_its_own_speed(rate, gap):
    session = two_players()
    x, y = session.match.view("near").me.position
    session.match.place_puck(Vector(x, y + gap), Vector(0, 0))
    events = [event for _ in range(rate // 4) for event in session.advance(mouse(1j / rate), 1, 1 / rate)]
    assert [event.speed for event in events if event.kind == "strike"] == [approx(1, rel=0.01)]


@pytest.mark.parametrize("frames_late", [0, 1])
def test_the_desktops_own_move_of_the_pointer_at_capture_is_not_the_players(frames_late):
    pointer = Mouse()
    pointer.moved_to(10, 10)
    pointer.expect_jump()
    motions = [pointer.take_motion(10, 10) for _ in range(frames_late)]
    pointer.moved_to(640, 360)
    motions += [pointer.take_motion(640, 360) for _ in range(2)]
    pointer.moved_to(643, 356)
    motions.append(pointer.take_motion(643, 356))
    assert sum(motions) * MOUSE_UNIT == approx(3 + 4j)


def test_a_pointer_that_comes_back_in_elsewhere_has_not_moved():
    pointer = Mouse()
    pointer.moved_to(0, 10)
    pointer.lose_track()
    assert pointer.take_motion(0, 10) == 0
    pointer.moved_to(600, 300)
    pointer.moved_to(595, 300)
    assert pointer.take_motion(595, 300) * MOUSE_UNIT == approx(-5)


@pytest.mark.parametrize(
    ("inputs", "moves"),
    [
        (holding("D"), (True, False)),
        (holding("RIGHT"), (False, True)),
        (holding("D", "RIGHT"), (True, True)),
        (holding(pads=[pad(1)]), (False, True)),
        (holding(pads=[pad(0), pad(1)]), (True, False)),
        (holding(pads=[pad(0.1 + 0.05j)]), (False, False)),
        (mouse(0.02), (True, False)),
    ],
)
@pytest.mark.parametrize("rightward", [1, 1j], ids=["from the end", "from the side"])
def test_each_device_moves_its_own_paddle_the_way_it_looks_on_screen(inputs, moves, rightward):
    session = two_players()
    before = session.frame
    for _ in range(10):
        session.advance(inputs, 1, 0.016, rightward)
    after = session.frame
    for start, end, has_moved in zip((before.near, before.far), (after.near, after.far), moves, strict=True):
        on_screen = complex(end.x - start.x, end.y - start.y) / rightward
        assert on_screen.imag == approx(0, abs=1e-4)
        assert on_screen.real > 0.05 if has_moved else on_screen.real == approx(0, abs=1e-4)
