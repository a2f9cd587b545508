"""A camera: from the scene to the picture, and back."""

import math
from dataclasses import dataclass, replace

import numpy as np
from pyrr import matrix44

from shufflepuck.render.gl.transforms import Array, Coordinates, translation

_NEAREST_SEEN = 1 / 8  # as a share of the distance to the target
_FURTHEST_SEEN = 30.0  # m past the target
_LEAST_DEPTH = 1e-3  # m: a point behind the camera counts as this far in front


@dataclass(frozen=True)
class Camera:
    eye: Array
    matrix: Array  # to OpenGL's clip space
    lens: tuple[float, float]  # the shares of the picture's width and height that 1 m covers, 1 m away

    def to_screen(self, points: Array) -> Array:
        """From rows of (x, y, z, 1) to (x, y), from 0 to 1, with y up."""
        clip = points @ self.matrix
        depths = np.maximum(clip[..., 3:], _LEAST_DEPTH)
        return np.asarray(clip[..., :2] / depths / 2 + 0.5)

    def to_surface(self, x: float, y: float) -> tuple[float, float] | None:
        """The point of the plane z = 0 that is seen there, if any is."""
        furthest = np.array([2 * x - 1, 2 * y - 1, 1, 1]) @ np.linalg.inv(self.matrix)
        ray = furthest[:3] / furthest[3] - self.eye
        if ray[2] >= 0:
            return None
        point = self.eye - ray * self.eye[2] / ray[2]
        return float(point[0]), float(point[1])

    def shifted(self, right: float = 0.0, up: float = 0.0) -> "Camera":
        """With its picture slid by those shares of its size. The perspective stays as it is."""
        return replace(self, matrix=self.matrix @ translation(2 * right, 2 * up, 0))


def looking_at(
    eye: Array, target: Array, *, field_of_view: float, aspect: float, up: Coordinates = (0, 0, 1)
) -> Camera:
    """The field of view is the vertical one, in degrees."""
    view = matrix44.create_look_at(eye, target, up, dtype=float)
    distance = math.dist(eye, target)
    near, far = _NEAREST_SEEN * distance, distance + _FURTHEST_SEEN
    projection = matrix44.create_perspective_projection(field_of_view, aspect, near, far, dtype=float)
    return Camera(eye, view @ projection, lens=(projection[0, 0] / 2, projection[1, 1] / 2))
