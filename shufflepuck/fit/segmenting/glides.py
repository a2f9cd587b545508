"""A glide is a short part of a free flight. This measures one, and measures the engine's in the same way."""

import math
from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicSpline

from shufflepuck.fit.samples import (
    LINE,
    PARABOLA,
    Array,
    Samples,
    curve_through,
    curve_weights,
    squared_misses,
)
from shufflepuck.fit.segmenting.cleaning import FEWEST_IN_A_FLIGHT
from shufflepuck.fit.segmenting.spins import spin_of, tangent_of
from shufflepuck.fit.worlds import SurfaceWorld
from shufflepuck.physics.constants import CYCLES_PER_SECOND

_LONGEST = 0.8  # s. The speed changes little in this time, so friction and drag show between glides.
_SLOWEST = 0.1  # m/s: a slower puck follows the table's tilt, or is about to stop
_NEAR_AN_END = 0.3  # s of samples give the velocity there
_STRAY = 4.5**2  # in squared standard deviations
_MEDIAN_SQUARE = 2 * math.log(2)  # of a point's distance, with a standard deviation of 1 in x and in y
_TRUST_IN_NEIGHBOURS = 8  # samples: how much the noise round about counts beside a glide's own
_PUSHED = 0.3  # m/s² forwards or sideways, which is more than any tilt gives,
_PUSHED_IN_NOISE = 4.0  # and this many standard deviations
_BENDS = range(3, 6)  # the degrees of the slowest curves that no steady acceleration makes
_FEWEST_FOR_BENDS = 12  # samples
_WILD_BEND = 6.0  # times the median, which is four standard deviations

# The engine is looked at after each of a few strides, and a spline gives the distances in between.
_STRIDES = 6
_SPLINE = CubicSpline(np.arange(_STRIDES + 1), np.eye(_STRIDES + 1))
_NUDGE = 0.01  # m/s
_FAINT_SPIN = 1e-3  # rad/s, which shows how spin would fade where there is none

ACCELERATION, FIRST, LAST = 1, 2, 3  # among the rows of a glide's weights


class Forecast(NamedTuple):
    """What the engine makes of a glide."""

    slowing: float  # m/s²
    at_start: float  # m/s: how much faster the puck is at the very start than in the samples near it
    at_end: float
    spin_kept: float  # the share that is left at the end


class Motion(NamedTuple):
    """What the samples show of a glide."""

    direction: Array
    speed: float  # m/s, on average
    slowing: float  # m/s²
    first: Array  # the mean velocity over the samples near its start
    last: Array

    @classmethod
    def of(cls, positions: Array, weights: Array) -> "Motion":
        velocity, acceleration, first, last = weights @ positions
        speed = math.hypot(*velocity)
        return cls(velocity / speed, speed, -float(acceleration @ velocity) / speed, first, last)


class FreeGlide(NamedTuple):
    samples: Samples
    start: float  # s. A glide reaches to the bounce or the glide on each side, past its own samples.
    end: float
    weights: Array  # turn the positions into the velocity, the acceleration and the two ends' velocities
    motion: Motion
    noise: float  # m, of each sample
    spin: float  # rad/s on average, or NaN
    stride: int  # cycles
    readout: Array  # turns the engine's distances into the speed, and the first three numbers of a `Forecast`

    def noise_in(self, measure: int) -> float:
        return self.noise * math.sqrt(self.weights[measure] @ self.weights[measure])

    def bent(self, slowing: float) -> Array:
        """The least shifts of the samples that take this much from the measured slowing."""
        weights = self.weights[ACCELERATION]
        return np.outer(weights / (weights @ weights) * slowing, self.motion.direction)

    def moved(self, shifts: Array) -> "FreeGlide":
        """As it would be measured if each sample lay a little elsewhere."""
        return self._replace(motion=Motion.of(self.samples.positions + shifts, self.weights))

    def forecast(self, floor: SurfaceWorld, spin: float) -> Forecast:
        """For a puck that starts with this spin, and at whatever speed gives it the recorded mean speed."""
        spin = spin if abs(spin) > _FAINT_SPIN else _FAINT_SPIN
        guess = self.motion.speed + max(self.motion.slowing, 0.0) * (self.end - self.start) / 2
        distances, last_spin = floor.slide(guess, spin, _STRIDES, self.stride)
        further, _ = floor.slide(guess + _NUDGE, spin, _STRIDES, self.stride)
        slower, faster = self.readout @ distances, self.readout @ further
        share = (self.motion.speed - slower[0]) / (faster[0] - slower[0])
        _, slowing, at_start, at_end = (slower + share * (faster - slower)).tolist()
        overrun = _STRIDES * self.stride / CYCLES_PER_SECOND / (self.end - self.start)
        return Forecast(slowing, at_start, at_end, spin_kept=(last_spin / spin) ** (1 / overrun))


