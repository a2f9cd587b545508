"""The map from a recording to the table, and how sure it is: a lens's distortion, and then a homography.

Points here are complex numbers, x + iy, so that a product turns and scales them.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shufflepuck.fit.samples import Array, Mask, Recording, Samples

Points = NDArray[np.complex128]

_SMALL = 1e-3
_TO_SCALE = 0.1  # the greatest doubt in a scale that is worth reporting
_NUDGE = 1e-3  # standard deviations, for a slope


def as_points(positions: Array) -> Points:
    points: Points = positions[..., 0] + 1j * positions[..., 1]
    return points


def as_positions(points: Points) -> Array:
    return np.stack([points.real, points.imag], axis=-1)


def dot(first: Points | complex, second: Points | complex) -> Array:
    return np.asarray(np.real(first * np.conj(second)))


class Camera(NamedTuple):
    """It takes points in rough metres from the middle of the play. With all zeros, it changes nothing."""

    lens: float = 0.0  # 1/m², in the division model. It is positive for a wide lens.
    lens_x: float = 0.0  # the centre of the distortion
    lens_y: float = 0.0
    tilt_x: float = 0.0  # 1/m: the perspective
    tilt_y: float = 0.0
    stretch: float = 0.0  # of x at the cost of y
    shear: float = 0.0
    log_scale: float = 0.0
    turn: float = 0.0  # rad
    x: float = 0.0  # where the middle of the play lies on the table
    y: float = 0.0

    @property
    def tilt(self) -> complex:
        return complex(self.tilt_x, self.tilt_y)

    @property
    def foreshortening(self) -> complex:
        return complex(self.stretch, self.shear)

    @property
    def _similarity(self) -> complex:
        return complex(np.exp(complex(self.log_scale, self.turn)))

    def to_table(self, points: Points) -> Points:
        centre = complex(self.lens_x, self.lens_y)
        points = centre + (points - centre) / (1 - self.lens * abs(points - centre) ** 2)
        points = points / (1 + dot(points, self.tilt))
        points = points + self.foreshortening * points.conj()
        return points * self._similarity + complex(self.x, self.y)

    def vectors_from_table(self, vectors: Points, places: Points) -> Points:
        """How small changes at these places on the table look in the recording."""
        return (self.from_table(places + _SMALL * vectors) - self.from_table(places)) / _SMALL

    def from_table(self, points: Points) -> Points:
        points = (points - complex(self.x, self.y)) / self._similarity
        points = (points - self.foreshortening * points.conj()) / (1 - abs(self.foreshortening) ** 2)
        points = points / (1 - dot(points, self.tilt))
        centre = complex(self.lens_x, self.lens_y)
        root = np.sqrt(np.maximum(1 + 4 * self.lens * abs(points - centre) ** 2, 0))
        distorted: Points = centre + 2 * (points - centre) / (1 + root)
        return distorted


@dataclass(frozen=True, eq=False)
class Placement:
    camera: Camera
    covariance: Array  # of the camera's numbers
    scale: float  # rough metres in one of the recording's units
    has_unit: bool  # whether those are the file's own metres
    is_known: Mask  # for each rail. One that no shot met is only a guess, unless the corners were given.

    def doubts(self, positions: Array) -> Array:
        """How far these places on the table would move, with each of the camera's independent errors."""
        places = as_points(positions)
        seen = self.camera.from_table(places)
        variances, directions = np.linalg.eigh(self.covariance)
        steps = _NUDGE * (directions * np.sqrt(abs(variances))).T
        moved = np.array([Camera(*(self.camera + step).tolist()).to_table(seen) for step in steps])
        return as_positions(moved - self.camera.to_table(seen)) / _NUDGE

    @property
    def is_to_scale(self) -> bool:
        index = Camera._fields.index("log_scale")
        return self.has_unit or math.sqrt(self.covariance[index, index]) < _TO_SCALE


class RunOnTable(NamedTuple):
    recording: Recording
    tracked: Samples  # as they were recorded
    flights: list[Samples]
    placement: Placement
    origin: complex  # the middle of the play, in the recording

    def to_table(self, positions: Array) -> Array:
        rough = (as_points(positions) - self.origin) * self.placement.scale
        return as_positions(self.placement.camera.to_table(rough))

    def to_recording(self, positions: Array) -> Array:
        rough = self.placement.camera.from_table(as_points(positions))
        return as_positions(rough / self.placement.scale + self.origin)
