"""Finding the glides, the bounces and the rails, and refusing what cannot be right."""

import math

import numpy as np
import pytest
from pytest import approx

from shufflepuck.fit.errors import RecordingError
from shufflepuck.fit.segmenting.glides import glides_in
from shufflepuck.fit.segmenting.trajectories import glides_of, shot_count
from tests.fit.simulator import REACH, Truth, film, path

RATE = 60
TIMES = np.arange(2 * RATE) / RATE
STARTS = [
    [0, -0.8, 2.5, 1.4, 0, 5],
    [0.2, 0.5, -1.5, -2.8, 0, -9],
    [-0.3, 0, 1.9, 2.2, 0, 0],
    [0.1, 0.3, -2.6, -1.0, 0, 12],
]
STATES = [path(start, TIMES, Truth()) for start in STARTS]
NEXT_START = iter(STARTS)
ROWS = film(Truth(), seed=1, shots=len(STARTS), start=lambda rng: next(NEXT_START))
WITH_ANGLE = "run,time,x,y,angle"


def true_bounces(states):
    """When the velocity turns back along an axis, to half a frame."""
    has_turned = (states[:-1, 2:4] * states[1:, 2:4] < 0).any(axis=1)
    return (TIMES[:-1][has_turned] + 0.5 / RATE).tolist()


BOUNCES = [time for states in STATES for time in true_bounces(states)]


def bounces_in(trajectories):
    return [time for trajectory in trajectories for time in trajectory.bounce_times]


def turned(rows, degrees):
    places = (rows[:, 2] + 1j * rows[:, 3]) * np.exp(1j * math.radians(degrees))
    return np.column_stack([rows[:, :2], places.real, places.imag])


def with_own_origins(rows):
    return rows + np.outer(rows[:, 0], [0, 0, 0.3, -0.7, 0])


@pytest.mark.parametrize(
    ("rows", "header"),
    [
        (ROWS, "run,time,x,y"),
        (ROWS + np.array([0, 0, 7.3, -2.1, 0]), "run,time,x,y"),
        (turned(ROWS, 3), "run,time,x,y"),
        (with_own_origins(ROWS), "run,time,x,y"),
        (ROWS[:, 1:], "time,x,y"),
    ],
    ids=["centred", "any origin", "a little askew", "an origin for each run", "no run numbers"],
)
def test_every_bounce_and_the_rails_are_found(rows, header, segmented):
    trajectories, notes = segmented(rows, header)
    assert bounces_in(trajectories) == approx(BOUNCES, abs=0.6 / RATE)
    assert shot_count(trajectories) == len(STARTS)
    assert all(trajectory.reach == approx(REACH, abs=0.002) for trajectory in trajectories)
    assert not notes


def test_stray_points_and_lost_frames_are_left_out(segmented):
    rng = np.random.default_rng(1)
    rows = ROWS.copy()
    rows[7::23, 2:4] += rng.choice([-1, 1], (len(rows[7::23]), 2)) * 0.05
    rows[40:43, 2:4] = rows[39, 2:4]  # the tracker has lost the puck, and repeats itself
    trajectories, _ = segmented(rows[rng.random(len(rows)) > 0.05])
    assert bounces_in(trajectories) == approx(BOUNCES, abs=0.6 / RATE)
    for trajectory in trajectories:
        samples = trajectory.samples
        true_places = STATES[trajectory.shot - 1][np.round(samples.times * RATE).astype(int), :2]
        assert samples.positions == approx(true_places, abs=0.004)


def test_no_glide_spans_a_gap_in_time(segmented):
    trajectories, _ = segmented(ROWS[abs(ROWS[:, 1] - 1) > 0.15])
    assert {glide.end < 0.86 for glide in glides_of(trajectories)} == {True, False}
    assert all(glide.end < 0.86 or glide.start > 1.14 for glide in glides_of(trajectories))


@pytest.mark.parametrize("factor", [-1.6, -0.7], ids=["a strike", "a block with the mallet"])
def test_a_mallet_makes_no_bounce(factor, segmented):
    first = path([0, 0.8, 0.1, -2, 0, 0], TIMES[:40], Truth())
    second = path(first[-1] * [1, 1, 1, factor, 1, 1], TIMES[:21], Truth())
    places = np.vstack([first, second[1:]])[:, :2]
    with_mallet = np.column_stack([np.full(RATE, 9), TIMES[:RATE], places])
    trajectories, _ = segmented(np.vstack([ROWS[:, :4], with_mallet]))
    assert bounces_in(trajectories) == approx(BOUNCES, abs=0.6 / RATE)
    assert len(trajectories) == len(STARTS) + 2


