"""Least squares that a few wild measurements cannot sway, and the standard errors of what it finds."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, special

from shufflepuck.fit.samples import Array, Indices

Residuals = Callable[[Array], Array]

STEP = 1e-6  # of a value, for a slope

_WILD = 2.385  # standard deviations: at this scale, Cauchy's loss wastes 5% of well-behaved measurements
_MEDIAN_SIZE = 0.6745  # of a normal deviate
_FEWEST_SPARE = 2  # measurements beyond the unknowns, to tell how they scatter
_TOLERANCE = 1e-4  # a smaller relative gain ends the search
_MOST_TRIES = 40
_FEWEST_SHOTS = 5  # for their disagreement to mean anything
_RARELY = 0.05  # how often shots that agree may be taken to disagree
_VAGUEST = 10.0  # the error of a value on which nothing bears
_TWO_SIGMA = float(special.ndtr(2))


class Uncertainty(NamedTuple):
    """Two views of it. One trusts the measurements to be independent, and one trusts only the shots to be."""

    covariance: Array
    shifts: Array  # how the values would change without each shot
    spare: int  # measurements beyond the unknowns

    @property
    def errors(self) -> Array:
        """The first view, unless the shots disagree by more than chance. Few measurements widen it."""
        variances = np.diag(self.covariance)
        shifts = self.shifts[self.shifts.any(axis=1)]
        if len(shifts) >= _FEWEST_SHOTS:
            freedom = len(shifts) - 1
            among_shots = shifts.var(axis=0) * freedom  # the jackknife
            by_chance = variances * special.chdtri(freedom, _RARELY) / freedom
            variances = np.where(among_shots > by_chance, among_shots, variances)
        widening = special.stdtrit(self.spare, _TWO_SIGMA) / 2 if self.spare >= _FEWEST_SPARE else 1.0
        errors: Array = np.sqrt(variances) * widening
        return errors


def costs_of(scaled_residuals: Array) -> Array:
    """Like the sum of the squares in each row, but a wild residual adds little."""
    costs: Array = _WILD**2 * np.log1p((scaled_residuals / _WILD) ** 2).sum(axis=-1)
    return costs


def weights_of(scaled_residuals: Array) -> Array:
    return 1 / (1 + (scaled_residuals / _WILD) ** 2)


def minimised(
    scaled_residuals: Residuals, slopes: Callable[[Array], Any], start: Array, limits: Array
) -> Array:
    """`limits` has a row with the lowest and the highest of each value."""
    result = optimize.least_squares(
        scaled_residuals,
        start,
        slopes,
        bounds=limits.T,
        loss="cauchy",
        f_scale=_WILD,
        ftol=_TOLERANCE,
        max_nfev=_MOST_TRIES,
    )
    values: Array = result.x
    return values


def jacobian(residuals: Residuals, values: Array) -> Array:
    """With a column for each value."""
    here = residuals(values)
    return np.column_stack([(residuals(values + step) - here) / STEP for step in STEP * np.eye(len(values))])


def deviations(
    residuals: Array, noise: Array, unknowns: int, usual_scatter: float, sizes: Array | float = 1.0
) -> Array:
    """Each residual's standard deviation: its noise, and real play's scatter in proportion to its size."""
    spare = len(residuals) - unknowns
    if spare < _FEWEST_SPARE:
        return np.hypot(noise, usual_scatter * sizes)

    def excess(scatter: float) -> float:
        scaled = np.sort(abs(residuals) / np.hypot(noise, scatter * sizes))
        return float(np.median(scaled[-spare:])) - _MEDIAN_SIZE  # each unknown has hidden one residual

    if excess(0.0) <= 0:
        return noise
    scatter: float = optimize.brentq(
        excess, 0.0, 2 * np.max(abs(residuals) / sizes) / _MEDIAN_SIZE, rtol=1e-3
    )
    return np.hypot(noise, scatter * sizes)


class Linearised:
    """A problem near its best values, where the residuals change in proportion to them."""

    def __init__(self, residuals: Array, deviations: Array, scaled_slopes: Array, spare: int) -> None:
        self._scaled, self._slopes, self._spare = residuals / deviations, scaled_slopes, spare
        self._weights = weights_of(self._scaled)
        weighted = scaled_slopes.T * self._weights
        self._information = weighted @ scaled_slopes + np.eye(len(weighted)) / _VAGUEST**2
        self._covariance = np.asarray(np.linalg.inv(self._information), float)
        # How the best values move when each residual grows.
        self.response: Array = -self._covariance @ weighted / deviations

    def uncertainty(self, shots: Indices, shot_count: int) -> Uncertainty:
        """`shots` gives each residual's shot, from 0."""
        weights, slopes = self._weights, self._slopes
        information = np.zeros((shot_count, *self._information.shape))
        pulls = np.zeros((shot_count, slopes.shape[1]))
        np.add.at(information, shots, weights[:, None, None] * slopes[:, :, None] * slopes[:, None, :])
        np.add.at(pulls, shots, (weights * self._scaled)[:, None] * slopes)
        # A residual loses weight as it grows, so the values give way further than the weights alone suggest.
        stiffness = max((weights * (2 * weights - 1)).sum() / weights.sum(), 1 / math.e)
        shifts = np.linalg.solve(self._information - information, pulls[:, :, None])[:, :, 0] / stiffness
        return Uncertainty(self._covariance, shifts, self._spare)
