"""Cameras that fit any table in any window."""

import math
from dataclasses import dataclass, replace

import numpy as np
from pyrr import matrix44

from shufflepuck.render.gl.meshes import Array, move
from shufflepuck.render.room.stage import Stage

# Degrees below the horizon, vertical field of view in degrees, and how much of the figure stays in view.
CAMERAS = {"player": (28.0, 46.0, 0.8), "high": (48.0, 38.0, 0.74), "overhead": (89.9, 30.0, 0.1)}

_SCORES = (0.805, 0.24, 0.55)  # the right score card's left, bottom and top, as shares of the window


@dataclass(frozen=True)
class Camera:
    eye: Array
    matrix: Array
    right: Array
    up: Array

    def to_screen(self, points: Array) -> Array:
        """From rows of (x, y, z, 1) to (x, y), from 0 to 1, with y up."""
        clip = points @ self.matrix
        return np.asarray(clip[..., :2] / np.maximum(clip[..., 3:], 1e-3) / 2 + 0.5)

    def to_surface(self, x: float, y: float) -> tuple[float, float] | None:
        """The point of the plane z = 0 that is seen there, if any is."""
        far = np.array([2 * x - 1, 2 * y - 1, 1, 1]) @ np.linalg.inv(self.matrix)
        ray = far[:3] / far[3] - self.eye
        if ray[2] >= 0:
            return None
        point = self.eye - ray * self.eye[2] / ray[2]
        return float(point[0]), float(point[1])


def looking_at(
    eye: Array, target: Array, field_of_view: float, aspect: float, up: tuple[int, int, int] = (0, 0, 1)
) -> Camera:
    view = matrix44.create_look_at(eye, target, up, dtype=float)
    distance = float(np.linalg.norm(target - eye))
    lens = matrix44.create_perspective_projection(
        field_of_view, aspect, distance / 8, distance + 30, dtype=float
    )
    return Camera(eye, view @ lens, view[:3, 0], view[:3, 1])


def fitted(stage: Stage, name: str, aspect: float, covered_below: float = 0.0) -> Camera:
    """As near as it can be with the table and the figure in view, and the surface clear of the scores.

    `covered_below` is the share of the window's height, from the bottom, that is not to be used.
    """
    degrees, field_of_view, figure_height = CAMERAS[name]
    squatness = min(1.0, max(0.0, stage.half_width / stage.half_length - 0.6))
    pitch = math.radians(max(degrees, 28 + 20 * squatness))  # a wide table would be a sliver from low down
    backward = np.array([0, -math.cos(pitch), math.sin(pitch)])
    x, y = stage.half_width + stage.border + 0.03, stage.far_edge + 0.03
    corners = [(side * x, end * y, stage.rail_height, 1) for end in (-1, 1) for side in (-1, 1)]
    outline = np.array([*corners, (0, y + 0.3, figure_height, 1)])
    rail = np.array([(stage.half_width, along * stage.half_length, 0, 1) for along in np.linspace(-1, 1, 21)])
    target = np.array([0, -0.1 * y, 0])
    near, far = 1.0, 400.0
    for _ in range(20):
        distance = math.sqrt(near * far)
        camera = looking_at(target + backward * distance, target, field_of_view, aspect)
        seen = camera.to_screen(outline)
        centring = move(0, 1 + covered_below - seen[:, 1].max() - seen[:, 1].min(), 0)
        camera = replace(camera, matrix=camera.matrix @ centring)
        across, up = camera.to_screen(rail).T
        is_clear = (across[(up > _SCORES[1]) & (up < _SCORES[2])] < _SCORES[0]).all()
        fits = is_clear and np.ptp(seen[:, 1]) < 0.965 * (1 - covered_below) and seen[:, 0].max() < 0.99
        near, far = (near, distance) if fits else (distance, far)
    return camera
