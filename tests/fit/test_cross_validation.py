"""The miss before and after, on shots that were left out."""

import numpy as np
import pytest
from pytest import approx

from shufflepuck.fit.cross_validation import AHEAD, comparison_of, comparisons_of, median_of, misses_of
from shufflepuck.fit.parameters import PARAMETERS, Estimate
from tests.fit.simulator import Truth, film

WITH_ANGLE = "run,time,x,y,angle"


def test_the_miss_is_how_far_the_prediction_falls_from_the_recording(segmented, classic):
    """With no drag, a wrong friction misses by half of the extra slowing times the time squared."""
    truth = Truth(friction=0.01, drag=0)
    rows = film(truth, seed=1, shots=1, seconds=1, noise=0, start=lambda rng: [0, -1, 0, 1.5, 0, 0])
    [trajectory] = segmented(rows).trajectories
    wrong = truth._replace(friction=0.02)
    miss = median_of(misses_of([comparison_of(trajectory, wrong.by_key(), truth.by_key(), classic)]))
    seconds = AHEAD + 0.05  # a prediction starts from the middle of its start window
    assert miss.before == approx(1000 * 0.01 * 9.81 * seconds**2 / 2, rel=0.1)
    assert miss.after < 0.1
    assert not miss.is_through_a_bounce


@pytest.mark.slow
def test_no_shot_is_predicted_by_a_fit_that_saw_it(segmented, classic):
    """Two shots come from different tables, so a fit to either must miss the other."""
    tables = Truth(restitution=0.6), Truth(restitution=0.9)
    shots = [film(truth, 1, shots=1, start=lambda rng: [0, -0.8, 3, 0.5, 0, 0]) for truth in tables]
    _, trajectories, _ = segmented(np.vstack([shots[0], shots[1] + np.array([1, 0, 0, 0, 0])]), WITH_ANGLE)
    all_determined = {unknown.key: Estimate(0, 1) for unknown in PARAMETERS}
    comparisons = comparisons_of(trajectories, classic, all_determined, advance=lambda share: None)
    comparisons.sort(key=lambda comparison: comparison.trajectory.shot)
    for comparison, own, other in zip(comparisons, tables, reversed(tables), strict=True):
        expected = median_of(
            misses_of([comparison_of(comparison.trajectory, own.by_key(), other.by_key(), classic)])
        )
        assert median_of(misses_of([comparison])).after == approx(expected.after, rel=0.1)
        assert expected.after > 5 * expected.before
