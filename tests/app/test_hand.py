"""The clock and the hand, at several frame rates."""

import random

import pytest
from pytest import approx

from shufflepuck.app.bout import Bout
from shufflepuck.app.clock import Ticker, frame_length
from shufflepuck.app.fixture import Fixture
from shufflepuck.app.human import MOUSE_REACH
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import Mode
from shufflepuck.app.mouse import SWEEP, Mouse
from shufflepuck.physics import Vector
from tests.app.driving import holding, pad

RATES = [30, 60, 144]


def mouse(metres):
    return Inputs(motion=metres / (MOUSE_REACH * 2.4))


def two_players():
    bout = Bout(Fixture(Mode.TWO_PLAYERS, "classic", "pip", seed=1))
    bout.match.place_puck(Vector(0.4, 0.1), Vector(0, 0))
    return bout


@pytest.mark.parametrize("rate", [*RATES, 1000])
def test_a_real_second_is_1000_cycles_at_any_frame_rate(rate):
    ticker, rng = Ticker(), random.Random(rate)
    frames = [rng.uniform(0.5, 1.5) / rate for _ in range(10 * rate)]
    shares = [share for elapsed in frames for share in ticker.advance(elapsed)]
    assert 0 <= sum(frames) * 1000 - 4 * len(shares) < 4
    assert all(0 < share < 1 + 1e-6 for share in shares)


def test_lost_time_stays_lost_and_lockstep_is_16_cycles():
    assert (frame_length(5.0, False), frame_length(0.09, False)) == (0.016, 0.09)
    ticker = Ticker()
    assert {len(ticker.advance(frame_length(0.003, True))) for _ in range(100_000)} == {4}


@pytest.mark.parametrize("rate", RATES)
def test_the_paddle_keeps_up_with_a_flick_of_the_mouse(rate):
    bout = two_players()
    start, path = bout.match.view("near").me.position.y, {}
    for frame in range(rate):
        bout.advance(mouse(0.3j * (frame == 0)), 1, 1 / rate if frame == 0 else 0.004)
        path[round(bout.match.time, 3)] = bout.match.view("near").me.position.y - start
    assert path[0.1] == approx(0.3, abs=0.002)
    assert max(path.values()) < 0.302


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("gap", [0.2, 0.2013, 0.2171, 0.2266])
def test_a_steady_hand_strikes_at_its_own_speed(rate, gap):
    bout = two_players()
    x, y = bout.match.view("near").me.position
    bout.match.place_puck(Vector(x, y + gap), Vector(0, 0))
    events = [event for _ in range(rate // 4) for event in bout.advance(mouse(1j / rate), 1, 1 / rate)]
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
    assert sum(motions) * SWEEP == approx(3 + 4j)


def test_a_pointer_that_comes_back_in_elsewhere_has_not_moved():
    pointer = Mouse()
    pointer.moved_to(0, 10)
    pointer.lose_track()
    assert pointer.take_motion(0, 10) == 0
    pointer.moved_to(600, 300)
    pointer.moved_to(595, 300)
    assert pointer.take_motion(595, 300) * SWEEP == approx(-5)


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
    bout = two_players()
    before = bout.frame
    for _ in range(10):
        bout.advance(inputs, 1, 0.016, rightward)
    after = bout.frame
    for start, end, has_moved in zip((before.near, before.far), (after.near, after.far), moves, strict=True):
        on_screen = complex(end.x - start.x, end.y - start.y) / rightward
        assert on_screen.imag == approx(0, abs=1e-4)
        assert on_screen.real > 0.05 if has_moved else on_screen.real == approx(0, abs=1e-4)
