"""Finding the glides, the bounces and the rails, and refusing what cannot be right."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import ndimage

from shufflepuck.fit.reading.files import read_recordings
from shufflepuck.fit.samples import RecordingError
from shufflepuck.fit.segmenting.glides import glides_in
from shufflepuck.fit.segmenting.pipeline import segment
from shufflepuck.fit.segmenting.trajectories import glides_of, shot_count
from tests.fit.simulator import Truth, View, any_glide, as_csv, film, path

RATE = 60
TIMES = np.arange(2 * RATE) / RATE
STARTS = [
    [0, -0.8, 2.5, 1.4, 0, 5],
    [0.2, 0.5, -1.5, -2.8, 0, -9],
    [-0.3, 0, 1.9, 2.2, 0, 0],
    [0.1, 0.3, -2.6, -1.0, 0, 12],
    [-0.4, 0.2, 0.35, 3.6, 0, 0],
    [0.4, -0.2, -0.3, -3.3, 0, 0],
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


PLACINGS = {
    "centred": (ROWS, "run,time,x,y"),
    "any origin": (ROWS + np.array([0, 0, 7.3, -2.1, 0]), "run,time,x,y"),
    "a little askew": (turned(ROWS, 3), "run,time,x,y"),
    "diagonal": (turned(ROWS, 44), "run,time,x,y"),
    "an origin for each run": (with_own_origins(ROWS), "run,time,x,y"),
    "no run numbers": (ROWS[:, 1:], "time,x,y"),
    "centimetres with no unit": (ROWS * [1, 1, 100, 100, 1], "run,time,x,y"),
    "metres headed as millimetres": (ROWS, "run,time,x (mm),y (mm)"),
    "swapped axes in inches": (ROWS[:, [0, 1, 3, 2]] * [1, 1, 39.37, 39.37], "run,time,x,y"),
    "a slanted camera": (View(35, bearing=50, roll=20).seen(ROWS), "run,time,x (px),y (px)"),
    "a wide lens": (View(20, bearing=200, barrel=0.1).seen(ROWS), "run,time,x,y"),
}


@pytest.mark.parametrize("placing", PLACINGS)
@pytest.mark.slow
def test_every_bounce_is_found_and_every_sample_put_in_its_place(placing, segmented):
    _, trajectories, notes = segmented(*PLACINGS[placing])
    assert bounces_in(trajectories) == approx(BOUNCES, abs=0.6 / RATE)
    assert shot_count(trajectories) == len(STARTS)
    for trajectory in trajectories:
        samples = trajectory.samples
        true_places = STATES[trajectory.shot - 1][np.round(samples.times * RATE).astype(int), :2]
        if "each run" in placing:  # a run with an origin of its own may lie anywhere along the rails it meets
            true_places += (samples.positions - true_places).mean(axis=0)
        assert abs(samples.positions) == approx(abs(true_places), abs=0.008)  # either end may be the near one
    assert not notes


def test_stray_points_and_lost_frames_are_left_out(segmented):
    rng = np.random.default_rng(1)
    rows = ROWS.copy()
    rows[7::23, 2:4] += rng.choice([-1, 1], (len(rows[7::23]), 2)) * 0.05
    rows[40:43, 2:4] = rows[39, 2:4]  # the tracker has lost the puck, and repeats itself
    _, trajectories, _ = segmented(rows[rng.random(len(rows)) > 0.05])
    assert bounces_in(trajectories) == approx(BOUNCES, abs=0.6 / RATE)
    for trajectory in trajectories:
        samples = trajectory.samples
        true_places = STATES[trajectory.shot - 1][np.round(samples.times * RATE).astype(int), :2]
        assert samples.positions == approx(true_places, abs=0.004)


@pytest.mark.parametrize(
    "again",
    [ROWS, ROWS[200:], View(slant=10).seen(ROWS)],
    ids=["a copy", "a part", "tracked again in pixels"],
)
@pytest.mark.slow
def test_a_shot_that_is_given_twice_counts_once(again, table_file, classic):
    paths = [table_file(as_csv(ROWS), "a.csv"), table_file(as_csv(again), "a (1).csv")]
    runs, trajectories, [note] = segment(read_recordings(paths), classic, advance=lambda share: None)
    assert bounces_in(trajectories) == approx(BOUNCES, abs=0.6 / RATE)
    assert "a (1).csv: it repeats shots" in note
    assert sum(len(run.tracked) for run in runs) == len(ROWS)  # which the report and the tracks give


@pytest.mark.parametrize("frames", [1, 4])
def test_noise_that_lasts_for_several_frames_counts_for_more(frames, segmented):
    """A draw that is spread over a few frames looks smaller, but moves a glide's speeds nearly as much."""
    rows = film(Truth(), 1, shots=12, seconds=0.7, noise=0, start=any_glide)
    draws = np.random.default_rng(1).normal(0, 0.0005, (len(rows), 2))
    rows[:, 2:4] += ndimage.uniform_filter1d(draws, frames, axis=0)
    noises = [glide.noise for glide in glides_of(segmented(rows).trajectories)]
    assert np.mean(noises) == approx(0.0005, rel=0.2)


def test_a_frame_that_a_bounce_may_have_blurred_is_left_out(segmented):
    for trajectory, states in zip(segmented(ROWS).trajectories, STATES, strict=True):
        assert abs(trajectory.samples.times[:, None] - trajectory.bounce_times).min() > 0.5 / RATE
        assert len(trajectory.samples) >= len(TIMES) - 2 * len(true_bounces(states))


