"""All five values, with their standard errors, from trajectories."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.parameters import PARAMETERS, SURFACE_PARAMETERS, Estimate, SurfaceValues, values_in
from shufflepuck.fit.samples import Array, ReportProgress
from shufflepuck.fit.segmenting.glides import ACCELERATION
from shufflepuck.fit.segmenting.trajectories import Trajectory, glides_of
from shufflepuck.fit.solving import least_squares
from shufflepuck.fit.solving.rails import (
    FRICTION,
    TANGENTIAL_RESTITUTION,
    RailsProblem,
    Solution,
    chains_of,
    recorded_spins,
)
from shufflepuck.fit.solving.surface import SLIPPERY, SurfaceProblem
from shufflepuck.table import Table

_KEYS = [parameter.key for parameter in PARAMETERS]
_RAILS, _SURFACE = slice(0, 3), slice(3, 5)  # among the five values
_ROUNDS = 3
_NUDGE = 1e-3  # standard errors, for a slope
_SHARE_FOR_ERRORS = 0.4  # of the work of an estimate


class _Optimum(NamedTuple):
    surface: SurfaceValues
    rails: Solution
    of_surface: SurfaceProblem
    of_rails: RailsProblem


def best_values(trajectories: list[Trajectory], radius: float, advance: ReportProgress) -> dict[str, float]:
    """By key, however poorly they are known. With no bounce, there are none for the rails."""
    best = _solved(trajectories, radius, advance)
    values = dict(zip(_KEYS, [*best.rails.values.tolist(), *best.surface], strict=True))
    return values if best.of_rails.has_bounces else {key: values[key] for key in _KEYS[_SURFACE]}


def estimate(trajectories: list[Trajectory], table: Table, advance: ReportProgress) -> dict[str, Estimate]:
    """By key. The table gives the puck's radius, and the values that the shots cannot determine."""
    radius, starting = table.puck.radius, values_in(table)
    best = _solved(trajectories, radius, lambda share: advance(share * (1 - _SHARE_FOR_ERRORS)))
    errors, by_placing = _errors_of(best, trajectories, radius)
    rails = best.rails
    for index in (TANGENTIAL_RESTITUTION, FRICTION):
        rails, errors[index] = best.of_rails.refined(rails, index, errors[index])

    estimates = {}
    for index, value in enumerate([*rails.values.tolist(), *best.surface]):
        parameter, error = PARAMETERS[index], errors[index]
        start, whole_error = starting[parameter.key], math.hypot(error, by_placing[index])
        is_shown = parameter.is_determined(value, error, start)
        if is_shown and index in (FRICTION, TANGENTIAL_RESTITUTION):
            is_shown = best.of_rails.is_bounded(rails, index)
        if is_shown and parameter.is_determined(value, whole_error, start):
            estimates[parameter.key] = Estimate(value, whole_error).rounded()
        else:
            is_unplaced = is_shown or (parameter in SURFACE_PARAMETERS and by_placing[index] > error)
            estimates[parameter.key] = Estimate(start, None, is_unplaced)
    advance(_SHARE_FOR_ERRORS)
    return estimates


def _solved(trajectories: list[Trajectory], radius: float, advance: ReportProgress) -> _Optimum:
    """The surface and the rails are fitted by turns.

    The surface gives the velocities at the very bounces, and the rails give the spins, which weaken the
    surface's friction.
    """
    glides = glides_of(trajectories)
    spins = recorded_spins(glides)
    surface = SLIPPERY
    rails = None
    for _ in range(_ROUNDS):
        of_surface = SurfaceProblem(glides, spins, radius)
        surface = of_surface.solve(surface)
        of_rails = RailsProblem(chains_of(trajectories, of_surface.forecasts(surface)), radius)
        rails = of_rails.solve(rails)
        spins = of_rails.spins(rails)
        advance(1 / _ROUNDS)
    assert rails
    return _Optimum(surface, rails, of_surface, of_rails)


