"""All five values, with their standard errors, from passages."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.samples import Array, Indices
from shufflepuck.fit.solving import robust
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
from shufflepuck.fit.surveying.passages import Passage, glides_of
from shufflepuck.fit.values import OF_THE_RAILS, OF_THE_SURFACE, Estimate, SurfaceValues, values_in
from shufflepuck.table import Table

_ROUNDS = 3
_SHARE_FOR_ERRORS = 0.4  # of the work of an estimate

Advance = Callable[[float], None]  # is told each share of some work as it is done


class _Best(NamedTuple):
    surface: SurfaceValues
    rails: Solution
    of_surface: SurfaceProblem
    of_rails: RailsProblem


def best_values(passages: list[Passage], radius: float, advance: Advance) -> dict[str, float]:
    """By key, however poorly they are known. With no bounce, there are none for the rails."""
    best = _solved(passages, radius, advance)
    values = {unknown.key: value for unknown, value in zip(OF_THE_SURFACE, best.surface, strict=True)}
    if best.of_rails.has_bounces:
        values |= {
            unknown.key: value for unknown, value in zip(OF_THE_RAILS, best.rails.material, strict=True)
        }
    return values


def estimate(passages: list[Passage], table: Table, advance: Advance) -> dict[str, Estimate]:
    """By key. The table gives the puck's radius, and the values that the shots cannot determine."""
    radius = table.puck.radius
    best = _solved(passages, radius, lambda share: advance(share * (1 - _SHARE_FOR_ERRORS)))
    shots = np.unique_inverse([passage.shot for passage in passages]).inverse_indices  # numbered from 0
    shots_of_glides = np.repeat(shots, [len(passage.legs) for passage in passages])
    of_surface = best.of_surface.uncertainty(best.surface, shots_of_glides, shots.max() + 1)

    starting = values_in(table)
    estimates = {key: Estimate(value, None) for key, value in starting.items()}
    if best.of_rails.has_bounces:
        errors = _uncertainty_of_rails(best, passages, radius, shots, of_surface).errors.tolist()
        rails = best.rails
        for index in (TANGENTIAL_RESTITUTION, FRICTION):
            rails, errors[index] = best.of_rails.polished(rails, index, errors[index])
        for index, unknown in enumerate(OF_THE_RAILS):
            value, error = rails.material[index], errors[index]
            if not unknown.is_determined(value, error, starting[unknown.key]):
                continue
            if index == RESTITUTION or best.of_rails.is_hemmed_in(rails, index):
                estimates[unknown.key] = Estimate(value, error).rounded()
    for unknown, value, error in zip(OF_THE_SURFACE, best.surface, of_surface.errors.tolist(), strict=True):
        if unknown.is_determined(value, error, starting[unknown.key]):
            estimates[unknown.key] = Estimate(value, error).rounded()
    advance(_SHARE_FOR_ERRORS)
    return estimates


def _solved(passages: list[Passage], radius: float, advance: Advance) -> _Best:
    """The surface and the rails are fitted by turns.

    The surface gives the velocities at the very bounces, and the rails give the spins, which weaken the
    surface's friction.
    """
    glides = glides_of(passages)
    spins = recorded_spins(glides)
    surface = SLIPPERY
    rails = None
    for _ in range(_ROUNDS):
        of_surface = SurfaceProblem(glides, spins, radius)
        surface = of_surface.solve(surface)
        of_rails = RailsProblem(chains_of(passages, of_surface.forecasts(surface)), radius)
        rails = of_rails.solve(rails)
        spins = of_rails.spins(rails)
        advance(1 / _ROUNDS)
    assert rails
    return _Best(surface, rails, of_surface, of_rails)


def _uncertainty_of_rails(
    best: _Best,
    passages: list[Passage],
    radius: float,
    shots: Indices,
    of_surface: robust.Uncertainty,
) -> robust.Uncertainty:
    """It includes what comes of the surface's uncertainty."""

    def misses_on(surface: Array) -> Array:
        forecasts = best.of_surface.forecasts(SurfaceValues(*surface.tolist()))
        return RailsProblem(chains_of(passages, forecasts), radius).misses(best.rails)

    deviations, slopes, spare = best.of_rails.linearised(best.rails)
    scaled_misses = best.of_rails.misses(best.rails) / deviations
    shots_of_misses = shots[best.of_rails.chain_of_miss]
    own = robust.uncertainty_of(scaled_misses, slopes, shots_of_misses, shots.max() + 1, spare)
    by_surface = robust.slopes_of(misses_on, np.array(best.surface)) / deviations[:, None]
    response = robust.response_to(by_surface, scaled_misses, slopes)
    return own._replace(
        covariance=own.covariance + response @ of_surface.covariance @ response.T,
        shifts=own.shifts + of_surface.shifts @ response.T,
    )