def test_no_glide_spans_a_gap_in_time(segmented):
    _, trajectories, _ = segmented(ROWS[abs(ROWS[:, 1] - 1) > 0.15])
    assert {glide.end < 0.86 for glide in glides_of(trajectories)} == {True, False}
    assert all(glide.end < 0.86 or glide.start > 1.14 for glide in glides_of(trajectories))


@pytest.mark.parametrize("factor", [-1.6, -0.7], ids=["a strike", "a block with the mallet"])
@pytest.mark.slow
def test_a_mallet_makes_no_bounce(factor, segmented):
    first = path([0, 0.8, 0.1, -2, 0, 0], TIMES[:40], Truth())
    second = path(first[-1] * [1, 1, 1, factor, 1, 1], TIMES[:21], Truth())
    places = np.vstack([first, second[1:]])[:, :2]
    with_mallet = np.column_stack([np.full(RATE, 9), TIMES[:RATE], places])
    _, trajectories, _ = segmented(np.vstack([ROWS[:, :4], with_mallet]))
    assert bounces_in(trajectories) == approx(BOUNCES, abs=0.6 / RATE)
    assert len(trajectories) == len(STARTS) + 2


def test_two_blocks_in_line_are_no_rail_if_the_scale_says_otherwise(segmented):
    """They are all that is seen of that end, and they rebound just as a rail would."""
    runs = []
    for run, across in enumerate([-2.2, 1.1, 2.4, -0.9]):
        states = path([0.1 * run, -0.6, across, 3.6, 0, 0], TIMES, Truth())
        states = states[: np.flatnonzero(states[:, 1] < -0.7)[0]]
        blocked = path(states[-1] * [1, 1, 0.8, -Truth().restitution, 1, 1], TIMES[:20], Truth())
        places = np.vstack([states, blocked[1 : 20 * (run < 2)]])[:, :2]
        runs.append(np.column_stack([np.full(len(places), run), np.arange(len(places)) / RATE, places]))
    [first, *_], _, notes = segmented(np.vstack(runs))
    assert first.placement.is_known.tolist() == [True, True, True, False]
    assert not notes


def test_bounces_that_noise_puts_in_the_wrong_order_leave_no_glide_between_them(segmented):
    flight = segmented(ROWS).trajectories[0].samples[:5]
    assert glides_in(flight, start=flight.end, end=flight.start) == []


def test_a_zone_is_not_taken_for_the_surface(segmented, table_file):
    table = table_file("format = 2\n[[zone]]\nposition = [0, 0]\nradius = 0.3\nfriction = 0.2\n")
    _, trajectories, _ = segmented(ROWS, table=table)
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
@pytest.mark.slow
def test_the_spin_comes_from_the_angle_in_any_unit_and_sense(unit, header, note, segmented):
    _, trajectories, notes = segmented(ROWS * [1, 1, 1, 1, unit], header)
    for trajectory, states in zip(trajectories, STATES, strict=True):
        for glide in trajectory.glides:
            true_spin = states[np.round(glide.samples.times * RATE).astype(int), 5].mean()
            assert glide.spin == approx(true_spin, abs=0.5)
    assert len(notes) == bool(note)
    assert note in "".join(notes)


def test_trackers_bearing_is_not_taken_for_spin_even_where_no_bounce_could_tell(segmented):
    rows = film(Truth(), 1, shots=1, seconds=0.6, start=lambda rng: [0.2, -0.5, 0.1, 1.5, 0, 0])[:, :4]
    bearing = np.degrees(np.arctan2(rows[:, 3], rows[:, 2]))
    _, trajectories, notes = segmented(np.column_stack([rows, bearing]), "run,t,x,y,θ (°)")
    assert all(math.isnan(glide.spin) for glide in glides_of(trajectories))
    assert not notes


def test_an_angle_that_is_not_the_pucks_is_left_out(segmented):
    _, trajectories, [note] = segmented(np.column_stack([ROWS[:, :4], 3 * ROWS[:, 1]]), WITH_ANGLE)
    assert "the angle was left out" in note
    assert all(math.isnan(glide.spin) for glide in glides_of(trajectories))


@pytest.mark.parametrize(
    ("rows", "mend"),
    [
        (ROWS * [1, 1000, 1, 1, 1], r"head them 'time \(ms\)'"),
        (ROWS * [1, 0.001, 1, 1, 1], r"head them 'time \(s\)'"),
        (ROWS * [1, 0.1, 1, 1, 1], "the rate at which it was filmed"),
        (ROWS * [1, 0, 1, 1, 1], "the time never moves on"),
        (np.column_stack([ROWS[:, :2], np.random.default_rng(1).permutation(ROWS[:, 2:])]), "follow no path"),
        (ROWS[:10], "for a second or more"),
        (np.array([[1, frame / RATE, frame % 2, 0] for frame in range(40)]), "for a second or more"),
    ],
)
def test_what_cannot_be_right_is_refused_with_its_mend(rows, mend, segmented):
    with pytest.raises(RecordingError, match=rf"shots.csv: .*{mend}"):
        segmented(rows)


@pytest.mark.parametrize(
    ("scales", "mend"),
    [
        ([1, 1, 0.9, 0.9, 1], "--set surface.width=1.08"),
        ([1, 1, 500, 450, 1], "1.81 times as long as it is wide"),
        ([1, 4, 1, 1, 1], "slow motion"),
    ],
)
@pytest.mark.slow
def test_what_is_only_unlikely_gets_a_note(scales, mend, segmented):
    [note] = segmented(ROWS * scales).notes
    assert mend in note