def glides_in(flight: Samples, start: float, end: float) -> list[FreeGlide]:
    """In order, without the parts where the puck is not gliding freely."""
    if end <= start:  # noise may put the bounces on each side of a brief flight in the wrong order
        return []
    count = math.ceil((end - start) / _LONGEST)
    edges = np.linspace(start, end, count + 1).tolist()
    parts = flight.split_at(np.searchsorted(flight.times, edges[1:-1]))
    return [glide for glide in map(_glide, parts, edges, edges[1:]) if glide]


def drift_factor(glides: list[FreeGlide]) -> float:
    """How many times larger the errors of speeds are than the noise of single samples suggests.

    In a video, a puck's place errs the same way for many frames, through compression and what lies behind
    it. That does not average out, and it shows as slow bends in the glides.
    """
    bends = []
    for glide in glides:
        times = glide.samples.times
        if len(times) >= _FEWEST_FOR_BENDS:
            curves, _ = np.linalg.qr(np.vander(times - times.mean(), _BENDS.stop, increasing=True))
            axes = np.array([glide.motion.direction, tangent_of(glide.motion.direction)])
            along, across = abs(axes @ glide.samples.positions.T @ curves[:, _BENDS]) / glide.noise
            bends += [*along[1:], *across]  # drag makes the first along the glide
    if not bends:
        return 1.0
    return max(math.sqrt(np.mean(np.minimum(bends, _WILD_BEND * np.median(bends)) ** 2)), 1.0)


def _glide(samples: Samples, start: float, end: float) -> FreeGlide | None:
    if len(samples) < FEWEST_IN_A_FLIGHT:
        return None
    curve = curve_through(samples, PARABOLA)
    is_moving = curve.velocities_at(samples.times) @ curve.velocity > _SLOWEST * curve.speed
    misses = squared_misses(samples, curve)
    is_true = misses < _STRAY * max(1.0, np.median(misses) / _MEDIAN_SQUARE)
    samples = samples[is_moving & is_true]
    if len(samples) < FEWEST_IN_A_FLIGHT:
        return None
    return _measured(samples, start if is_moving[0] else samples.start, end if is_moving[-1] else samples.end)


def _measured(samples: Samples, start: float, end: float) -> FreeGlide | None:
    _, to_velocity, _ = curve_weights(samples.times, LINE)
    _, _, to_acceleration = curve_weights(samples.times, PARABOLA)
    to_first, to_last = (_to_velocity_near(samples, time) for time in (start, end))
    weights = np.array([to_velocity, to_acceleration, to_first, to_last])
    motion = Motion.of(samples.positions, weights)
    noise = _noise_along(samples, motion.direction)
    pushed = max(-motion.slowing, abs(to_acceleration @ samples.positions @ tangent_of(motion.direction)))
    if pushed > _PUSHED + _PUSHED_IN_NOISE * noise * np.linalg.norm(to_acceleration):
        return None

    stride = math.ceil((end - start) * CYCLES_PER_SECOND / _STRIDES)
    strides_per_second = CYCLES_PER_SECOND / stride
    to_distances = _SPLINE((samples.times - start) * strides_per_second)
    to_start_speed, to_end_speed = _SPLINE([0, (end - start) * strides_per_second], 1) * strides_per_second
    readout = [
        to_velocity @ to_distances,
        -to_acceleration @ to_distances,
        to_start_speed - to_first @ to_distances,
        to_end_speed - to_last @ to_distances,
    ]
    return FreeGlide(samples, start, end, weights, motion, noise, spin_of(samples), stride, np.array(readout))


def _to_velocity_near(samples: Samples, time: float) -> Array:
    """The weight of each sample in it."""
    is_near = samples.is_near(time, _NEAR_AN_END, FEWEST_IN_A_FLIGHT)
    weights = np.zeros(len(samples))
    _, weights[is_near], _ = curve_weights(samples.times[is_near], LINE)
    return weights


def _noise_along(samples: Samples, direction: Array) -> float:
    misses = (samples.positions - curve_through(samples, PARABOLA).positions_at(samples.times)) @ direction
    squares = misses @ misses + _TRUST_IN_NEIGHBOURS * np.mean(samples.noise**2)
    return math.sqrt(squares / (len(samples) - (PARABOLA + 1) + _TRUST_IN_NEIGHBOURS))