def _errors_of(
    best: _Optimum, trajectories: list[Trajectory], radius: float
) -> tuple[list[float], list[float]]:
    """Each value's standard error if the table's place were known, and what the doubt about that adds."""
    _, shots = np.unique_inverse([trajectory.shot for trajectory in trajectories])  # numbered from 0
    shot_count = shots.max() + 1
    surface = best.of_surface.linearised(best.surface)
    shots_of_glides = np.repeat(shots, [len(trajectory.legs) for trajectory in trajectories])
    of_surface = surface.uncertainty(shots_of_glides, shot_count)

    def slowings(others: list[Trajectory]) -> Array:
        """The glides' residuals, but for a constant."""
        motions = (glide.motion for glide in glides_of(others))
        return np.array([best.surface.drag * motion.speed - motion.slowing for motion in motions])

    def bounces(others: list[Trajectory], values: Iterable[float] = best.surface) -> Array:
        forecasts = best.of_surface.forecasts(SurfaceValues(*values))
        return RailsProblem(chains_of(others, forecasts), radius).residuals(best.rails)

    def slopes(residuals: Callable[[list[Trajectory]], Array], nudged: list[list[Trajectory]]) -> Array:
        return (np.array([residuals(others) for others in nudged]) - residuals(trajectories)).T / _NUDGE

    misplaced = list(_misplaced(trajectories))
    surface_shifts = surface.response @ slopes(slowings, misplaced)
    errors, by_placing = np.full(len(PARAMETERS), math.inf), np.zeros(len(PARAMETERS))
    errors[_SURFACE], by_placing[_SURFACE] = of_surface.errors, np.linalg.norm(surface_shifts, axis=1)
    if best.of_rails.has_bounces:
        rails = best.of_rails.linearised(best.rails)
        own = rails.uncertainty(shots[best.of_rails.chain_of_residual], shot_count)
        by_surface = rails.response @ least_squares.jacobian(
            lambda values: bounces(trajectories, values.tolist()), np.array(best.surface)
        )
        # The samples that give a glide's slowing also give its speeds at the bounces, so both err together.
        spreads = np.sqrt(np.diag(of_surface.covariance))
        bent = [_bent(trajectories, row) for row in surface.response / spreads[:, None]]
        shared = (rails.response @ slopes(bounces, bent) * spreads) @ by_surface.T
        errors[_RAILS] = own._replace(
            covariance=own.covariance + by_surface @ of_surface.covariance @ by_surface.T + shared + shared.T,
            shifts=own.shifts + of_surface.shifts @ by_surface.T,
        ).errors
        shifts = rails.response @ slopes(bounces, misplaced) + by_surface @ surface_shifts
        by_placing[_RAILS] = np.linalg.norm(shifts, axis=1)
    return errors.tolist(), by_placing.tolist()


def _bent(trajectories: list[Trajectory], response: Array) -> list[Trajectory]:
    """Nudged as the noise lies, on average, when it has raised a value with this response to the slowings."""
    glides = zip(glides_of(trajectories), response, strict=True)
    shifts = (glide.bent(_NUDGE * share * glide.noise_in(ACCELERATION) ** 2) for glide, share in glides)
    return [trajectory.moved(shifts) for trajectory in trajectories]


def _misplaced(trajectories: list[Trajectory]) -> Iterator[list[Trajectory]]:
    """All of them, again and again, each time with one placement nudged in one way that it may err."""
    for placement in dict.fromkeys(trajectory.placement for trajectory in trajectories):
        own = glides_of([trajectory for trajectory in trajectories if trajectory.placement is placement])
        ends = np.cumsum([len(glide.samples) for glide in own])
        for shifts in placement.doubts(np.concatenate([glide.samples.positions for glide in own])):
            parts = iter(np.split(_NUDGE * shifts, ends))
            yield [
                trajectory.moved(parts) if trajectory.placement is placement else trajectory
                for trajectory in trajectories
            ]