def test_bounces_that_noise_puts_in_the_wrong_order_leave_no_glide_between_them(segmented):
    flight = segmented(ROWS).trajectories[0].samples[:5]
    assert glides_in(flight, start=flight.end, end=flight.start) == []


def test_a_zone_is_not_taken_for_the_surface(segmented, table_file):
    table = table_file("format = 2\n[[zone]]\nposition = [0, 0]\nradius = 0.3\nfriction = 0.2\n")
    trajectories, _ = segmented(ROWS, table=table)
    distances = np.concatenate([np.hypot(*trajectory.samples.positions.T) for trajectory in trajectories])
    assert 0.3 <= distances.min() < 0.33


@pytest.mark.parametrize(
    ("unit", "header", "note"),
    [
        (1, WITH_ANGLE, ""),
        (180 / math.pi, f"{WITH_ANGLE} (deg)", ""),
        (180 / math.pi, WITH_ANGLE, "is in degrees"),
        (-1, WITH_ANGLE, "runs clockwise"),
    ],
)
def test_the_spin_comes_from_the_angle_in_any_unit_and_sense(unit, header, note, segmented):
    trajectories, notes = segmented(ROWS * [1, 1, 1, 1, unit], header)
    for trajectory, states in zip(trajectories, STATES, strict=True):
        for glide in trajectory.glides:
            true_spin = states[np.round(glide.samples.times * RATE).astype(int), 5].mean()
            assert glide.spin == approx(true_spin, abs=0.5)
    assert len(notes) == bool(note)
    assert note in "".join(notes)


def test_an_angle_that_is_not_the_pucks_is_left_out(segmented):
    bearing = np.arctan2(ROWS[:, 3], ROWS[:, 2])
    trajectories, [note] = segmented(np.column_stack([ROWS[:, :4], bearing]), WITH_ANGLE)
    assert "the angle was left out" in note
    assert all(math.isnan(glide.spin) for glide in glides_of(trajectories))


@pytest.mark.parametrize(
    ("rows", "mend"),
    [
        (ROWS * [1, 1, 100, 100, 1], r"head them 'x \(cm\)' and 'y \(cm\)'. If"),
        (ROWS * [1, 1, 1000, 1000, 1], r"head them 'x \(mm\)' and 'y \(mm\)'. If"),
        (ROWS * [1, 1, 39.37, 39.37, 1], r"in inches, head them 'x \(in\)' and 'y \(in\)'. If"),
        (ROWS * [1, 1, 500, 500, 1], "check the tracker's calibration"),
        (ROWS * [1, 1, 0.01, 0.01, 1], "Check that the unit in the headers"),
        (ROWS * [1, 1000, 1, 1, 1], r"head them 'time \(ms\)'"),
        (ROWS * [1, 0.001, 1, 1, 1], r"head them 'time \(s\)'"),
        (ROWS * [1, 0.1, 1, 1, 1], "the rate at which the video was filmed"),
        (ROWS * [1, 0, 1, 1, 1], "the time never moves on"),
        (ROWS[:, [0, 1, 3, 2]], "The axes seem to be swapped"),
        (ROWS[:, [0, 1, 3, 2]] * [1, 1, 100, 100], r"'y \(cm\)'. Also, x must run across"),
        (turned(ROWS, 12), "12° off the axes"),
        (np.column_stack([ROWS[:, :2], np.random.default_rng(1).permutation(ROWS[:, 2:])]), "follow no path"),
        (ROWS[:10], "for a second or more"),
    ],
)
def test_what_cannot_be_right_is_refused_with_its_mend(rows, mend, segmented):
    with pytest.raises(RecordingError, match=rf"shots.csv: .*{mend}"):
        segmented(rows)


@pytest.mark.parametrize(
    ("scales", "mend"), [([1, 1, 0.9, 1, 1], "--set surface.width=1.088"), ([1, 8, 1, 1, 1], "slow motion")]
)
def test_what_is_only_unlikely_gets_a_note(scales, mend, segmented):
    _, [note] = segmented(ROWS * scales)
    assert mend in note
