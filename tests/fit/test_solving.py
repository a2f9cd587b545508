"""The values and their errors, against the truth of an independent simulator."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy import linalg, special

from shufflepuck.fit.parameters import Estimate, surface_from, values_in
from shufflepuck.fit.segmenting.trajectories import glides_of
from shufflepuck.fit.solving import least_squares, rails
from shufflepuck.fit.solving.estimates import best_values, estimate
from shufflepuck.fit.solving.rails import chains_of
from shufflepuck.fit.solving.surface import SurfaceProblem
from tests.fit.simulator import RADIUS, Truth, View, any_glide, film, path

GOALS = {"rails.restitution": 0.01, "surface.friction": 0.002, "surface.drag": 0.02}
WITH_ANGLE = "run,time,x,y,angle"


@pytest.fixture
def estimated(segmented, classic):
    def run(rows, header="run,time,x,y"):
        return estimate(segmented(rows, header).trajectories, classic, advance=lambda share: None)

    return run


def determined(estimates):
    return {key for key, found in estimates.items() if found.error is not None}


def assert_honest(estimates, truth, table):
    for key, found in estimates.items():
        if found.error is None:
            assert found.value == values_in(table)[key]
        else:
            assert found.value == approx(truth.by_key()[key], abs=4 * found.error), key


@pytest.mark.slow
def test_a_dozen_shots_with_no_angle_give_the_values(estimated, classic):
    truth = Truth(restitution=0.9, rail_friction=0.1, tangential_restitution=0, friction=0.002, drag=0.05)
    estimates = estimated(film(truth, seed=1))
    for key, goal in GOALS.items():
        assert estimates[key].value == approx(truth.by_key()[key], abs=goal)
    assert determined(estimates) >= {*GOALS, "rails.friction"}
    assert_honest(estimates, truth, classic)


@pytest.mark.slow
def test_a_slanted_camera_changes_no_value(estimated, classic):
    rows = View(slant=10, focal_length=2.2, roll=0).seen(film(Truth(), seed=4, shots=8))  # in metres, nearly
    estimates = estimated(rows)
    assert estimates["surface.drag"].value == approx(Truth().drag, abs=0.015)
    assert determined(estimates) >= set(GOALS)
    assert_honest(estimates, Truth(), classic)


def test_a_slant_that_the_shots_cannot_show_goes_into_the_errors(estimated, classic):
    """A puck that always moves away from the camera seems to slow down, as if by drag."""
    speeds = iter(np.linspace(1.2, 1.6, 8))
    rows = film(
        Truth(), 1, shots=8, seconds=0.7, noise=0.0001, start=lambda rng: [0, -1, 0, next(speeds), 0, 0]
    )
    estimates = estimated(View(slant=10, bearing=-90, focal_length=2.2, roll=0).seen(rows))
    assert estimates["surface.drag"] == Estimate(classic.surface.drag, None, is_unplaced=True)


def test_with_no_bounce_and_no_unit_the_friction_is_not_determined_but_the_drag_is(estimated, classic):
    estimates = estimated(View(slant=20).seen(film(Truth(), 1, shots=10, seconds=0.8, start=any_glide)))
    assert determined(estimates) == {"surface.drag"}
    assert estimates["surface.friction"].is_unplaced
    assert_honest(estimates, Truth(), classic)


@pytest.mark.parametrize("blocks", [1, 6])
@pytest.mark.slow
def test_a_player_who_guards_one_end_is_not_taken_for_its_rail(blocks, estimated, classic):
    """The length of the table is then in doubt, and the errors must say so."""
    rng, truth, runs = np.random.default_rng(1), Truth(), []
    for run in range(8):
        start = [rng.uniform(-0.4, 0.4), -0.7, rng.uniform(-2.5, 2.5), rng.uniform(3.2, 4), 0, 0]
        states = path(start, np.arange(150) / 60, truth)
        back = np.flatnonzero((states[:, 1] < rng.uniform(-0.9, -0.6)) & (states[:, 3] < 0))
        last = back[0] if len(back) else -1
        blocked = path(states[last] * [1, 1, 0.8, -truth.restitution, 1, 1], np.arange(20) / 60, truth)
        places = np.vstack([states[:last], blocked[: 20 * (run < blocks)]])[:, :2]
        places += rng.normal(0, 0.0005, places.shape)
        runs.append(np.column_stack([np.full(len(places), run), np.arange(len(places)) / 60, places]))
    estimates = estimated(View(slant=25, bearing=100).seen(np.vstack(runs)))
    assert determined(estimates) >= {"rails.restitution", "surface.drag"}
    assert_honest(estimates, truth, classic)


@pytest.mark.slow
def test_a_few_bounces_off_something_else_do_not_sway_the_fit(estimated, classic):
    off_a_dead_rail = film(Truth(restitution=0.4), seed=3, shots=2) + np.array([100, 0, 0, 0, 0])
    estimates = estimated(np.vstack([film(Truth(), seed=2), off_a_dead_rail]), WITH_ANGLE)
    assert estimates["rails.restitution"].value == approx(Truth().restitution, abs=0.002)
    assert len(determined(estimates)) == len(estimates)
    assert_honest(estimates, Truth(), classic)


@pytest.mark.parametrize(
    ("start", "keys"),
    [
        (any_glide, {"surface.friction", "surface.drag"}),
        (lambda rng: [0, 0, rng.uniform(0.8, 3), 0, 0, 0], set(GOALS)),
    ],
    ids=["no bounce", "only square bounces"],
)
@pytest.mark.slow
def test_what_the_shots_cannot_show_keeps_its_starting_value(start, keys, estimated, classic):
    estimates = estimated(film(Truth(), seed=1, shots=8, seconds=1, start=start), WITH_ANGLE)
    assert determined(estimates) == keys
    assert_honest(estimates, Truth(), classic)


@pytest.mark.slow
def test_a_value_at_the_end_of_its_range_is_found(estimated):
    ideal = Truth(restitution=1, rail_friction=0, tangential_restitution=0, friction=0, drag=0)
    estimates = estimated(film(ideal, seed=1, shots=3, noise=0.0002), WITH_ANGLE)
    assert estimates["rails.restitution"].value == approx(1, abs=0.002)
    assert estimates["rails.restitution"].error < 0.002


@pytest.fixture
def zigzags(segmented):
    """The rails' problem for steep shots with no angle, and its true solution. They hide the friction."""
    speeds_along = iter([0.7, 1.1, 1.5, 1.9])  # m/s
    rows = film(Truth(), 1, shots=4, noise=0, start=lambda rng: [0, -1, 3.5, next(speeds_along), 0, 0])
    _, trajectories, _ = segmented(rows)
    glides = glides_of(trajectories)
    forecasts = SurfaceProblem(glides, [0] * len(glides), RADIUS).forecasts(surface_from(Truth().by_key()))
    problem = rails.RailsProblem(chains_of(trajectories, forecasts), RADIUS)
    return problem, rails.Solution(np.array(Truth()[:3]), rims=np.zeros(len(trajectories)))


