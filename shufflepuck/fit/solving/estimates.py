"""All five values, with their standard errors, from trajectories."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.parameters import RAIL_PARAMETERS, SURFACE_PARAMETERS, Estimate, SurfaceValues, values_in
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

    starting = values_in(table)
    estimates = {key: Estimate(value, None) for key, value in starting.items()}
    if best.of_rails.has_bounces:
        errors = _uncertainty_of_rails(best, trajectories, radius, shots, of_surface).errors.tolist()
        rails = best.rails
        for index in (TANGENTIAL_RESTITUTION, FRICTION):
            rails, errors[index] = best.of_rails.refined(rails, index, errors[index])
        for index, parameter in enumerate(RAIL_PARAMETERS):
            value, error = rails.material[index], errors[index]
            if not parameter.is_determined(value, error, starting[parameter.key]):
                continue
            if index == RESTITUTION or best.of_rails.is_bounded(rails, index):
                estimates[parameter.key] = Estimate(value, error).rounded()
    for parameter, value, error in zip(
        SURFACE_PARAMETERS, best.surface, of_surface.errors.tolist(), strict=True
    ):
        if parameter.is_determined(value, error, starting[parameter.key]):
            estimates[parameter.key] = Estimate(value, error).rounded()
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


def _uncertainty_of_rails(
    best: _Optimum,
    trajectories: list[Trajectory],
    radius: float,
    shots: Indices,
    of_surface: least_squares.Uncertainty,
) -> least_squares.Uncertainty:
    """It includes what comes of the surface's uncertainty."""

    def residuals_on(surface: Array) -> Array:
        forecasts = best.of_surface.forecasts(SurfaceValues(*surface.tolist()))
        return RailsProblem(chains_of(trajectories, forecasts), radius).residuals(best.rails)

    deviations, slopes, spare = best.of_rails.linearised(best.rails)
    scaled_residuals = best.of_rails.residuals(best.rails) / deviations
    shots_of_residuals = shots[best.of_rails.chain_of_residual]
    own = least_squares.uncertainty_of(scaled_residuals, slopes, shots_of_residuals, shots.max() + 1, spare)
    by_surface = least_squares.jacobian(residuals_on, np.array(best.surface)) / deviations[:, None]
    response = least_squares.response_to(by_surface, scaled_residuals, slopes)
    return own._replace(
        covariance=own.covariance + response @ of_surface.covariance @ response.T,
        shifts=own.shifts + of_surface.shifts @ response.T,
    )
