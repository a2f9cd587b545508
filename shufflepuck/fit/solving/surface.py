"""The surface's friction and drag, from how the glides slow down. No bounce has a say in them."""

import functools

import numpy as np

from shufflepuck.fit.parameters import SURFACE_PARAMETERS, SurfaceValues
from shufflepuck.fit.samples import Array
from shufflepuck.fit.segmenting.glides import ACCELERATION, Forecast, FreeGlide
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
        self._slowings = np.array([glide.motion.slowing for glide in glides])
        self._noise = np.array([glide.noise_in(ACCELERATION) for glide in glides])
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

    def linearised(self, surface: SurfaceValues) -> least_squares.Linearised:
        values = np.array(surface)
        residuals = self._residuals(values)
        deviations = self._deviations(residuals)
        slopes = least_squares.jacobian(self._residuals, values) / deviations[:, None]
        return least_squares.Linearised(residuals, deviations, slopes, spare=len(residuals) - len(values))

    def _best_near(self, start: Array) -> Array:
        """As if the engine went on as it does at the start."""
        slopes = least_squares.jacobian(self._residuals, start)
        at_zero = self._residuals(start) - slopes @ start

        def narrowed(values: Array) -> Array:
            deviations = self._deviations(at_zero + slopes @ values)
            return least_squares.minimised(
                lambda tried: (at_zero + slopes @ tried) / deviations,
                lambda _: slopes / deviations[:, None],
                values,
                _LIMITS,
            )

        values = start
        for _ in range(_NARROWINGS):
            values = narrowed(values)
        return values

    def _forecasts(self, surface: SurfaceValues) -> list[Forecast]:
        floor = SurfaceWorld(surface, self._radius)
        return [glide.forecast(floor, spin) for glide, spin in zip(self._glides, self._spins, strict=True)]

    def _residuals(self, values: Array) -> Array:
        forecasts = self.forecasts(SurfaceValues(*values.tolist()))
        residuals: Array = np.array([forecast.slowing for forecast in forecasts]) - self._slowings
        return residuals

    def _deviations(self, residuals: Array) -> Array:
        return least_squares.deviations(residuals, self._noise, len(SURFACE_PARAMETERS), _USUAL_SCATTER)
