"""The map from a recording to the table: a lens's distortion, and then a homography.

Points here are complex numbers, x + iy, so that a product turns and scales them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shufflepuck.fit.samples import Array

Points = NDArray[np.complex128]

_SMALL = 1e-3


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
