"""Recordings of the puck's places over time, and the smooth curves that go through them."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
ReportProgress = Callable[[float], None]  # is told each share of some work as it is done

LINE, PARABOLA = 1, 2  # the degrees of a curve

_SAME_STEP = 0.6  # as a share of it


class RecordingError(ValueError):
    """A recording cannot be used. The message names the file, the place and the mend."""


@dataclass(frozen=True)
class Samples:
    times: Array  # s
    positions: Array  # m, with a row of x and y for each time
    angles: Array  # NaN where none was recorded
    noise: Array  # m: the standard deviation of each coordinate, as far as it is known

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, chosen: slice | NDArray[Any]) -> Samples:
        return Samples(self.times[chosen], self.positions[chosen], self.angles[chosen], self.noise[chosen])

    @property
    def start(self) -> float:
        return float(self.times[0])

    @property
    def end(self) -> float:
        return float(self.times[-1])

    def split_at(self, indices: Indices | list[int]) -> list[Samples]:
        return [self[first:last] for first, last in zip([0, *indices], [*indices, len(self)], strict=True)]

    def split_evenly(self, count: int) -> list[Samples]:
        return [self[indices] for indices in np.array_split(np.arange(len(self)), count)]

    def is_near(self, time: float, seconds: float, fewest: int) -> Mask:
        """Which samples lie within that many seconds of a time, or else are the few nearest."""
        distances = abs(self.times - time)
        return distances <= max(seconds, np.sort(distances)[:fewest][-1])


class Recording(NamedTuple):
    """One file."""

    name: str
    runs: list[Samples]
    has_angle_unit: bool  # whether the angles are known to be in rad. Their sense is never known.
    length_unit: float | None  # m in one of the file's numbers, by its header. None for pixels.
    corners: Array | None = None  # of the playing surface, if they were given, in the positions' unit
    still: Image.Image | None = None  # a video's scene, whose size is that of its frames
    seconds: float | None = None  # a video's length


class Curve(NamedTuple):
    """Motion with a steady acceleration, as it is at `time`."""

    time: float
    position: Array
    velocity: Array
    acceleration: Array

    @property
    def speed(self) -> float:
        return math.hypot(*self.velocity)

    def positions_at(self, times: Array | float) -> Array:
        elapsed = np.asarray(times - self.time)[..., None]
        positions: Array = self.position + self.velocity * elapsed + self.acceleration * elapsed**2 / 2
        return positions

    def velocities_at(self, times: Array | float) -> Array:
        velocities: Array = self.velocity + self.acceleration * np.asarray(times - self.time)[..., None]
        return velocities


def frame_length(runs: list[Samples]) -> float:
    """The usual step in time, or NaN if there is none."""
    return usual_step(np.concatenate([np.diff(run.times) for run in runs]))


def usual_step(steps: Array) -> float:
    """A mean, since a rounded clock's steps differ, but not of those that skip a frame."""
    steps = steps[steps > 0]
    if len(steps) == 0:
        return math.nan
    middle = np.sort(steps)[len(steps) // 2]
    return float(steps[abs(steps - middle) <= middle * _SAME_STEP].mean())


def joined(parts: list[Samples]) -> Samples:
    return Samples(
        np.concatenate([part.times for part in parts]),
        np.concatenate([part.positions for part in parts]),
        np.concatenate([part.angles for part in parts]),
        np.concatenate([part.noise for part in parts]),
    )


def curve_weights(times: Array, degree: int) -> Array:
    """Rows that turn positions into the best curve's position, velocity and acceleration at the mean time."""
    elapsed = times - times.mean()
    terms = np.array([np.ones(len(times)), elapsed, elapsed**2 / 2])[: degree + 1]
    weights = np.zeros((PARABOLA + 1, len(times)))
    weights[: degree + 1] = np.linalg.solve(terms @ terms.T, terms)
    return weights


def curve_through(samples: Samples, degree: int) -> Curve:
    return Curve(float(samples.times.mean()), *curve_weights(samples.times, degree) @ samples.positions)


def squared_misses(samples: Samples, curve: Curve) -> Array:
    """Of each sample from a curve, in units of its noise."""
    misses: Array = ((samples.positions - curve.positions_at(samples.times)) ** 2).sum(axis=1)
    return misses / samples.noise**2
