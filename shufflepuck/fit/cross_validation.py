"""Cross-validation: how far the engine's predictions miss, before a fit and after it, on shots left out."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.parameters import Estimate, material_from, surface_from, values_in
from shufflepuck.fit.placing.rail_search import reach_of
from shufflepuck.fit.samples import LINE, Array, Curve, ReportProgress, curve_through
from shufflepuck.fit.segmenting.cleaning import FEWEST_IN_A_FLIGHT
from shufflepuck.fit.segmenting.trajectories import Trajectory, halves_of, shot_count
from shufflepuck.fit.solving.estimates import best_values
from shufflepuck.fit.solving.rails import RailsProblem, chains_of, recorded_spins
from shufflepuck.fit.solving.surface import SurfaceProblem
from shufflepuck.fit.worlds import TableWorld
from shufflepuck.table import Table

_START_WINDOW = 0.1  # s
_ROUNDS = 2  # since the spins and the forecasts depend on each other

AHEAD = 0.35  # s from the end of a start window to the place that is predicted

_FOLDS = 3
_NEAR_ENOUGH = 0.05  # s between that time and a sample
_MM = 1000  # in a metre


class StartWindow(NamedTuple):
    """A few samples, from which a prediction starts."""

    leg: int  # its place in the trajectory
    motion: Curve
    end: float  # s


def start_windows_of(trajectory: Trajectory) -> Iterator[StartWindow]:
    """One after another, all along it."""
    for leg, glide in enumerate(trajectory.glides):
        samples = glide.samples
        count = min(round((samples.end - samples.start) / _START_WINDOW), len(samples) // FEWEST_IN_A_FLIGHT)
        for part in samples.split_evenly(max(count, 1)):
            yield StartWindow(leg, curve_through(part, LINE), part.end)


class PathPredictor:
    """The engine with one set of values, ready for one trajectory.

    If no angle was recorded, the puck starts with whatever spin suits these values best.
    """

    def __init__(self, values: Mapping[str, float], trajectory: Trajectory, table: Table) -> None:
        surface, material, radius = surface_from(values), material_from(values), table.puck.radius
        self._world = TableWorld(surface, material, radius, reach_of(table))
        self._glides = trajectory.glides
        self._spins = recorded_spins(self._glides)
        for _ in range(_ROUNDS):
            self._forecasts = SurfaceProblem(self._glides, self._spins, radius).forecasts(surface)
            of_rails = RailsProblem(chains_of([trajectory], self._forecasts), radius)
            self._spins = of_rails.spins(of_rails.suited_to(material))

    def positions(self, window: StartWindow, times: Array) -> Array:
        glide, motion = self._glides[window.leg], window.motion
        share_gone = (motion.time - glide.start) / (glide.end - glide.start)
        spin = self._spins[window.leg] * self._forecasts[window.leg].spin_kept ** max(share_gone, 0.0)
        return self._world.follow(motion.position, motion.velocity, spin, times - motion.time)


class Comparison(NamedTuple):
    """A trajectory, with the starting values and with those of a fit."""

    trajectory: Trajectory
    before: PathPredictor
    after: PathPredictor


class Miss(NamedTuple):
    """In mm."""

    before: float
    after: float
    is_through_a_bounce: bool


def comparisons_of(
    trajectories: list[Trajectory], table: Table, estimates: Mapping[str, Estimate], advance: ReportProgress
) -> list[Comparison]:
    """Each part of the shots is left out in turn. Only values that the whole fit determined are changed."""
    before = values_in(table)
    folds = _folds_of(trajectories)
    comparisons = []
    for left_out in folds:
        others = [trajectory for fold in folds if fold is not left_out for trajectory in fold]
        fitted = best_values(others, table.puck.radius, lambda share: advance(share / len(folds)))
        after = before | {key: value for key, value in fitted.items() if estimates[key].error is not None}
        comparisons += [comparison_of(trajectory, before, after, table) for trajectory in left_out]
    return comparisons


def comparison_of(
    trajectory: Trajectory, before: Mapping[str, float], after: Mapping[str, float], table: Table
) -> Comparison:
    return Comparison(
        trajectory, PathPredictor(before, trajectory, table), PathPredictor(after, trajectory, table)
    )


def _folds_of(trajectories: list[Trajectory]) -> list[list[Trajectory]]:
    """A lone shot is cut in two, if it is long enough."""
    if shot_count(trajectories) == 1:
        halves = halves_of(trajectories)
        return halves if all(halves) else []
    count = min(_FOLDS, shot_count(trajectories))
    return [
        [trajectory for trajectory in trajectories if trajectory.shot % count == fold]
        for fold in range(count)
    ]


def misses_of(comparisons: list[Comparison]) -> list[Miss]:
    """Those of the predictions through a bounce, or all if none goes through one."""
    misses = [miss for comparison in comparisons for miss in _misses_in(comparison)]
    return [miss for miss in misses if miss.is_through_a_bounce] or misses


def median_of(misses: list[Miss]) -> Miss:
    before, after = np.median([(miss.before, miss.after) for miss in misses], axis=0).tolist()
    return Miss(before, after, misses[0].is_through_a_bounce)


def _misses_in(comparison: Comparison) -> Iterator[Miss]:
    samples = comparison.trajectory.samples
    bounce_times = comparison.trajectory.bounce_times
    for window in start_windows_of(comparison.trajectory):
        wanted = window.end + AHEAD
        nearest = int(np.searchsorted(samples.times, wanted))
        if nearest == len(samples) or samples.times[nearest] - wanted > _NEAR_ENOUGH:
            continue
        target = samples[nearest : nearest + 1]
        before, after = (
            _MM * math.dist(predictor.positions(window, target.times)[0], target.positions[0])
            for predictor in (comparison.before, comparison.after)
        )
        yield Miss(before, after, any(window.end < time < target.end for time in bounce_times))
