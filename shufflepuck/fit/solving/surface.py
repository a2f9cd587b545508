"""The surface's friction and drag, from how the glides slow down. No bounce has a say in them."""

import functools

import numpy as np

from shufflepuck.fit.rigs import Floor
from shufflepuck.fit.samples import Array, Indices
from shufflepuck.fit.solving import robust
from shufflepuck.fit.surveying.glides import Forecast, Glide
from shufflepuck.fit.values import OF_THE_SURFACE, SurfaceValues

SLIPPERY = SurfaceValues(friction=0.001, drag=0.01)  # a safe start, since no glide stops short on it

_USUAL_SCATTER = 0.03  # m/s², from a real table's tilt and its uneven air
_NARROWINGS = 3  # of the scatter, as the fit gets nearer
_MOST_STEPS = 6
_SHORT_STEP = np.array([unknown.tolerable for unknown in OF_THE_SURFACE]) / 4  # too short to show a curve
_LIMITS = np.array([unknown.limits for unknown in OF_THE_SURFACE])


class SurfaceProblem:
    def __init__(self, glides: list[Glide], spins: list[float], radius: float) -> None:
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

    def uncertainty(self, surface: SurfaceValues, shots: Indices, shot_count: int) -> robust.Uncertainty:
        """`shots` gives each glide's shot, from 0."""
        values = np.array(surface)
        misses = self._misses(values)
        deviations = self._deviations(misses)
        slopes = robust.slopes_of(self._misses, values) / deviations[:, None]
        spare = len(self._glides) - len(values)
        return robust.uncertainty_of(misses / deviations, slopes, shots, shot_count, spare)

    def _best_near(self, start: Array) -> Array:
        """As if the engine went on as it does at the start."""
        slopes = robust.slopes_of(self._misses, start)
        misses_at_zero = self._misses(start) - slopes @ start
        values = start
        for _ in range(_NARROWINGS):
            deviations = self._deviations(misses_at_zero + slopes @ values)
            scaled_slopes = slopes / deviations[:, None]
            values = robust.minimised_linear(misses_at_zero / deviations, scaled_slopes, values, _LIMITS)
        return values

    def _forecasts(self, surface: SurfaceValues) -> list[Forecast]:
        floor = Floor(surface, self._radius)
        return [glide.forecast(floor, spin) for glide, spin in zip(self._glides, self._spins, strict=True)]

    def _misses(self, values: Array) -> Array:
        forecasts = self.forecasts(SurfaceValues(*values.tolist()))
        misses: Array = np.array([forecast.slowing for forecast in forecasts]) - self._slowings
        return misses

    def _deviations(self, misses: Array) -> Array:
        sizes = np.ones(len(misses))
        return robust.deviations(misses, self._noise, sizes, len(OF_THE_SURFACE), _USUAL_SCATTER)
