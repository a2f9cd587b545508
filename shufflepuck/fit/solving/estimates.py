"""All five values, with their standard errors, from trajectories."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.parameters import (
    RAIL_PARAMETERS,
    SURFACE_PARAMETERS,
    Estimate,
    Parameter,
    SurfaceValues,
    values_in,
)
from shufflepuck.fit.samples import Array, Indices
from shufflepuck.fit.segmenting.trajectories import Trajectory, glides_of
from shufflepuck.fit.solving import least_squares
from shufflepuck.fit.solving.rails import (
    FRICTION,
    RESTITUTION,
    TANGENTIAL_RESTITUTION,
    RailsProblem,
    Solution,
    chains_of,
    recorded_spins,
)
from shufflepuck.fit.solving.surface import SLIPPERY, SurfaceProblem
from shufflepuck.table import Table

_ROUNDS = 3
_NUDGE = 1e-3  # standard errors of a placement, for a slope
_SHARE_FOR_ERRORS = 0.4  # of the work of an estimate

ReportProgress = Callable[[float], None]  # is told each share of some work as it is done


class _Optimum(NamedTuple):
    surface: SurfaceValues
    rails: Solution
    of_surface: SurfaceProblem
    of_rails: RailsProblem


def best_values(trajectories: list[Trajectory], radius: float, advance: ReportProgress) -> dict[str, float]:
    """By key, however poorly they are known. With no bounce, there are none for the rails."""
    best = _solved(trajectories, radius, advance)
    values = {parameter.key: value for parameter, value in zip(SURFACE_PARAMETERS, best.surface, strict=True)}
    if best.of_rails.has_bounces:
        values |= {
            parameter.key: value
            for parameter, value in zip(RAIL_PARAMETERS, best.rails.values.tolist(), strict=True)
        }
    return values


def estimate(trajectories: list[Trajectory], table: Table, advance: ReportProgress) -> dict[str, Estimate]:
    """By key. The table gives the puck's radius, and the values that the shots cannot determine."""
    radius = table.puck.radius
    best = _solved(trajectories, radius, lambda share: advance(share * (1 - _SHARE_FOR_ERRORS)))
    _, shots = np.unique_inverse([trajectory.shot for trajectory in trajectories])  # numbered from 0
    shots_of_glides = np.repeat(shots, [len(trajectory.legs) for trajectory in trajectories])
    of_surface = best.of_surface.uncertainty(best.surface, shots_of_glides, shots.max() + 1)

    misplaced = list(_misplaced(trajectories))
    glides = glides_of(trajectories)
    changes = [
        [
            best.surface.drag * (other.speed - glide.speed) - (other.slowing - glide.slowing)
            for glide, other in zip(glides, glides_of(moved), strict=True)
        ]
        for moved in misplaced
    ]
    surface_shifts = best.of_surface.response(best.surface, np.array(changes).T / _NUDGE)

    starting = values_in(table)
    estimates = {key: Estimate(value, None) for key, value in starting.items()}

    def enter(parameter: Parameter, value: float, error: float, shifts: Array) -> None:
        """`shifts` are the value's, with each standard error of a placement."""
        start = starting[parameter.key]
        whole_error = math.hypot(error, *shifts)
        if parameter.is_determined(value, whole_error, start):
            estimates[parameter.key] = Estimate(value, whole_error).rounded()
        elif parameter.is_determined(value, error, start) or whole_error > math.sqrt(2) * error:
            estimates[parameter.key] = Estimate(start, None, is_unplaced=True)

    if best.of_rails.has_bounces:
        of_rails, shifts = _uncertainty_of_rails(
            best, trajectories, radius, shots, of_surface, misplaced, surface_shifts
        )
        errors = of_rails.errors.tolist()
        rails = best.rails
        for index in (TANGENTIAL_RESTITUTION, FRICTION):
            rails, errors[index] = best.of_rails.refined(rails, index, errors[index])
        for index, parameter in enumerate(RAIL_PARAMETERS):
            value, error = rails.material[index], errors[index]
            if not parameter.is_determined(value, error, starting[parameter.key]):
                continue
            if index == RESTITUTION or best.of_rails.is_bounded(rails, index):
                enter(parameter, value, error, shifts[index])
    for index, parameter in enumerate(SURFACE_PARAMETERS):
        enter(parameter, best.surface[index], float(of_surface.errors[index]), surface_shifts[index])
    advance(_SHARE_FOR_ERRORS)
    return estimates


def _misplaced(trajectories: list[Trajectory]) -> Iterator[list[Trajectory]]:
    """All of them, again and again, each time with one placement nudged in one way that it may err."""
    for placement in dict.fromkeys(trajectory.placement for trajectory in trajectories):
        own = glides_of([trajectory for trajectory in trajectories if trajectory.placement is placement])
        ends = np.cumsum([len(glide.samples) for glide in own])
        for shifts in placement.doubts(np.concatenate([glide.samples.positions for glide in own])):
            parts = iter(np.split(_NUDGE * shifts, ends))
            yield [
                trajectory._replace(
                    legs=[leg._replace(glide=leg.glide.moved(next(parts))) for leg in trajectory.legs]
                )
                if trajectory.placement is placement
                else trajectory
                for trajectory in trajectories
            ]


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


def _uncertainty_of_rails(
    best: _Optimum,
    trajectories: list[Trajectory],
    radius: float,
    shots: Indices,
    of_surface: least_squares.Uncertainty,
    misplaced: list[list[Trajectory]],
    surface_shifts: Array,
) -> tuple[least_squares.Uncertainty, Array]:
    """It includes what comes of the surface's. Beside it are the values' shifts with each misplacement."""

    def residuals_on(surface: Array) -> Array:
        forecasts = best.of_surface.forecasts(SurfaceValues(*surface.tolist()))
        return RailsProblem(chains_of(trajectories, forecasts), radius).residuals(best.rails)

    deviations, slopes, spare = best.of_rails.linearised(best.rails)
    scaled_residuals = best.of_rails.residuals(best.rails) / deviations
    shots_of_residuals = shots[best.of_rails.chain_of_residual]
    own = least_squares.uncertainty_of(scaled_residuals, slopes, shots_of_residuals, shots.max() + 1, spare)
    by_surface = least_squares.jacobian(residuals_on, np.array(best.surface)) / deviations[:, None]
    response = least_squares.response_to(by_surface, scaled_residuals, slopes)
    whole = own._replace(
        covariance=own.covariance + response @ of_surface.covariance @ response.T,
        shifts=own.shifts + of_surface.shifts @ response.T,
    )
    forecasts = best.of_surface.forecasts(best.surface)
    moved = [RailsProblem(chains_of(other, forecasts), radius).residuals(best.rails) for other in misplaced]
    changes = (np.array(moved) / deviations - scaled_residuals).T / _NUDGE
    return whole, least_squares.response_to(changes, scaled_residuals, slopes) + response @ surface_shifts