def test_the_sparse_algebra_of_long_recordings_finds_the_values_too(zigzags, monkeypatch):
    problem, true = zigzags
    monkeypatch.setattr(rails, "_MOST_DENSE", 0)
    found = problem.solve(true._replace(values=true.values + 0.05)).material
    assert found.restitution == approx(Truth().restitution, abs=0.002)
    assert found.tangential_restitution == approx(Truth().tangential_restitution, abs=0.025)


def test_a_solution_that_stopped_short_is_refined(zigzags):
    problem, true = zigzags
    short = true._replace(values=true.values - [0, 0, 0.15])
    found, error = problem.refined(short, rails.TANGENTIAL_RESTITUTION, error=0.02)
    assert found.material.tangential_restitution == approx(Truth().tangential_restitution, abs=0.03)
    assert error > 0.02


@pytest.mark.slow
def test_the_errors_are_as_large_as_the_misses(estimated):
    """`benchmarks/fit_recovery.py` does this with many more seeds, and with no angle."""
    scores = []
    for seed in range(8):
        estimates = estimated(film(Truth(), seed, shots=6), WITH_ANGLE)
        scores += [
            (estimates[key].value - Truth().by_key()[key]) / estimates[key].error
            for key in determined(estimates)
        ]
    assert len(scores) >= 32
    assert 0.65 < np.sqrt(np.mean(np.square(scores))) < 1.3
    assert np.mean(np.abs(scores) <= 2) >= 0.85


@pytest.mark.slow
def test_the_error_of_the_restitution_is_what_the_noise_of_all_the_samples_adds_up_to(segmented, classic):
    """The fit is run again for each way in which noise can change what is measured of a glide."""
    speeds = iter(np.linspace(0.8, 1.4, 3))

    def bouncing_halfway(rng):
        speed = next(speeds)
        return [0, 1.16 - 0.6 * speed, 0, speed, 0, 0]

    rows = film(Truth(restitution=0.95), 1, shots=3, seconds=1.3, noise=0, start=bouncing_halfway)
    found = segmented(rows, WITH_ANGLE).trajectories
    placement = replace(found[0].placement, covariance=0 * found[0].placement.covariance)
    trajectories = [trajectory._replace(placement=placement).noisier(10) for trajectory in found]
    glides = glides_of(trajectories)

    def restitution(noisy=None, shifts=0):
        all_shifts = (shifts if glide is noisy else 0 for glide in glides)
        moved = [trajectory.moved(all_shifts) for trajectory in trajectories]
        return best_values(moved, RADIUS, advance=lambda share: None)["rails.restitution"]

    unmoved = restitution()
    changes = [
        restitution(glide, np.outer(way, [0, glide.noise / 2])) - unmoved
        for glide in glides
        for way in linalg.orth(glide.weights[1:].T).T
    ]
    error = estimate(trajectories, classic, advance=lambda share: None)["rails.restitution"].error
    widening = special.stdtrit(2 * 3 - 3, special.ndtr(2)) / 2  # Student's, for three bounces
    assert error / widening == approx(2 * np.linalg.norm(changes), rel=0.05)


def test_measurements_that_err_together_within_a_shot_count_only_once():
    """The mean of 40 shots, each measured 25 times with the same miss, is known to 1 / sqrt(40)."""
    of_shots = special.ndtri((np.arange(40) + 0.5) / 40)  # an even sample of a normal distribution
    shots = np.repeat(np.arange(40), 25)
    ones = np.ones(len(shots))
    uncertainty = least_squares.Linearised(of_shots[shots], ones, ones[:, None], spare=999).uncertainty(
        shots, 40
    )
    assert uncertainty.errors[0] == approx(40**-0.5, rel=0.1)


def test_a_value_is_given_to_two_digits_of_its_error():
    found = Estimate(0.741234, 0.003456).rounded()
    assert (found.shown_value, found.shown_error) == ("0.7412", "± 0.0035")
