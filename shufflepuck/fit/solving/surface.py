"""The surface's friction and drag, from how the glides slow down. No bounce has a say in them."""

import functools

import numpy as np

from shufflepuck.fit.parameters import SURFACE_PARAMETERS, SurfaceValues
from shufflepuck.fit.samples import Array, Indices
from shufflepuck.fit.segmenting.glides import Forecast, FreeGlide
from shufflepuck.fit.solving import least_squares
from shufflepuck.fit.worlds import SurfaceWorld

SLIPPERY = SurfaceValues(friction=0.001, drag=0.01)  # a safe start, since no glide stops short on it

_USUAL_SCATTER = 0.03  # m/s², from a real table's tilt and its uneven air
_NARROWINGS = 3  # of the scatter, as the fit gets nearer
_MOST_STEPS = 6
# A step that is too short to show a curve.
_SHORT_STEP = np.array([parameter.tolerable for parameter in SURFACE_PARAMETERS]) / 4
_LIMITS = np.array([parameter.limits for parameter in SURFACE_PARAMETERS])


class SurfaceProblem:
    def __init__(self, glides: list[FreeGlide], spins: list[float], radius: float) -> None:
        """`spins` are those with which the glides start."""
        self._glides = glides
        self._spins = spins
        self._radius = radius
        self._slowings = np.array([glide.slowing for glide in glides])
        self._noise = np.array([glide.slowing_noise for glide in glides])
        self.forecasts = functools.lru_cache(maxsize=8)(self._forecasts)

    def solve(self, start: SurfaceValues) -> SurfaceValues:
        """Slowing is nearly linear in both values, so the engine need be asked at only a few of them."""
        values = np.array(start)
        for _ in range(_MOST_STEPS):
            previous = values
            values = self._best_near(previous)
            if np.all(abs(values - previous) < _SHORT_STEP):
                break
        return SurfaceValues(*values.tolist())

    def uncertainty(
        self, surface: SurfaceValues, shots: Indices, shot_count: int
    ) -> least_squares.Uncertainty:
        """`shots` gives each glide's shot, from 0."""
        values = np.array(surface)
        residuals = self._residuals(values)
        deviations = self._deviations(residuals)
        slopes = least_squares.jacobian(self._residuals, values) / deviations[:, None]
        spare = len(self._glides) - len(values)
        return least_squares.uncertainty_of(residuals / deviations, slopes, shots, shot_count, spare)

    def response(self, surface: SurfaceValues, changes: Array) -> Array:
        """How the best values move when the residuals change by each of these columns."""
        values = np.array(surface)
        residuals = self._residuals(values)
        deviations = self._deviations(residuals)[:, None]
        slopes = least_squares.jacobian(self._residuals, values) / deviations
        return least_squares.response_to(changes / deviations, residuals / deviations[:, 0], slopes)

    def _best_near(self, start: Array) -> Array:
        """As if the engine went on as it does at the start."""
        slopes = least_squares.jacobian(self._residuals, start)
        residuals_at_zero = self._residuals(start) - slopes @ start
        values = start
        for _ in range(_NARROWINGS):
            deviations = self._deviations(residuals_at_zero + slopes @ values)
            scaled_slopes = slopes / deviations[:, None]
            values = least_squares.minimised_linear(
                residuals_at_zero / deviations, scaled_slopes, values, _LIMITS
            )
        return values

    def _forecasts(self, surface: SurfaceValues) -> list[Forecast]:
        floor = SurfaceWorld(surface, self._radius)
        return [glide.forecast(floor, spin) for glide, spin in zip(self._glides, self._spins, strict=True)]

    def _residuals(self, values: Array) -> Array:
        forecasts = self.forecasts(SurfaceValues(*values.tolist()))
        residuals: Array = np.array([forecast.slowing for forecast in forecasts]) - self._slowings
        return residuals

    def _deviations(self, residuals: Array) -> Array:
        sizes = np.ones(len(residuals))
        return least_squares.deviations(
            residuals, self._noise, sizes, len(SURFACE_PARAMETERS), _USUAL_SCATTER
        )
